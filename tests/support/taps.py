"""Where the page sends a card that is tapped."""

from tests.support.games import WINS
from tests.support.node import run_js

_CLICK = """
import { onClick } from "./core/intent.js";
import { opening } from "./core/rules.js";
const { deal, piles, pile, index } = data;
const empty = Object.fromEntries(Object.keys(opening(deal).piles).map((name) => [name, []]));
for (const [name, faces] of Object.entries(piles)) empty[name] = faces.split(" ").map((face) => ({ face, up: true }));
const { moves, refusal } = onClick({ deal, piles: empty, redeals: 0 }, { pile, index });
return moves?.[0] ?? refusal;
"""


def click(rules, piles, pile="1", index=0):
    """The first move, or the key of the refusal. `piles` gives the face-up cards of those that are not empty."""
    return run_js(_CLICK, {"deal": WINS[rules].to_json(), "piles": piles, "pile": pile, "index": index})
