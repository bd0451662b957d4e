// Lists what a folder's scripts, styles and markup ask of a browser that the oldest ones cannot give.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parse } from "acorn";
import { transformSync } from "esbuild";
import settings from "./browsers.json" with { type: "json" };
import { usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { browsersLacking } from "./support.js";

/** @typedef {{file: string, line: number, feature: string, words: string}} Finding */

// It tells the browsers that cannot play so, and must run in them.
const NOTICE = "old-browser.js";
const TARGETS = Object.entries(settings.oldest).map(([browser, version]) => browser.replace("safari_", "") + version);
// esbuild holds \p{…} to the latest Unicode tables, though all of these browsers read it.
const OLDEST = { target: TARGETS, supported: { "regexp-unicode-property-escapes": true } };

/** @param {string} folder @param {string} config the tsconfig.json that holds its scripts @returns {Finding[]} */
export function check(folder, config) {
  const scripts = new Map([...usesInScripts(resolve(config))].map(([path, uses]) => [relative(folder, path), uses]));
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(js|css|html)$/.test(file));
  return files.sort().flatMap((file) => {
    const source = readFileSync(join(folder, file), "utf8");
    const isScript = file.endsWith(".js");
    const uses = isScript ? scripts.get(file) : file.endsWith(".css") ? usesInStyles(source) : usesInMarkup(source);
    const findings = uses.flatMap((use) => {
      const browsers = browsersLacking(use, file.endsWith(NOTICE) ? settings.told : settings.oldest);
      return browsers.length ? [{ line: use.line, feature: use.feature, words: `not in ${browsers.join(", ")}` }] : [];
    });
    if (isScript) findings.push(...(file.endsWith(NOTICE) ? beyondEs5(source) : newSyntax(source)));
    return findings.map((finding) => ({ file: file.replaceAll("\\", "/"), ...finding }));
  });
}

/** @param {string} source @returns {import("./support.js").Use[]} */
function usesInMarkup(source) {
  return [...source.matchAll(/<([a-z][\w-]*)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
    const own = attributes.flatMap((name) => [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`]);
    const line = source.slice(0, index).split("\n").length;
    return [`html.elements.${tag}`, ...own].map((feature) => ({ line, feature }));
  });
}

/** Any statement that esbuild would have to rewrite for the oldest browsers. @param {string} source */
function newSyntax(source) {
  const isRewritten = (code) => transformSync(code, OLDEST).code !== transformSync(code).code;
  if (!isRewritten(source)) return [];
  const { body } = parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true });
  const lines = body.filter(({ start, end }) => isRewritten(source.slice(start, end))).map(({ loc }) => loc.start.line);
  const words = `this statement is too new for ${TARGETS.join(", ")}`;
  return (lines.length ? lines : [1]).map((line) => ({ line, feature: "syntax", words }));
}

/** @param {string} source */
function beyondEs5(source) {
  try {
    parse(source, { ecmaVersion: 5 });
    return [];
  } catch ({ loc, message }) {
    return [{ line: loc.line, feature: "syntax", words: `not ES5: ${message}` }];
  }
}
