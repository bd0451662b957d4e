// Finds the built-ins and Web APIs that scripts use. TypeScript says whose property each name is.

import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { usesInStyles } from "./styles.js";
import { entryOf, featuresUnder } from "./support.js";

const EVENTS = featuresUnder("api").filter((feature) => /^api\.\w+\.\w+_event$/.test(feature));
const TAKE_SELECTORS = ["all", "closest", "matches", "querySelector", "querySelectorAll"];

/** @param {string} config a tsconfig.json @returns {Map<string, import("./support.js").Use[]>} by file */
export function usesInScripts(config) {
  const api = new API();
  try {
    const [{ program, checker, parsedCommandLine }] = api.createSnapshot({ openProjects: [config] }).getProjects();
    return new Map(parsedCommandLine.fileNames.map((name) => [name, usesIn(program.getSourceFile(name), checker)]));
  } finally {
    api.close();
  }
}

/** @returns {import("./support.js").Use[]} */
function usesIn(file, checker) {
  const nodes = descendants(file);
  const names = nodes.filter((node) => node.kind === SyntaxKind.Identifier);
  const symbols = checker.getSymbolAtLocation(names);
  const found = [
    ...names.map((name, index) => [name, featuresOfName(name, symbols[index], checker)]),
    ...nodes.filter((node) => node.arguments?.length).map((call) => [call, featuresOfCall(call, checker)]),
    ...nodes.map((node) => [node, faultsOfSafari(node, file)]),
  ];
  return found.flatMap(([node, features]) =>
    features.map((feature) => ({ line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1, feature })),
  );
}

function descendants(node, found = []) {
  node.forEachChild((child) => {
    found.push(child);
    descendants(child, found);
  });
  return found;
}

const isBuiltIn = (symbol) => symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));

/** @returns {string[]} */
function featuresOfName(node, symbol, checker) {
  const { parent, text } = node;
  if (parent.kind === SyntaxKind.BindingElement && node === (parent.propertyName ?? parent.name))
    return member(parent.parent, text, checker);
  if (!isBuiltIn(symbol)) return [];
  if (parent.kind === SyntaxKind.PropertyAccessExpression && node === parent.name)
    return member(parent.expression, text, checker);
  return [`javascript.builtins.${text}`, `api.${text}`, `api.Window.${text}`].filter(entryOf).slice(0, 1);
}

/** MDN lists a member under one of the interfaces that its owner inherits from. @returns {string[]} */
function member(owner, name, checker) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(owner));
  if (!isBuiltIn(checker.getPropertyOfType(checker.getApparentType(type), name))) return [];
  const keys = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  const owners = [owner.text ?? owner.name?.text, ...interfacesOf(type, checker)];
  if (owners.some((each) => each?.startsWith("CSSStyle")))
    return [`css.properties.${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`];
  const places = owners.flatMap((each) => [
    `api.${each}`,
    `javascript.builtins.${each?.replace(/^Readonly|Constructor$/, "").replace(/^\w+\d+Array$/, "TypedArray")}`,
    `javascript.builtins.Intl.${each}`,
  ]);
  const globals = owners.includes("Window") ? [`api.${name}`] : [];
  return [...places.flatMap((place) => keys.map((key) => `${place}.${key}`)), ...globals].filter(entryOf).slice(0, 1);
}

/** @returns {string[]} the nearest first */
function interfacesOf(type, checker) {
  if (type.isUnionType() || type.isIntersectionType())
    return type.getTypes().flatMap((part) => interfacesOf(part, checker));
  const apparent = checker.getApparentType(type);
  const declared = apparent.isTypeReference() ? apparent.getTarget() : apparent;
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [declared.getSymbol()?.name, ...bases.flatMap((base) => interfacesOf(base, checker))];
}

/** What only a call's arguments name: properties, selectors, media queries and events. @returns {string[]} */
function featuresOfCall({ expression, arguments: [first, ...rest] }, checker) {
  const called = (expression.name ?? expression).text;
  if (called === "assign") {
    const names = rest.flatMap((source) => [...(source.properties ?? [])].map(({ name }) => name?.text));
    return names.filter(Boolean).flatMap((name) => member(first, name, checker));
  }
  const text = textOf(first);
  if (!text) return [];
  const styles = (context) => usesInStyles(text, context).map(({ feature }) => feature);
  if (TAKE_SELECTORS.includes(called)) return styles("selectorList");
  if (called === "matchMedia") return styles("mediaQueryList");
  if (called === "setProperty") return [`css.properties.${text}`];
  if (called === "setAttribute" || called === "toggleAttribute") return [`html.global_attributes.${text}`];
  if (called === "RegExp" && /\(\?<[=!]/.test(text)) return ["javascript.regular_expressions.lookbehind_assertion"];
  if (called !== "addEventListener") return [];
  const target = expression.expression ? interfacesOf(checker.getTypeAtLocation(expression.expression), checker) : [];
  // An event bubbles, so a document or a window hears those of elements too.
  const events = [...target, "Window", "Element", "HTMLElement"].map((each) => `api.${each}.${text}_event`);
  return events.filter((event) => EVENTS.includes(event)).slice(0, 1);
}

/** @returns {string[]} */
function faultsOfSafari(node, file) {
  const isAwait = node.kind === SyntaxKind.AwaitExpression || node.awaitModifier;
  if (isAwait && ownerOf(node) === file && !file.fileName.endsWith("/main.js"))
    return ["webkit.await-in-imported-module"];
  const field = node.kind === SyntaxKind.ParenthesizedExpression && ownerOf(node);
  const isInField = field?.kind === SyntaxKind.PropertyDeclaration && field.initializer !== node;
  return isInField ? ["webkit.brackets-in-class-field"] : [];
}

/** The function, the class's field or the file whose code it is. */
const ownerOf = ({ parent }) =>
  !parent.parent || parent.parameters || parent.kind === SyntaxKind.PropertyDeclaration ? parent : ownerOf(parent);

/** Of a string, or of a template with a word in each gap. @returns {string | undefined} */
function textOf(node) {
  if (node.kind === SyntaxKind.TemplateExpression)
    return [node.head, ...node.templateSpans.map((span) => span.literal)].map((part) => part.text).join("x");
  return [SyntaxKind.StringLiteral, SyntaxKind.NoSubstitutionTemplateLiteral].includes(node.kind)
    ? node.text
    : undefined;
}
