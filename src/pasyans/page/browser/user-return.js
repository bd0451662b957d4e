// A page left open on a desktop gets no event when its player comes back from the phone, so this watches for input.

const AWAY_MS = 15_000;

/** @param {() => void} listener called at the first input after a long pause */
export function onUserReturn(listener) {
  let lastInputAt = Date.now();
  function onInput() {
    const idleFor = Date.now() - lastInputAt;
    lastInputAt += idleFor;
    if (idleFor > AWAY_MS) listener();
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, onInput, { capture: true });
}
