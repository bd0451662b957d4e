// The picture of a day's mark.

import { element } from "../browser/dom.js";
import { icon } from "./icons.js";

/** @import { Mark } from "../history/daily-marks.js" */

/** @type {Record<Mark, string>} */
const ICONS = { won: "crown", helped: "seen", late: "winnable", late_helped: "seen", begun: "pause" };

/** A shape tells whose win it was, and a filled day that it came in time. @param {Mark} mark */
export const badge = (mark) => element("span", `badge ${mark}`, icon(ICONS[mark]));
