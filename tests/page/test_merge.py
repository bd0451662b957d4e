"""The merge of two copies of a game: its laws, and the page's twin against Python."""

import random

from pasyans.formats.merge import current_line, merge, open_lines
from tests.support.node import run_js

_TWIN = """
import { currentLine, merge, openLines } from "./history/document.js";
return data.map(([a, b, c]) => {
  const merged = merge(merge(a, b), c);
  return { merged, open: merged.lines && openLines(merged), current: merged.lines && currentLine(merged) };
});
"""


def any_line(chance):
    """From few values, so that lines often tie, continue and cover each other."""
    moves = chance.choice(["", "d", "d d", "d 2-f", "d 2-f d", "d 2-1x2", "d 2-1"])
    writers = chance.sample(["0", "10", "9", "a", "B"], chance.randint(1, 3))
    return {
        "steps": {writer: chance.choice([1, 2, 10]) for writer in writers},
        "moves": moves,
        "cursor": chance.randint(0, len(moves.split())),
        "joined": chance.choice([[], [1]]),
        "undos": chance.choice([0, 2, 10]),
        "elapsed_ms": chance.choice([9, 10]),
        "at": chance.choice([-5, 7]),
        "order": chance.choice([9, 10]),
        "dead_end": chance.choice([None, 1]),
        "won": chance.choice([None, None, None, {"day": None, "move_count": 3, "replayable": True}]),
    }


def any_copy(chance):
    if chance.random() < 0.03:
        return {"id": "game", "deleted": True}
    copy = {
        "id": "game",
        "origin": chance.choice(["deal", "restart", "fork", "import"]),
        "fork_of": chance.choice([None, "a", "B"]),
        "created_at": chance.randint(1, 3),
        "began": chance.choice([None, {"at": chance.randint(1, 2), "order": chance.randint(1, 2)}]),
        "help": {kind: chance.randint(0, 2) for kind in ("hint", "solver") if chance.random() < 0.5},
        "lines": [any_line(chance) for _ in range(chance.randint(1, 3))],
    }
    return merge(copy, copy)


def triples():
    chance = random.Random(13)
    return [[any_copy(chance) for _ in range(3)] for _ in range(1500)]


def test_the_merge_is_commutative_associative_and_idempotent_and_keeps_every_win():
    for a, b, c in triples():
        merged = merge(merge(a, b), c)
        assert merged == merge(a, merge(c, b)) == merge(merge(c, a), b) == merge(merged, a)
        if "deleted" in merged:
            assert any("deleted" in copy for copy in (a, b, c))
        else:
            assert all(line in merged["lines"] for copy in (a, b, c) for line in copy["lines"] if line["won"])


def test_the_page_merges_as_python_does():
    cases = triples()
    for (a, b, c), twin in zip(cases, run_js(_TWIN, cases), strict=True):
        merged = merge(merge(a, b), c)
        lines = {} if "deleted" in merged else {"open": open_lines(merged), "current": current_line(merged)}
        assert twin == {"merged": merged} | lines
