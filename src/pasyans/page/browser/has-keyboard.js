// Whether the player has a keyboard. No browser says so, but a mouse comes with one, and a pressed key proves it.

const mouse = matchMedia("(pointer: fine)");
let hasPressed = false;

// A phone's own keyboard types only into a field.
addEventListener(
  "keydown",
  ({ target }) => {
    hasPressed ||= !(target instanceof HTMLInputElement && target.type === "text");
  },
  true,
);

export const hasKeyboard = () => hasPressed || mouse.matches;
