// What a game tells the page about itself. This file holds types alone.
//
// A game's `page/rules.js` exports its `GameRules` as the default. They use no DOM, so the engine's worker can load them.
// Its `page/index.js` adds the rest of a `GameDescription`, and passes that to `registerGame`. To make a variant of
// another game, spread its description and replace what differs.

/** @import { Card, Group, Intent, Layout, Options, Position, Target } from "./position.js" */

/**
 * @typedef {object} GameRules
 * @property {string} name as in Python. Addresses, stored games and the keys of its texts hold it
 * @property {Record<string, Options[string][]>} options each one's values, the standard one first
 *
 * The twin of the game's rules in Python:
 * @property {(number: bigint, options: Options) => Layout} layOut the cards of a numbered deal
 * @property {string[]} piles those that it has besides the stock and the columns; `position.js` lists the kinds
 * @property {(position: Position) => string[]} stockDealsTo the piles that the move "d" gives a card each
 * @property {(options: Options) => number} [redeals] how often the move "r" may turn the waste over; never by default
 * @property {(position: Position, card: Card) => string | undefined} homeFor the pile that "f" means for that card
 * @property {(position: Position, move: string) => string | null} brokenRule the code of the rule that forbids a move.
 *   Between columns, `dead-end.js` expects that to depend only on the cards that move and the card they land on
 * @property {(position: Position) => string[]} [automaticMoves] those that follow a move by themselves
 *
 * What the player's gestures mean:
 * @property {(position: Position, isHasty: boolean) => Intent} pressStock `isHasty` if the last press was a moment ago
 * @property {(position: Position, group: Group, to: string) => number} tapScore a tap picks the legal place with the most
 * @property {(card: Card, onto: Card) => boolean} buildsOn whether it can lie on that card in a column
 * @property {(position: Position, cards: Card[]) => string | null} [liftRefusal] why face-up cards cannot move together
 * @property {(position: Position, group: Group, to: string) => Intent | null} [drop] if it is not the one plain move
 * @property {(position: Position) => string[]} [safeMoves] made after each move, for a player who has that setting on
 */

/**
 * @typedef {object} GameLook
 * @property {string[]} sample five cards for the first screen, which show how the game builds
 * @property {import("./layout.js").Layouts} layouts where the piles lie, on each shape of table
 * @property {number} usualDepth how many face-down cards a column keeps room for
 * @property {(position: Position) => string[]} stockCaption the lines under the count of the stock's cards
 * @property {string} [style] for its style sheet: the screen has this as `data-style`
 * @property {string} [gapIcon] the icon in an empty column
 * @property {(column: Card[]) => number} [shadedCards] how many cards from the start of a column are drawn shaded
 * @property {() => Panel} [makePanel]
 * @property {Tool[]} [tools] a right click beside the cards uses the first
 *
 * The optional parts. The page offers nothing that needs one which a game lacks:
 * @property {boolean} [hasEngine] a solver and a coach, in its `engine/`
 * @property {boolean} [hasDealLists] winnable, graded and daily deals, in its `deals/`
 * @property {boolean} [hasExercises] in its `exercises/`. They come of the coach's games, so it has an engine too
 * @property {() => Promise<{default: Lesson}>} [lesson] it loads after the table, as the guide does
 * @property {() => Promise<{default: Guide}>} [guide]
 *
 * @typedef {GameRules & GameLook} GameDescription
 */

/**
 * A command of the game's own. It adds the texts `+keys.NAME`, and for a button `+action.NAME` and `+action.NAME.tip`.
 * @typedef {object} Tool
 * @property {string} name its `data-action`
 * @property {string} key a small letter that `app/shortcuts.js` leaves free
 * @property {string} [icon] with one, it has a button in the toolbar
 * @property {(position: Position) => boolean} [isUsable] the button is dimmed while it is not
 * @property {(table: {position: Position, panel?: Panel}) => string[] | undefined} use it may return moves to make
 */

/**
 * An element of the game's own on the table. Its tiles stand for cards of the stock and the waste.
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(position: Position, frame: import("./layout.js").Frame) => void} show
 * @property {() => void} reset before it is shown in another language or print
 * @property {(face: string | undefined) => void} mark the card that a hint draws for, or none
 * @property {() => void} focus
 * @property {(position: Position, target: Element) => Tile | undefined} tileAt
 *
 * @typedef {object} Tile
 * @property {Intent | Group} tap what a tap does, or the cards that it counts as a tap on
 * @property {Draggable} [drag]
 *
 * @typedef {object} Draggable
 * @property {Card} card
 * @property {string} pile dropped there, it is only put back
 * @property {() => Target[]} targets
 * @property {(to: string) => Intent} drop
 */

/**
 * Its texts are `lesson.1` and so on, one for each task, and `lesson.end`.
 * @typedef {object} Lesson
 * @property {string[]} columns such as "3H 6D|9C", where the cards before the bar lie face down
 * @property {string} stock in the order of drawing
 * @property {{move: string, refusal?: string}[]} tasks with a `refusal`, the point is to try the move and be refused
 */

/**
 * Topics are named by the ends of their texts' keys: `guide.NAME`, or `guide.control.NAME` for a control.
 * @typedef {object} Guide
 * @property {string} emblem the cards beside the title
 * @property {{columns: string[], stock: number}} layout of the opening, with "-" for a card that lies face down
 * @property {Topics} rules
 * @property {Record<string, Options[string][]>} variants each option's values, the easiest first
 * @property {string[]} strategy
 * @property {string[]} questions
 * @property {Topics} controls
 * @typedef {(string | [name: string, picture: Picture])[]} Topics
 * @typedef {(text: (end: string) => string) => Node} Picture `text` gives the text whose key is the topic's and that end
 */

export {};
