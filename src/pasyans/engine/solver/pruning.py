"""The solver's pruning rules. Each can be switched off, and docs/engine.md says why none of them loses a win."""

from collections.abc import Collection

from pasyans.core.errors import unknown_name

PRUNING_RULES = ("symmetry", "safe-cards", "earlier-stock", "no-gap", "relaxed-game")
SYMMETRY, SAFE_CARDS, EARLIER_STOCK, NO_GAP, RELAXED_GAME = (1 << place for place in range(len(PRUNING_RULES)))


def pruning_mask(without: Collection[str]) -> int:
    """A bit for each rule that stays on."""
    for name in without:
        if name not in PRUNING_RULES:
            raise unknown_name("bad_budget", "unknown_cut", name, PRUNING_RULES)
    return sum(1 << place for place, name in enumerate(PRUNING_RULES) if name not in without)
