"""The search's cuts, each with its switch. docs/solver.md says why none of them loses a win."""

from collections.abc import Collection

from pasyans.core.errors import unknown_name

CUTS = ("symmetry", "safe-cards", "earlier-stock", "no-gap", "relaxed-game")
SYMMETRY, SAFE_CARDS, EARLIER_STOCK, NO_GAP, RELAXED_GAME = (1 << place for place in range(len(CUTS)))


def switches(without: Collection[str]) -> int:
    """A bit for each cut that stays on."""
    for name in without:
        if name not in CUTS:
            raise unknown_name("bad_budget", "unknown_cut", name, CUTS)
    return sum(1 << place for place, name in enumerate(CUTS) if name not in without)
