// A month of daily deals. It is one stop for Tab; the arrows, Home, End, Page Up and Page Down move within it.

import { aria, button, element, setText, withLabel } from "../../browser/dom.js";
import { dateOf, firstOfMonth, isoDate } from "../../deals/days.js";
import { dateName } from "../../texts/deal-name.js";
import { capitalised, language, locale, t } from "../../texts/texts.js";
import { dayBadge } from "../../widgets/icons.js";

/** @import { Mark } from "../../history/daily-marks.js" */

// Less than the five years after which the deals come round, when a game would count for the later day.
const MONTHS_BACK = 48;
const WEEK = [0, 1, 2, 3, 4, 5, 6];
const MONDAY = 1;

export class Calendar {
  /** @type {Map<number, Mark>} */
  #marks = new Map();
  #title = aria(Object.assign(element("h3"), { id: "daily-month" }), { live: "polite" });
  #weeks = element("tbody");
  #earlier = this.#monthButton("earlier", -1);
  #later = this.#monthButton("later", 1);
  #weekStart = firstWeekday();
  #today;
  /** The day that Tab comes to. Its month is on show. */
  #cursor;
  #play;

  /** @param {number} today @param {(day: number) => void} play */
  constructor(today, play) {
    this.#today = this.#cursor = today;
    this.#play = play;
    const weekdays = WEEK.map((place) => {
      const day = today - this.#dayOfWeek(today) + place;
      const heading = element("th", "", capitalised(dateName(day, { weekday: "short" })));
      return Object.assign(heading, { scope: "col", abbr: dateName(day, { weekday: "long" }) });
    });
    const grid = element("table", "", element("thead", "", element("tr", "", ...weekdays)), this.#weeks);
    aria(grid, { role: "grid", labelledby: this.#title.id });
    grid.onkeydown = (event) => this.#press(event);
    this.node = element("div", "calendar", element("div", "month", this.#earlier, this.#title, this.#later), grid);
    this.#draw();
  }

  /** @param {Map<number, Mark>} marks @param {number} today */
  show(marks, today) {
    const cursor = this.#cursor === this.#today ? today : this.#cursor;
    [this.#marks, this.#today] = [marks, today];
    this.#moveTo(cursor);
  }

  get #oldest() {
    return firstOfMonth(this.#today, -MONTHS_BACK);
  }

  /** @param {number} day */
  #dayOfWeek(day) {
    return (dateOf(day).getUTCDay() - this.#weekStart + 7) % 7;
  }

  /** @param {string} name @param {number} months */
  #monthButton(name, months) {
    const made = button(`button ${name}`, () => this.#moveTo(monthsAfter(this.#cursor, months)));
    return withLabel(made, t(`daily.${name}`));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const day = this.#cursor;
    const target = {
      ArrowLeft: day - 1,
      ArrowRight: day + 1,
      ArrowUp: day - 7,
      ArrowDown: day + 7,
      Home: day - this.#dayOfWeek(day),
      End: day - this.#dayOfWeek(day) + 6,
      PageUp: monthsAfter(day, -1),
      PageDown: monthsAfter(day, 1),
    }[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#moveTo(target);
  }

  /** @param {number} day */
  #moveTo(day) {
    this.#cursor = Math.max(this.#oldest, Math.min(day, this.#today));
    this.#draw();
  }

  #draw() {
    const [first, next] = [firstOfMonth(this.#cursor), firstOfMonth(this.#cursor, 1)];
    // In two parts, as Russian would add "г." to the year.
    setText(this.#title, `${capitalised(dateName(first, { month: "long" }))} ${dateOf(first).getUTCFullYear()}`);
    // Not `disabled`, which would throw the keyboard's focus off the button.
    aria(this.#earlier, { disabled: first === this.#oldest });
    aria(this.#later, { disabled: next > this.#today });
    const rows = [];
    for (let start = first - this.#dayOfWeek(first); start < next; start += 7) {
      const days = WEEK.map((place) => start + place);
      const cells = days.map((day) => element("td", "", day >= first && day < next && this.#day(day)));
      rows.push(element("tr", "", ...cells));
    }
    const hadFocus = this.#weeks.contains(document.activeElement);
    this.#weeks.replaceChildren(...rows);
    if (hadFocus) /** @type {HTMLElement} */ (this.#weeks.querySelector("[tabindex='0']")).focus();
  }

  /** @param {number} day */
  #day(day) {
    const mark = this.#marks.get(day);
    const made = button(`day ${mark ?? "unmarked"}`, () => this.#play(day), String(dateOf(day).getUTCDate()));
    const name = dateName(day, { weekday: "long", day: "numeric", month: "long" });
    const label = mark ? `${name}. ${t(`daily.mark.${mark}`)}` : name;
    aria(made, { label, current: day === this.#today ? "date" : null });
    if (mark) made.append(dayBadge(mark));
    made.dataset.day = isoDate(day);
    made.disabled = day > this.#today;
    made.tabIndex = day === this.#cursor ? 0 : -1;
    made.onfocus = () => {
      this.#cursor = day;
    };
    return made;
  }
}

/** The same date, or the last of a shorter month. @param {number} day @param {number} months */
const monthsAfter = (day, months) =>
  Math.min(firstOfMonth(day, months) + day - firstOfMonth(day), firstOfMonth(day, months + 1) - 1);

/** In English it is Sunday or Monday by the country, where the browser knows. */
function firstWeekday() {
  const place = /** @type {{getWeekInfo?: () => {firstDay: number}}} */ (new Intl.Locale(locale()));
  return language() === "ru" ? MONDAY : (place.getWeekInfo?.().firstDay ?? MONDAY);
}
