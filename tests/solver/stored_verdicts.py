"""What the plain search says of the endgames. It is slow, so its verdicts are kept in a file.

`python -m tests.solver.stored_verdicts` writes the file anew.
"""

import json
from functools import cache
from hashlib import sha256

from pasyans import VARIANTS
from tests.solver.endgames import decided_endgames, endgame
from tests.support.games import DATA, variant_name

FILE = DATA / "endgames.jsonl"
STORED = 100  # For each variant.
VERDICTS = ("winnable", "unwinnable")


@cache
def stored_endgames(rules):
    """Positions, each with its verdict."""
    lines = map(json.loads, FILE.read_text().splitlines())
    (line,) = (line for line in lines if line["variant"] == variant_name(rules))
    verdicts = dict(sorted((seed, verdict) for verdict in VERDICTS for seed in line[verdict]))
    positions = [endgame(rules, seed) for seed in verdicts]
    assert _checksum(positions) == line["checksum"], f"The seeds now give other positions. Run: python -m {__name__}"
    return list(zip(positions, verdicts.values(), strict=True))


def _checksum(positions):
    cards = [(one.columns, one.stock, one.waste, one.foundations, one.redeals_left) for one in positions]
    return sha256(json.dumps(cards).encode()).hexdigest()[:16]


def _line(rules):
    verdicts = decided_endgames(rules, STORED)
    seeds = {verdict: [seed for seed in verdicts if verdicts[seed] == verdict] for verdict in VERDICTS}
    return {"variant": variant_name(rules), "checksum": _checksum(endgame(rules, seed) for seed in verdicts)} | seeds


if __name__ == "__main__":
    FILE.write_text("".join(json.dumps(_line(rules)) + "\n" for rules in VARIANTS))
