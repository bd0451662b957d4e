// Words a hint as `pasyans hint` does, with each card marked as [TD] for the page to draw and to name.

/** @typedef {Record<string, Record<string, string>>} Catalogues the `hint.` texts of each language */

/** @param {Catalogues} catalogues @param {import("./binding.js").Clause[]} clauses */
export function hintTexts(catalogues, clauses) {
  /** @param {Record<string, string>} texts */
  const sentence = (texts) =>
    clauses
      .map(({ key, card, other, column }) =>
        texts[`hint.${key}`]
          .replaceAll("{card}", `[${card}]`)
          .replaceAll("{other}", `[${other}]`)
          .replaceAll("{column}", String(column + 1)),
      )
      .join(", ");
  return Object.fromEntries(Object.entries(catalogues).map(([language, texts]) => [language, `${sentence(texts)}.`]));
}
