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
  const filter = (event) => {
    const target = /** @type {Element} */ (event.target);
    const [isPress, isInDialog] = [event.type === "pointerdown", Boolean(target.closest("dialog"))];
    if (isPress) swallowing = isSecondClick(first, event);
    const byKeyboard = !isPress && event.detail === 0;
    const isStray = !isPress && isInDialog && isPressedOutside;
    isPressedOutside = isPress && !isInDialog;
    if ((swallowing || isStray) && !byKeyboard) {
      event.preventDefault();
      event.stopPropagation();
    } else if (!isPress && !byKeyboard) {
      first = target.matches("dialog") || target.closest(CHANGES_THE_SCREEN) ? event : null;
    }
  };
  addEventListener("pointerdown", filter, true);
  addEventListener("click", filter, true);
  for (const type of ["keydown", "input"]) {
    addEventListener(type, () => {
      first = null;
    });
  }
}
