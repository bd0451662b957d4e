// A click must not land on what has only just come up: after the first half of a double click, or under a resting finger.

export const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_REACH = 24;

// Controls that change what lies under the pointer. A dialog itself is hit when the click is beside it.
const CHANGES_THE_SCREEN = `[data-action]:not(.tools [data-action$=do]), [data-game], #deal, #note button, .advice button, .review-panel .choices button,
  button.close, #past button, #practice button, #daily .day, #daily .primary, .account .button-row button`;

/** @param {MouseEvent | null} first @param {MouseEvent} event */
export function isSecondClick(first, event) {
  return (
    first !== null &&
    event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= DOUBLE_CLICK_REACH
  );
}

export function guardAgainstDoubleClicks() {
  /** @type {MouseEvent | null} */
  let first = null;
  let swallowing = false;
  let isPressedOutside = false;

  /** @param {MouseEvent} event */
  const onPress = (event) => {
    swallowing = isSecondClick(first, event);
    isPressedOutside = !(/** @type {Element} */ (event.target).closest("dialog"));
    if (swallowing) swallow(event);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isStray = isPressedOutside && target.closest("dialog");
    isPressedOutside = false;
    const byKeyboard = event.detail === 0;
    if (byKeyboard) return;
    if (swallowing || isStray) swallow(event);
    else first = target.matches("dialog") || target.closest(CHANGES_THE_SCREEN) ? event : null;
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  for (const type of ["keydown", "input"]) {
    addEventListener(type, () => {
      first = null;
    });
  }
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
