"""Refuses a game's name outside its own folder, and code that tells a game by one of its options."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pasyans.core.registry import GAMES
from pasyans.texts import LANGUAGES, text

# The package's public names, and the list of games.
ALLOWED = ("__init__.py", "games/__init__.py")
SOURCES = (".py", ".js", ".css", ".html", ".json", ".svg")


def pattern_of(game: str) -> re.Pattern[str]:
    # A Russian title changes its last vowel with its case.
    titles = (re.sub("[аыя]$", "[а-я]{1,2}", re.escape(text(language, f"game.{game}"))) for language in LANGUAGES)
    names = "|".join([game, *titles])
    options = "|".join(GAMES[game].CHOICES)
    by_option = rf"""(rules|options)(\??\.(get\(["'])?|\[["']|, ["'])({options})\b|["']({options})["'] in """
    return re.compile(rf"(?<![^\W_])({names})(?![^\W_])|{by_option}", re.IGNORECASE)


def faults(package: Path) -> Iterator[str]:
    patterns = {game: pattern_of(game) for game in GAMES}
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package).as_posix()
        if name in ALLOWED or path.suffix not in SOURCES:
            continue
        for number, line in enumerate([name, *path.read_text("utf-8").splitlines()]):
            words = re.sub("(?<=[a-z])(?=[A-Z])", "_", line)
            for game, pattern in patterns.items():
                if not name.startswith(f"games/{game}/") and (found := pattern.search(words)):
                    yield f"{package / name}:{number or 1}: {found[0]!r} belongs in games/{game}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path("src/pasyans"))) or None)
