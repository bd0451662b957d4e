// Time at the table, from one step to the next. It stands still while the tab is hidden.

// Someone who has not moved for this long has left the table.
const LONGEST_LAP_MS = 10 * 60 * 1000;

let counted = 0;
let visibleSince = document.hidden ? null : performance.now();

function count() {
  const now = performance.now();
  if (visibleSince !== null) counted += now - visibleSince;
  visibleSince = document.hidden ? null : now;
}

document.addEventListener("visibilitychange", count);

/** The milliseconds since the last call. */
export function lap() {
  count();
  const elapsed = Math.min(Math.round(counted), LONGEST_LAP_MS);
  counted = 0;
  return elapsed;
}
