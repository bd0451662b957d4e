// Turns presses of a mouse, finger or pen into clicks and drops.

import { isSecondClick } from "../browser/double-click.js";
import { targets } from "../core/intent.js";
import { cardsOf, columnsOf, isColumn } from "../core/position.js";
import { dropTarget } from "./drop.js";
import { holds } from "./geometry.js";
import { StockInput } from "./stock-input.js";

/** @import { Tile } from "../core/game-description.js" */
/** @import { Point } from "../core/layout.js" */
/** @import { Group, Target } from "../core/position.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Gestures
 * @property {() => void} begin comes before a press on anything but the stock, and may change the table
 * @property {(pile: string) => void} choose a pile that a key or a screen reader presses
 * @property {import("./stock-input.js").StockGestures} stock
 * @property {(action: Tile["tap"]) => boolean} useTile of the game's panel; true if a card moved
 * @property {(to: string | undefined) => void} tapFelt a tap where there is no card
 * @property {(group: Group | null) => void} longPress of a finger, which moves nothing
 * @property {() => void} lift a drag begins
 * @property {(group: Group | null) => void} point
 * @property {(group: Group) => boolean} click true if a card moved
 * @property {(group: Group | null) => void} rightClick
 * @property {(group: Group, to: string) => void} drop
 * @typedef {object} Press
 * @property {Table} table
 * @property {number} pointer
 * @property {Group | null} group
 * @property {Tile} [tile]
 * @property {Point} start
 * @property {number} time of its start
 * @property {number} farthest from the start
 * @property {{view: import("./card-view.js").CardView, from: Point}[]} cards those that follow the pointer
 * @property {Target[]} targets
 */

// In pixels: a press begins to drag once it strays by the first. Up to the second, it is still a tap when it lifts.
const DRAG_FROM = 3;
const TAP_UP_TO = 12;
// A press as brief as this may stray further, and still be a click.
const TAP_MS = 250;
// A finger that rests longer is no tap.
const LONG_PRESS_MS = 700;
// A click that no pointer made is the echo of one if it comes as soon as this.
const ECHO_MS = 30;
const NO_CARDS = { group: null, cards: [], targets: [] };

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** The last click, if it moved a card. @type {MouseEvent | null} */
  #lastClick = null;
  /** When a real pointer came down, until its click. @type {number | null} */
  #pressedAt = null;
  #stock;
  #root;
  #gestures;

  /** @param {HTMLElement} root @param {() => Table | null} table @param {Gestures} gestures */
  constructor(root, table, gestures) {
    this.#root = root;
    this.#gestures = gestures;
    this.#stock = new StockInput(gestures.stock);
    addEventListener("pointerdown", (event) => event.isPrimary || this.#secondFinger(event, table()), true);
    root.addEventListener("pointerdown", (event) => this.#down(event, table()));
    root.addEventListener("pointermove", (event) => {
      this.#slideOnStock(event, table());
      if (this.#press) this.#move(event);
      else gestures.point(table()?.groupAt(this.#point(event)) ?? null);
    });
    root.addEventListener("pointerleave", () => gestures.point(null));
    root.addEventListener("pointerup", (event) => {
      this.#slideOnStock(event, table());
      const onStock = this.#stock.leave(event.pointerId);
      if (!onStock) return this.#up(event);
      if (!onStock.waits) return;
      if (event.timeStamp - onStock.time > LONG_PRESS_MS) gestures.longPress(null);
      else gestures.stock.tap();
    });
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      root.addEventListener(type, ({ pointerId }) => {
        this.#stock.leave(pointerId);
        if (pointerId === this.#press?.pointer) this.putBack();
      });
    }
    // A right click is heard as a press. A long touch asks for this menu too, and must move nothing.
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("click", (event) => this.#click(event, table()));
  }

  /** Lets go of everything, for a table that is about to be drawn anew. */
  release() {
    this.#stock.cancel();
    this.#letGo();
  }

  putBack() {
    this.#lastClick = null;
    const table = this.#letGo();
    table?.show(table.position, "move");
  }

  #letGo() {
    const press = this.#press;
    this.#press = null;
    press?.table.piles.mark("target", []);
    press?.table.piles.mark("aimed", []);
    return press?.table;
  }

  /** It begins a pinch, and cancels the press, unless two fingers are tapping the stock in turn. @param {PointerEvent} event @param {Table | null} table */
  #secondFinger(event, table) {
    this.#stock.stopHolding();
    if (table?.groupAt(this.#point(event))?.pile !== "stock" || !this.#gestures.stock.canHold()) this.#stock.cancel();
    if (this.#press) this.putBack();
  }

  /** @param {PointerEvent} event @param {Table | null} table */
  #down(event, table) {
    const target = /** @type {Element} */ (event.target);
    // A real pointer hits a card or the `.hit-area` that covers a pile or a tile. Only a screen reader presses those themselves.
    this.#pressedAt = target.matches("button") ? null : event.timeStamp;
    if (event.defaultPrevented) this.#pressedAt = event.timeStamp;
    if (!table || this.#pressedAt === null || event.defaultPrevented) return;
    const start = this.#point(event);
    const group = table.groupAt(start);
    table.showKeys(false);
    // On a Mac, Ctrl makes a right click.
    if (event.pointerType === "mouse" && (event.button === 2 || event.ctrlKey)) {
      this.#gestures.begin();
      return this.#gestures.rightClick(table.groupAt(start));
    }
    if (event.button !== 0) return;
    const tile = table.panel?.tileAt(table.position, target);
    if (group?.pile === "stock" && !tile) {
      if (!event.isPrimary && !this.#stock.isPressed) return;
      this.#root.setPointerCapture(event.pointerId);
      return this.#stock.down(event, start);
    }
    if (this.#press || !event.isPrimary) return;
    const [before, reachedFor] = [table.position, group && table.viewsOf(group)[0]];
    this.#gestures.begin();
    // It may have been on its way home, or about to be covered.
    const found = group && table.groupAt(start);
    if (group && (!found || table.viewsOf(found)[0] !== reachedFor || found.pile !== group.pile)) return;
    if (tile && table.position !== before) return;
    const press = { table, pointer: event.pointerId, start, time: event.timeStamp, farthest: 0 };
    this.#press = { ...press, ...(tile ? { ...NO_CARDS, tile } : pickedUp(table, group)) };
    this.#gestures.point(this.#press.group);
    this.#root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event @param {Table | null} table */
  #slideOnStock(event, table) {
    const start = this.#stock.startOf(event.pointerId);
    if (start && table && distance(start, this.#point(event)) > tapReach(table)) this.#stock.slideAway(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    const point = this.#point(event);
    press.farthest = Math.max(press.farthest, distance(point, press.start));
    const { table, tile, start } = press;
    if (tile?.drag && !press.cards.length && press.farthest > tapReach(table)) {
      const from = { x: start.x - table.frame.width / 2, y: start.y - table.frame.height / 2 };
      press.cards = [{ view: table.turnUpToDrag(tile.drag.card), from }];
      press.targets = tile.drag.targets();
    }
    if (press.farthest < DRAG_FROM || !press.cards.length) return;
    if (press.farthest > TAP_UP_TO) this.#gestures.lift();
    for (const { view, from } of press.cards) view.hold(carried(from, start, point));
    const aim = dropTargetOf(press, point);
    const piles = press.targets.map((target) => target.pile);
    press.table.piles.mark("target", piles);
    press.table.piles.mark("aimed", aim?.pile ? [aim.pile] : []);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointer) return;
    this.#move(event);
    const { table, group, tile, farthest } = press;
    const earlier = this.#lastClick;
    this.#lastClick = null;
    this.#letGo();

    const isNear = farthest <= tapReach(table);
    const isTap = farthest <= TAP_UP_TO || (isNear && event.timeStamp - press.time < TAP_MS);
    const isLong = event.pointerType !== "mouse" && event.timeStamp - press.time > LONG_PRESS_MS;
    const aim = isTap ? undefined : dropTargetOf(press, this.#point(event));
    if (aim && (aim.pile || !isNear)) {
      if (group) this.#gestures.drop(group, aim.to);
      else if (tile?.drag) this.#gestures.useTile(tile.drag.drop(aim.to));
    } else if (!isNear) {
      // A card that would not lift says why.
      if (group && !press.cards.length) this.#gestures.drop(group, "f");
      else if (tile && !tile.drag) this.#gestures.useTile(tile.tap);
    } else if (isSecondClick(earlier, event)) this.#lastClick = earlier;
    else if (!isLong && this.#tap(press)) this.#lastClick = event;
    else if (isLong && (group || tile)) this.#gestures.longPress(group);
    if (table.isHeld) table.show(table.position, "move");
  }

  /** @param {Press} press @returns {boolean} whether a card moved */
  #tap({ table, group, tile, start }) {
    if (group) return this.#gestures.click(group);
    if (tile) return this.#gestures.useTile(tile.tap);
    this.#gestures.tapFelt(["f", ...columnsOf(table.position)].find((to) => holds(table.zone(to), start)));
    return false;
  }

  /** Of a key or a screen reader. A pointer's was dealt with as it lifted. @param {MouseEvent} event @param {Table | null} table */
  #click(event, table) {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    const pressedAt = this.#pressedAt;
    this.#pressedAt = null;
    if (!pressed || event.defaultPrevented) return;
    if (pressedAt !== null && (event.detail > 0 || event.timeStamp - pressedAt < ECHO_MS)) return;
    const tile = table?.panel?.tileAt(table.position, pressed);
    if (pressed.dataset.pile) this.#gestures.choose(pressed.dataset.pile);
    else if (tile && this.#gestures.useTile(tile.tap)) table?.piles.focus("waste");
  }

  /** @param {PointerEvent} event @returns {Point} */
  #point(event) {
    const { left, top } = this.#root.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far an unsteady tap may stray. @param {Table} table */
const tapReach = (table) => Math.max(1.5 * TAP_UP_TO, table.frame.width / 4);

/** The card keeps the point where it was pressed. @param {Point} spot @param {Point} start @param {Point} point */
const carried = (spot, start, point) => ({ ...spot, x: spot.x + point.x - start.x, y: spot.y + point.y - start.y });

/** @param {Table} table @param {Group | null} group @returns {Pick<Press, "group" | "cards" | "targets">} */
function pickedUp(table, group) {
  const cards = group ? cardsOf(table.position, group) : [];
  if (!group || !cards[0].up || (cards.length > 1 && !isColumn(group.pile))) return { ...NO_CARDS, group };
  const lifted = table.viewsOf(group).map((view) => ({ view, from: view.spot }));
  return { group, cards: lifted, targets: targets(table.position, group) };
}

/** @param {Press} press @param {Point} point */
function dropTargetOf({ table, group, tile, cards: [card], start, targets }, point) {
  // Dropped there, it is only put back.
  const pile = group?.pile ?? tile?.drag?.pile ?? "";
  return card && dropTarget(table, { pile, from: card.from, at: carried(card.from, start, point), targets });
}
