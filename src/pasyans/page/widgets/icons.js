// Line icons on a grid of 24.

import { aria, element, svg } from "../browser/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  undo: "M8.5 4.5 4 9l4.5 4.5M4.5 9h10a5.25 5.25 0 0 1 0 10.5H9",
  redo: "M15.5 4.5 20 9l-4.5 4.5M19.5 9h-10a5.25 5.25 0 0 0 0 10.5H15",
  daily: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  new: "M10.5 3h8a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM5.5 6.5 2.8 7.4l3.4 13.1 2.3-.6M14.5 8.5v6M11.5 11.5h6",
  home: "M7.5 3h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM12 16.5V8M8.8 11 12 7.8l3.2 3.2",
  seen: "M2.5 12C4.7 7.7 8 5.5 12 5.5s7.3 2.2 9.5 6.5c-2.2 4.3-5.5 6.5-9.5 6.5S4.7 16.3 2.5 12ZM9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0Z",
  rewind: "M5 5v14M19 5.5v13L9 12Z",
  play: "M7.5 4.5v15L19.5 12Z",
  pause: "M8.5 5v14M15.5 5v14",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  close: "m6.5 6.5 11 11m0-11-11 11",
  redeal: "M19.5 13.5a7.7 7.7 0 1 1-1.4-6.1M18.8 3v5h-5",
  spent: "m6 6 12 12m0-12L6 18",
  crown: "m3.5 8 4.7 4L12 5l3.8 7 4.7-4-1.7 8.5H5.2ZM5.5 19.5h13",
  link: "m9.3 14.7 5.4-5.4M11 7l1.7-1.7a4.24 4.24 0 0 1 6 6L17 13M13 17l-1.7 1.7a4.24 4.24 0 0 1-6-6L7 11",
  share: "M14 4.5 21 11l-7 6.5v-4c-5 0-8.3 1.6-11 5.5.7-6 4-10 11-10.5Z",
  save: "M12 4v10.5M8 11l4 4 4-4M4.5 16v3.5h15V16",
  open: "M3.5 19V5.5H9l2 2.5h7.5v3M3.5 19l3-8h15l-3 8Z",
  remove: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 12.5h9.4L17.5 7M10.2 10.5V16M13.8 10.5V16",
  unsaved: "M12 4 21 19.5H3ZM12 10v4.2M12 16.9v.1",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0ZM9.3 9.6c.2-1.5 1.3-2.4 2.8-2.4s2.7 1 2.7 2.3c0 2.1-2.8 2.1-2.8 4.2M12 16.8v.1",
  lesson: "m2.5 9.5 9.5-4.5 9.5 4.5-9.5 4.5ZM6.5 11.8v4.7c3 2.6 8 2.6 11 0v-4.7M21.5 9.5v5.5",
  statistics: "M4 4v16h16M8.5 16v-4M13 16V7M17.5 16v-6",
  past: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0ZM12 7v5.3l3.4 2",
  settings:
    "M4 7.5h8m4.5 0H20M4 16.5h3.5m4.5 0h8M12 7.5a2.25 2.25 0 1 0 4.5 0 2.25 2.25 0 0 0-4.5 0ZM7.5 16.5a2.25 2.25 0 1 0 4.5 0 2.25 2.25 0 0 0-4.5 0Z",
  keys: "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2ZM6.5 10h.1M10.1 10h.1M13.8 10h.1M17.4 10h.1M8 14.3h8",
  hint: "M9 17.5v-1c0-2.2-3-3.3-3-7.5a6 6 0 0 1 12 0c0 4.2-3 5.3-3 7.5v1ZM10 21h4",
  flag: "M6 21V4M6 4.5h12.5l-3 4.25 3 4.25H6",
  review: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0ZM15.3 15.3 20.5 20.5",
  winnable: "m5 12.5 4.7 4.7L19 7",
  unwinnable: "m6.5 6.5 11 11m0-11-11 11",
  unknown: "M8 8.8C8.3 6.4 9.9 5 12.2 5s4 1.5 4 3.5c0 3.2-4.2 3.2-4.2 6.5M12 19v.1",
  busy: "M12 4a8 8 0 1 1-8 8",
  left: "m14.5 5.5-6.5 6.5 6.5 6.5",
  house: "M3.5 11.5 12 4l8.5 7.5M6 9.5V20h4.2v-5.5h3.6V20H18V9.5",
  star: "m12 3.5 2.6 5.5 6 .8-4.4 4.2 1.1 6L12 17.1 6.7 20l1.1-6-4.4-4.2 6-.8Z",
  flame: "M12 3c.5 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2.2-4.7.3 1.2 1 2 1.8 2.2-.5-3 0-6.5 2-9Z",
  switch: "M16 4l4 4-4 4M20 8H6M8 12l-4 4 4 4M4 16h14",
  account:
    "M11.5 16.5H4A1.5 1.5 0 0 1 2.5 15V6A1.5 1.5 0 0 1 4 4.5h13.5A1.5 1.5 0 0 1 19 6M7 20h4.5M16 9.5h4.5a1 1 0 0 1 1 1V19a1 1 0 0 1-1 1H16a1 1 0 0 1-1-1v-8.5a1 1 0 0 1 1-1Z",
};

const DAY_MARKS = { won: "crown", helped: "seen", late: "winnable", late_helped: "seen", begun: "pause" };

/** @param {string} name */
export const icon = (name) => drawing(`icon ${name}`, 24, PATHS[name]);

/** A shape tells whose win it was, and a filled day that it came in time. @param {import("../history/daily-marks.js").Mark} mark */
export const dayBadge = (mark) => element("span", `badge ${mark}`, icon(DAY_MARKS[mark]));

/** One path on a square grid, hidden from screen readers. @param {string} className @param {number} size @param {string} outline */
export function drawing(className, size, outline) {
  const picture = svg("svg", { class: className, viewBox: `0 0 ${size} ${size}` }, svg("path", { d: outline }));
  return aria(picture, { hidden: true });
}
