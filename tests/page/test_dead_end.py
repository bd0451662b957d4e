"""The page's dead ends against Python's."""

import random
from collections import Counter

from pasyans import VARIANTS, Fate, Harp
from pasyans.core.cards import RANK, RANKS
from tests.games.harp.test_futile import crowded
from tests.support.games import WINS, positions_of, run_of, table, wander, won_by_the_last_deal
from tests.support.node import run_js


def dead_end_of(position):
    if position.status == "lost":
        return "lost"
    return "stuck" if position.stuck else "futile" if position.rules.is_futile(position) else None


def as_in_page(position):
    def cards(faces, up=True):
        return [{"face": face, "up": up} for face in faces]

    piles = {str(place): cards(down, False) + cards(up) for place, (down, up) in enumerate(position.columns, 1)}
    piles["stock"] = cards(position.stock[::-1], False)
    if isinstance(position.rules, Harp):
        piles["waste"] = cards(position.waste)
        for place, top in enumerate(position.foundations, 1):
            piles[f"f{place}"] = cards(rank + top[1] for rank in RANKS[: RANK[top]]) if top else []
    layout = {"columns": [[] for _ in position.columns]}
    deal = {"game": position.rules.game, "rules": position.rules.options, "layout": layout}
    return {"deal": deal, "piles": piles, "redeals": position.redeals_left}


def agreed(positions):
    found = run_js(
        'import { deadEndOf } from "./core/dead-end.js";\nreturn data.map(deadEndOf);', list(map(as_in_page, positions))
    )
    for position, answer in zip(positions, found, strict=True):
        assert answer == dead_end_of(position), position
    return Counter(found)


def test_the_twin_agrees_along_games_of_every_variant():
    records = [won_by_the_last_deal()]
    for rules in VARIANTS:
        records += [WINS[rules], *(wander(rules, seed, 300).record for seed in range(2))]
    answers = agreed([position for record in records for position in positions_of(record)[::-7]])
    assert answers.keys() >= {None, "lost", "stuck"}


def test_the_twin_agrees_on_crowded_tables():
    chance = random.Random(1)
    answers = agreed([crowded(rules, chance) for rules in VARIANTS if rules.game == "harp" for _ in range(150)])
    assert min(answers[answer] for answer in (None, "stuck", "futile")) >= 5


def test_the_twin_gives_up_at_the_same_limit_and_sees_a_whole_suit():
    halves = ("4C | " + run_of("S", "K", "7"), "5C | 2D " + run_of("S", "6"), "KC", "KD", "KH", "JC", "JD")
    tables = [table(Fate(), run_of("S", "Q")), table(Fate(), "KH " + run_of("S", "Q"))]
    tables += [table(Fate(collect=collect), *halves) for collect in ("auto", "manual")]
    assert agreed(tables) == {"stuck": 1, None: 3}
