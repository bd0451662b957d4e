const node = document.createElement("button");
const cards = ["AS", "2S"];

AbortSignal.timeout(1); // finds api.AbortSignal.timeout_static
cards.toSorted(); // finds javascript.builtins.Array.toSorted
Object.freeze(cards).toReversed(); // finds javascript.builtins.Array.toReversed
cards.map(String)?.with(0, "3S"); // finds javascript.builtins.Array.with
new Uint8Array(1).toSorted(); // finds javascript.builtins.TypedArray.toSorted
node.ariaLabel = "Stock"; // finds api.Element.ariaLabel
node.role = "tab"; // finds api.Element.role
Object.assign(node, { ariaHidden: "true" }); // finds api.Element.ariaHidden
const { ariaPressed } = node; // finds api.Element.ariaPressed
document.querySelector("svg")?.checkVisibility(); // finds api.Element.checkVisibility
node.inert = true; // finds api.HTMLElement.inert
node.toggleAttribute("inert"); // finds html.global_attributes.inert
node.style.containerType = "size"; // finds css.properties.container-type
node.addEventListener("scrollend", () => {}); // finds api.Element.scrollend_event
new OffscreenCanvas(1, 1); // finds api.OffscreenCanvas
requestIdleCallback(() => {}); // finds api.Window.requestIdleCallback
navigator.wakeLock; // finds api.Navigator.wakeLock
new Intl.Segmenter(); // finds javascript.builtins.Intl.Segmenter
node.closest(`.pile:has([data-card="${cards[0]}"])`); // finds css.selectors.has
matchMedia("(width < 20rem)"); // finds css.at-rules.media.range_syntax
/(?<=a)b/.test("ab"); // finds syntax
new RegExp("(?<!a)b"); // finds javascript.regular_expressions.lookbehind_assertion
class Block { static { cards.pop(); } } // finds syntax
class Field { first = cards[(0)]; } // finds webkit.brackets-in-class-field
await 0; // finds webkit.await-in-imported-module

export const fine = { role: "tab", with: () => cards.findLast(Boolean) ?? structuredClone(cards).at(-1) };
fine.with() ?? fine.role;
class Fine { #mode = ("game"); run = async () => (await this.#mode).length; }
