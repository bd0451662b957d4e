// Finds the features that a style sheet uses.

import { parse, walk } from "css-tree";
import { entryOf, featuresUnder } from "./support.js";

const TYPES = featuresUnder("css.types");
const UNITS = featuresUnder("css.types.length");

/** Those that a value can show by their form alone. The rest go by a name. */
const FORMS = {
  "css.properties.content.alt_text": (property, parts) => property === "content" && parts.includes("/"),
  "css.properties.display.multi-keyword_values": (property, parts) => property === "display" && parts.length > 1,
};

/**
 * @param {string} source @param {"stylesheet" | "selectorList" | "mediaQueryList"} [context]
 * @returns {import("./support.js").Use[]}
 */
export function usesInStyles(source, context = "stylesheet") {
  const uses = [];
  const tree = parse(source, { context, positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    // A browser skips what it does not know there, as the author means it to.
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const prefixes = this.declaration || node.type === "Declaration" ? prefixesOf(this.declaration ?? node, this) : [];
    for (const feature of featuresOf(node, this)) uses.push({ line: node.loc.start.line, feature, prefixes });
  });
  return uses;
}

/** Those under which the same rule sets the property too. */
function prefixesOf({ property }, { block }) {
  const siblings = block?.children.toArray() ?? [];
  return ["-webkit-", "-moz-"].filter((prefix) => siblings.some((other) => other.property === prefix + property));
}

/** @returns {string[]} */
function featuresOf(node, { rule, atrule, declaration, function: call }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Raw":
      // The parser leaves a nested rule unread unless it begins with "&".
      return node.value.includes("{") ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.${atrule?.name ?? "media"}.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Condition":
      return node.children.some((child) => child.name === "or") ? ["css.at-rules.media.or_syntax"] : [];
    case "Declaration": {
      const parts = node.value.children?.toArray().map((part) => part.value) ?? [];
      const forms = Object.keys(FORMS).filter((form) => FORMS[form](node.property, parts));
      return [`css.properties.${node.property}`, ...forms];
    }
    case "Identifier":
      if (call && node.name === "from") return [`css.types.color.${call.name}.relative_syntax`];
      return [`${property}.${node.name}`, `css.types.color.system-color.${node.name.toLowerCase()}`];
    case "Function": {
      // The shortest path is the function itself, and the others are its uses within other types.
      const named = TYPES.filter((type) => type.endsWith(`.${node.name}`));
      return [`${property}.${node.name}`, ...named.sort((a, b) => a.length - b.length).slice(0, 1)];
    }
    case "Dimension":
      return UNITS.filter((unit) => entryOf(unit).__compat.description?.includes(`<code>${node.unit}</code>`));
    default:
      return [];
  }
}
