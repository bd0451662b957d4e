// A card that is drawn in a sentence needs no ending. Read aloud in Russian, it does.

/** By the last letters of a rank, the longest first. @type {Record<string, Record<string, string>>} */
const ENDINGS = {
  ка: { genitive: "ки", accusative: "ку", instrumental: "кой" },
  а: { genitive: "ы", accusative: "у", instrumental: "ой" },
  ь: { genitive: "я", accusative: "я", instrumental: "ём" },
  "": { genitive: "а", accusative: "а", instrumental: "ом" },
};

/** By the word before the card. After any other word, a verb or «на», it is an object. @type {Record<string, string>} */
const CASE_AFTER = {
  от: "genitive",
  до: "genitive",
  для: "genitive",
  ход: "instrumental",
  с: "instrumental",
  под: "instrumental",
  затем: "nominative",
};

/** @param {string} name such as «дама червей» @param {string} before the sentence up to it */
export function declined(name, before) {
  const word = before.toLowerCase().match(/([а-яё]+)\s$/)?.[1];
  // The word for "card" has taken the ending already.
  if (word && /^карт(а|ы|е|у|ой)$/.test(word)) return `«${name}»`;
  const wanted = word ? (CASE_AFTER[word] ?? "accusative") : "nominative";
  if (wanted === "nominative") return name;
  const [rank, suit] = name.split(" ");
  const ending = String(Object.keys(ENDINGS).find((letters) => rank.endsWith(letters)));
  return `${rank.slice(0, rank.length - ending.length)}${ENDINGS[ending][wanted]} ${suit}`;
}
