"""Where the lists of deals lie. `python -m tuning.catalogue` writes them; docs/engine.md says how."""

from functools import cache
from pathlib import Path

from pasyans.core.position import Rules

_FOLDER = Path(__file__).parent


def winnable_file(rules: Rules) -> Path:
    name = "-".join([rules.game, *map(str, rules.options.values())]).lower()
    return _FOLDER / "winnable" / f"{name}.txt"


def daily_list(game: str) -> str:
    return f"daily-{game}"


def grades_file(name: str) -> Path:
    """A game's name stands for its winnable deals, and its `daily_list` for its daily ones."""
    return _FOLDER / "grades" / f"{name}.csv"


def daily_file(game: str) -> Path:
    return _FOLDER / "daily" / f"{game}.txt"


@cache
def numbers_in(file: Path) -> tuple[int, ...]:
    return tuple(map(int, file.read_text(encoding="ascii").split()))
