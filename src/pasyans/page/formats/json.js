// Reads JSON text, in part without parsing it, since `JSON.parse` takes only one value and rounds long numbers.

/** Undefined if it is not JSON. @param {string} text */
export function tryParse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each bracket, comma and colon that is not in a string, with its place. @param {string} text @returns {Generator<[string, number]>} */
export function* punctuationIn(text) {
  let isInString = false;
  for (const { 0: mark, index } of text.matchAll(/\\.|["{}[\],:]/g)) {
    if (mark === '"') isInString = !isInString;
    else if (!isInString) yield [mark, index];
  }
}

/** @param {string} mark */
export const depthChange = (mark) => Number("{[".includes(mark)) - Number("}]".includes(mark));

/** One value of a valid object, as it is written, and how deep it goes. @param {string} object @param {string} key */
export function memberOf(object, key) {
  let [depth, deepest, start, isWanted] = [0, 0, 0, false];
  for (const [mark, place] of punctuationIn(object)) {
    const before = depth;
    depth += depthChange(mark);
    deepest = Math.max(deepest, depth - 1);
    // Only the object's own braces, commas and colons separate its keys and values.
    if (before > 1 || depth > 1) continue;
    const text = object.slice(start, place).trim();
    if (isWanted) return { text, depth: deepest };
    isWanted = mark === ":" && JSON.parse(text) === key;
    [start, deepest] = [place + 1, 0];
  }
  return null;
}
