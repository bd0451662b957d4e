// What people type, made plain, and quoted in a refusal. The twin of parts of `core/spelling.py` and `core/errors.py`.

const LONGEST_QUOTE = 40;
const [CYRILLIC, LATIN] = ["авекмнорстух", "abekmhopctyx"];
const CLOSE_ENOUGH = 0.6;

/** In small letters, with every dash a hyphen, one space between words, and nothing that cannot be seen. @param {string} written */
export const normalize = (written) =>
  written
    .replace(/[\p{Pd}\u2212\u2043\u00ad]/gu, "-")
    .replace(/\p{Cf}|[\ufe00-\ufe0f]/gu, "")
    .replace(/\p{White_Space}+/gu, " ")
    .trim()
    .toLowerCase();

/** For comparing small values: 3, "3" and "3.0" are one, and so are true and "True". @param {unknown} value */
export const foldValue = (value) =>
  normalize(String(value))
    .replace(/[а-я]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter)
    .replace(/\.0$/, "");

/** As it may stand in a message: short, on one line, and with no control characters. @param {unknown} value */
export function quote(value) {
  const letters = [...JSON.stringify(value)];
  const short = letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "…" : "");
  return short.replace(/(?! )[\p{C}\p{Z}]/gu, (letter) => {
    const code = Number(letter.codePointAt(0)).toString(16);
    if (code.length <= 2) return `\\x${code.padStart(2, "0")}`;
    return code.length <= 4 ? `\\u${code.padStart(4, "0")}` : `\\U${code.padStart(8, "0")}`;
  });
}

/** The one of `names` that was probably meant, if any. @param {string} typed @param {string[]} names */
export function nearest(typed, names) {
  const short = typed.slice(0, LONGEST_QUOTE);
  const likeness = (/** @type {string} */ name) => (2 * sharedLetters(name, short)) / (name.length + short.length);
  return names.filter((name) => likeness(name) >= CLOSE_ENOUGH).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** As `difflib` counts: the longest common run, then those on each side of it. @param {string} a @param {string} b @returns {number} */
function sharedLetters(a, b) {
  for (let size = Math.min(a.length, b.length); size; size--) {
    for (let start = 0; start + size <= a.length; start++) {
      const found = b.indexOf(a.slice(start, start + size));
      if (found < 0) continue;
      const before = sharedLetters(a.slice(0, start), b.slice(0, found));
      return before + size + sharedLetters(a.slice(start + size), b.slice(found + size));
    }
  }
  return 0;
}
