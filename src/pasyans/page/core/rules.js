// The page's twin of the move rules. Python is the authority, and a differential test holds this to it.

/**
 * @typedef {Record<string, string | number | boolean>} Options
 * @typedef {{columns: string[][], stock: string[]}} Layout
 * @typedef {{game: string, rules: Options, number: string | null, layout: Layout}} Deal
 * @typedef {{id: number, face: string, up: boolean}} Card `id` is its place in the opening layout: twins differ
 * @typedef {Record<string, Card[]>} Piles named as in `data-pile`, each with its top card last
 * @typedef {{deal: Deal, piles: Piles, redeals: number}} Position
 * @typedef {{from: string, to: string, size: number}} Transfer `to` is a column, or "f" for home
 */

/** Each game's options, with the default value first. @type {Record<string, Record<string, Options[string][]>>} */
export const CHOICES = {
  harp: { groups: ["king", "any"], redeals: [3, 2, 1, 0] },
  fate: { suits: [4, 2, 1], empty_deal: [true, false], collect: ["auto", "manual"] },
};
export const KINDS = /** @type {string[]} */ (Object.keys(CHOICES));
export const SUITS = "CDHS";
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"];
export const WHOLE_SUIT = 13;
const KING = 13;

/** @param {Card} card */
export const rank = (card) => "A23456789TJQK".indexOf(card.face[0]) + 1;
/** @param {string} suit */
export const isRed = (suit) => "DH".includes(suit);
/** @param {string} pile */
export const isColumn = (pile) => /^[1-9]$/.test(pile);
/** @param {string} pile */
export const isHome = (pile) => pile === "home" || FOUNDATIONS.includes(pile);
/** @param {Position} position */
export const columnsOf = ({ deal }) => deal.layout.columns.map((_, index) => String(index + 1));
/** @param {Card[]} cards @param {boolean} up */
const turned = (cards, up) => cards.map((card) => ({ ...card, up }));

/** @param {Transfer} transfer */
export const spell = ({ from, to, size }) => `${from === "waste" ? "w" : from}-${to}${size > 1 ? `x${size}` : ""}`;

/** @param {string} move @returns {Transfer} */
export const parse = (move) => ({
  from: move[0] === "w" ? "waste" : move[0],
  to: move[2],
  size: Number(move.slice(4) || 1),
});

/** @param {Deal} deal @returns {Position} */
export function opening(deal) {
  let id = 0;
  /** @type {Piles} */
  const piles = {};
  deal.layout.columns.forEach((faces, index) => {
    piles[index + 1] = faces.map((face, depth) => ({ id: id++, face, up: depth === faces.length - 1 }));
  });
  piles.stock = deal.layout.stock.map((face) => ({ id: id++, face, up: false })).reverse();
  for (const pile of deal.game === "harp" ? ["waste", ...FOUNDATIONS] : ["home"]) piles[pile] = [];
  return { deal, piles, redeals: Number(deal.rules.redeals ?? 0) };
}

/** The code of the rule that forbids a readable move, or null. @param {Position} position @param {string} move */
export function brokenRule(position, move) {
  return position.deal.game === "harp" ? brokenInHarp(position, move) : brokenInFate(position, move);
}

/** @param {Position} position @returns {string[]} */
export function legal(position) {
  const columns = columnsOf(position);
  const moves = ["d", "r"];
  for (const from of ["waste", ...columns]) {
    const most = from === "waste" ? 1 : position.piles[from].filter((card) => card.up).length;
    for (let size = 1; size <= most; size++) moves.push(...["f", ...columns].map((to) => spell({ from, to, size })));
  }
  return moves.filter((move) => !brokenRule(position, move));
}

/** @param {Position} position */
export const isWon = ({ piles }) => Object.keys(piles).every((pile) => !piles[pile].length || isHome(pile));

/** @param {Position} position @returns {"playing" | "won" | "lost"} */
export function status(position) {
  if (isWon(position)) return "won";
  if (!brokenRule(position, "d") || !brokenRule(position, "r")) return "playing";
  return legal(position).length ? "playing" : "lost";
}

/** Makes a legal move. @param {Position} position @param {string} move @returns {Position} */
export function play(position, move) {
  const moved = shift(position, move);
  if (position.deal.rules.collect !== "auto") return moved;
  const whole = columnsOf(moved).filter((column) => runLength(moved.piles[column]) === WHOLE_SUIT);
  return whole.reduce((table, column) => shift(table, `${column}-f`), moved);
}

/** A legal move, before any suit that it completes has left. @param {Position} position @param {string} move */
export function shift(position, move) {
  const piles = { ...position.piles };
  /** @param {string} from @param {number} size */
  const take = (from, size) => {
    const left = piles[from].slice(0, -size);
    const taken = piles[from].slice(-size);
    piles[from] = isColumn(from) ? [...left.slice(0, -1), ...turned(left.slice(-1), true)] : left;
    return taken;
  };
  /** @param {string} to @param {Card[]} cards */
  const put = (to, cards) => {
    piles[to] = [...piles[to], ...turned(cards, to !== "stock")];
  };

  const harp = position.deal.game === "harp";
  const { from, to, size } = parse(move);
  if (move === "r") put("stock", take("waste", piles.waste.length).reverse());
  else if (move === "d") for (const pile of harp ? ["waste"] : columnsOf(position)) put(pile, take("stock", 1));
  else if (to !== "f") put(to, take(from, size));
  else if (harp) put(String(foundationFor(position, piles[from].at(-1))), take(from, 1));
  else put("home", take(from, WHOLE_SUIT).reverse());
  return { ...position, piles, redeals: position.redeals - Number(move === "r") };
}

/** How many cards at the end of a column run down in one suit. @param {Card[]} cards */
export function runLength(cards) {
  const continues = (/** @type {Card} */ card, /** @type {Card} */ lower) =>
    card.up && card.face[1] === lower.face[1] && rank(card) === rank(lower) + 1;
  const lastBreak = cards.findLastIndex(
    (card, index) => index + 1 < cards.length && !continues(card, cards[index + 1]),
  );
  return cards.length - 1 - lastBreak;
}

/** @param {string} suit */
export const foundationsOf = (suit) => FOUNDATIONS.slice(2 * SUITS.indexOf(suit)).slice(0, 2);

/** @param {string} foundation */
export const suitOfFoundation = (foundation) => SUITS[FOUNDATIONS.indexOf(foundation) >> 1];

/** @param {Position} position @param {Card | undefined} card */
export function foundationFor({ piles }, card) {
  return card && foundationsOf(card.face[1]).find((pile) => piles[pile].length === rank(card) - 1);
}

/** @param {Position} position @param {Transfer} transfer */
function brokenColumnRule({ piles }, { from, to, size }) {
  if ([from, to].some((pile) => isColumn(pile) && !piles[pile])) return "no_such_column";
  if (!isColumn(from)) return null;
  if (!piles[from].length) return "empty_column";
  if (size > piles[from].length) return "too_few_cards";
  if (!piles[from].at(-size)?.up) return "face_down";
  return from === to ? "same_column" : null;
}

/** @param {Position} position @param {string} move @returns {string | null} */
function brokenInHarp(position, move) {
  const { piles, redeals, deal } = position;
  if (move === "d") return piles.stock.length ? null : "stock_empty";
  if (move === "r") {
    if (piles.stock.length) return "stock_not_empty";
    if (!piles.waste.length) return "nothing_to_redeal";
    return redeals ? null : "no_redeals_left";
  }
  const { from, to, size } = parse(move);
  const broken = brokenColumnRule(position, { from, to, size });
  if (broken) return broken;
  if (!piles[from].length) return "waste_empty";
  if (size > 1 && (from === "waste" || to === "f")) return "one_card";
  const [card] = piles[from].slice(-size);
  if (to === "f") return foundationFor(position, card) ? null : "foundation_order";
  if (size > 1 && deal.rules.groups === "king" && rank(card) !== KING) return "group_needs_king";
  const onto = piles[to].at(-1);
  if (!onto) return rank(card) === KING ? null : "gap_needs_king";
  return rank(onto) === rank(card) + 1 && isRed(onto.face[1]) !== isRed(card.face[1]) ? null : "alternate_colours";
}

/** @param {Position} position @param {string} move @returns {string | null} */
function brokenInFate(position, move) {
  const { piles, deal } = position;
  if (move === "d") {
    if (!piles.stock.length) return "no_deals_left";
    const columns = columnsOf(position).map((column) => piles[column]);
    const gapToFill = columns.some((cards) => !cards.length) && columns.flat().length >= columns.length;
    return gapToFill && !deal.rules.empty_deal ? "deal_onto_gap" : null;
  }
  if (move === "r") return "no_redeal";
  const { from, to, size } = parse(move);
  if (from === "waste") return "no_waste";
  const broken = brokenColumnRule(position, { from, to, size });
  if (broken) return broken;
  const run = runLength(piles[from]);
  if (to === "f") {
    if (deal.rules.collect === "auto") return "suits_leave_alone";
    if (size > 1) return "collect_has_no_size";
    return run === WHOLE_SUIT ? null : "suit_incomplete";
  }
  if (size > run) return "group_needs_one_suit";
  const onto = piles[to].at(-1);
  return onto && rank(onto) !== rank(piles[from].slice(-size)[0]) + 1 ? "descending_ranks" : null;
}
