// What each game's page holds, and in what order. Names are the ends of text keys.

/**
 * Piles are written as words, deepest card first, with "-" for a card that lies face down.
 * @typedef {"column" | "foundation" | "stock" | "waste" | "away"} Place
 * @typedef {{from: string, to: string, size?: number, source?: Place, target?: Place}} Move between columns unless said
 * @typedef {{name: string, yes?: Move, no?: Move, dealt?: string[]}} Rule
 * @typedef {object} Outline
 * @property {string} emblem the cards of the title
 * @property {{columns: string[], stock: number, foundations: number}} layout
 * @property {Rule[]} rules
 * @property {Record<string, (string | number | boolean)[]>} variants each option's values, easiest first
 * @property {string[]} strategy
 * @property {string[]} questions
 * @property {string[]} controls
 */

const SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS";

/** @type {Record<string, Outline>} */
export const OUTLINES = {
  harp: {
    emblem: "JC QH KS",
    layout: {
      columns: "TD AC 7C QD 2H KS 6H JC 9D".split(" ").map((face, hidden) => "- ".repeat(hidden) + face),
      stock: 59,
      foundations: 8,
    },
    rules: [
      { name: "build", yes: { from: "- 7S", to: "- 8H" }, no: { from: "- 7D", to: "- 8H" } },
      { name: "group", yes: { from: "- KS QH JC", size: 3, to: "" }, no: { from: "- 9H 8S 7D", size: 3, to: "- TC" } },
      { name: "gap", yes: { from: "- KD", to: "" }, no: { from: "- QS", to: "" } },
      {
        name: "home",
        yes: { from: "- 5H", to: "4H", target: "foundation" },
        no: { from: "- 5D", to: "4H", target: "foundation" },
      },
      {
        name: "stock",
        yes: { from: "9C", source: "waste", to: "", target: "stock" },
        no: { from: "9C", source: "waste", to: "-", target: "stock" },
      },
      { name: "win" },
    ],
    variants: { groups: ["any", "king"], redeals: [3, 2, 1, 0] },
    strategy: ["hidden", "kings", "wait", "redeal"],
    questions: ["klondike", "passes", "lost", "undo"],
    controls: ["move", "hold", "seen", "undo", "home", "right_click", "to_redeal", "finish", "share", "keys"],
  },
  fate: {
    emblem: "JH QH KH",
    layout: { columns: "KH 4C 9S JD 2S 8H QC".split(" ").map((face) => `- - ${face}`), stock: 31, foundations: 0 },
    rules: [
      { name: "build", yes: { from: "- 8H", to: "- 9S" }, no: { from: "- 7S", to: "- 9S" } },
      {
        name: "run",
        yes: { from: "- 8S 7S 6S", size: 3, to: "- 9D" },
        no: { from: "- 8S 7H 6S", size: 3, to: "- 9D" },
      },
      { name: "gap", yes: { from: "- 5D 4D", size: 2, to: "" }, no: { from: "- 5D 4C", size: 2, to: "" } },
      { name: "deal", dealt: ["- - KH 3D", "- 5C 4C JS", "- - 9S 8D", "6H", "- 2S TC", "- 8H 7H AD", "- - QC 5S"] },
      {
        name: "suit",
        yes: { from: SPADES, size: 13, to: "", target: "away" },
        no: { from: SPADES.replace("7S", "7H"), size: 13, to: "", target: "away" },
      },
      { name: "win" },
    ],
    variants: { suits: [1, 2, 4], empty_deal: [true, false], collect: ["manual", "auto"] },
    strategy: ["hidden", "match", "room", "king", "last"],
    questions: ["spider", "mixed", "covered", "gone"],
    controls: ["move", "mixed", "undo", "to_deal", "finish", "share", "keys"],
  },
};

export const COACH = ["hint", "watch", "verdict", "review", "reveal", "helped"];

/** A safe card in Harp, and the tops of the foundations that make it so. */
export const SAFE = { card: "5H", foundations: ["4H", "4H", "4S", "6S", "5C", "4C"] };
