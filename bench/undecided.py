"""How many deals the published survey leaves undecided under the default rules."""

from pathlib import Path

from bench.coach import GAMES
from bench.report import aim, share
from docs.odds import DEFAULT_SECONDS, survey

MOST = 10


def run(folder: Path) -> None:
    for game in GAMES:
        found = survey(game.rules, folder)
        print(f"\n{game.name}, undecided at {DEFAULT_SECONDS} s: {share(found['unknown'], found['deals'])}")
        aim(f"at most {MOST}", found["unknown"] <= MOST)
