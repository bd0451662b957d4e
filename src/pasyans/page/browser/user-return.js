// A desk that was left open gets no event when its player comes back from the phone, other than their hand.

const AWAY_MS = 15_000;

/** @param {() => void} wake called at the first stir after a long stillness */
export function onUserReturn(wake) {
  let stirredAt = Date.now();
  function stir() {
    const stillFor = Date.now() - stirredAt;
    stirredAt += stillFor;
    if (stillFor > AWAY_MS) wake();
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) window.addEventListener(type, stir, { capture: true });
}
