// Holds the page's folders to their layers, as import-linter does for Python. Biome refuses circles within a layer.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** From the top. A module may import from its own layer and from those after it. */
const LAYERS = [
  ...[
    "main.js",
    "app",
    "games",
    "practice",
    "dialogs",
    "review",
    "coach",
    "play",
    "table",
    "widgets",
    "texts",
    "links",
    "sync",
  ],
  ...["engine", "formats", "history", "deals", "art", "browser", "core", "old-browser.js", "service-worker.js"],
];
// Not a parser, as the imports of types are in comments.
const IMPORT = /(?:from |import[ (])"(\.[^"]+)"/g;

/** @param {string} module its path from the package */
const layerOf = (module) => (module.startsWith("games/") ? "games" : module.split("/")[1]);

/** @param {string} module @param {string} imported @returns {string | false} why it may not */
function faultOf(module, imported) {
  const [from, to] = [module, imported].map(layerOf);
  if (to === "games")
    return !imported.startsWith(`${module.split("/", 2).join("/")}/`) && "only a game imports its modules";
  return LAYERS.indexOf(to) < LAYERS.indexOf(from) && `${to} lies above ${from}`;
}

const root = process.argv[2] ?? "src/pasyans";
const paths = readdirSync(root, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
const faults = paths
  .filter((path) => path.endsWith(".js"))
  .flatMap((module) => {
    if (!LAYERS.includes(layerOf(module))) return `${module}: its folder is not among the layers in lint/layers.js`;
    return [...readFileSync(`${root}/${module}`, "utf8").matchAll(IMPORT)].flatMap(([, name]) => {
      const imported = posix.join(module, "..", name);
      const fault = faultOf(module, imported);
      return fault ? `${module} imports ${imported}, but ${fault}` : [];
    });
  });
for (const fault of new Set(faults)) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
