// A style sheet that the table does not wait for.

import { element } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const requested = new Map();

/** One that failed to load is asked for again the next time. @param {string} name of a file in `css` */
export function loadStyleSheet(name) {
  const loading =
    requested.get(name) ??
    new Promise((onload, fail) => {
      const href = new URL(`../css/${name}.css`, import.meta.url).href;
      const link = Object.assign(element("link"), { rel: "stylesheet", href, onload });
      link.onerror = (error) => {
        requested.delete(name);
        link.remove();
        fail(error);
      };
      document.head.append(link);
    });
  requested.set(name, loading);
  return loading;
}
