"""The page's rules against Python's, move by move."""

import random

from pasyans import VARIANTS, IllegalMoveError
from pasyans.core.registry import GAMES
from tests.support.games import EVERY_MOVE, WINS, positions_of, wander, won_by_the_last_deal
from tests.support.node import run_js

_PLAY = """
import { columnsOf, FOUNDATIONS } from "./core/position.js";
import { brokenRule, legal, opening, play, status } from "./core/rules.js";
const faces = (cards = []) => cards.map((card) => card.face);
return data.map(({ record, attempts }) => {
  let position = opening(record);
  return attempts.map((moves, ply) => {
    if (ply) position = play(position, record.moves[ply - 1]);
    const { piles } = position;
    return {
      status: status(position),
      columns: columnsOf(position).map((pile) => piles[pile].map((card) => (card.up ? "" : "?") + card.face)),
      stock: faces(piles.stock).reverse(),
      waste: faces(piles.waste),
      foundations: piles.home
        ? faces(piles.home).filter((_, index) => index % 13 === 12)
        : FOUNDATIONS.map((pile) => piles[pile].at(-1)?.face ?? null),
      redeals: position.redeals,
      legal: legal(position).sort(),
      rules: moves.map((move) => brokenRule(position, move)),
    };
  });
});
"""


def broken_rule(position, move):
    try:
        position.play(move)
    except IllegalMoveError as error:
        return error.rule
    return None


def described(position, attempts):
    return {
        "status": position.status,
        "columns": [[f"?{card}" for card in down] + list(up) for down, up in position.columns],
        "stock": list(position.stock),
        "waste": list(position.waste),
        "foundations": list(position.foundations),
        "redeals": position.redeals_left,
        "legal": sorted(position.legal()),
        "rules": [broken_rule(position, move) for move in attempts],
    }


def test_the_twin_agrees_on_every_variant():
    chance = random.Random(1)
    short_moves = [move for move in EVERY_MOVE if "x" not in move or move.endswith(("x2", "x3"))]
    records = [won_by_the_last_deal()]
    for rules in VARIANTS:
        records += [WINS[rules], *(wander(rules, seed, 250).record for seed in range(4))]

    def attempt():
        return ["d", "r", *chance.sample(short_moves, 10), *chance.sample(EVERY_MOVE, 3)]

    games = [
        {"record": each.to_json(), "attempts": [attempt() for _ in range(len(each.moves) + 1)]} for each in records
    ]
    rules_met, statuses = set(), set()
    for record, game, twin in zip(records, games, run_js(_PLAY, games), strict=True):
        positions, attempts = positions_of(record), game["attempts"]
        for ply, (position, moves, found) in enumerate(zip(positions, attempts, twin, strict=True)):
            assert found == described(position, moves), f"{record.rules}, deal {record.number}, after move {ply}"
            rules_met.update(found["rules"])
            statuses.add(found["status"])
    assert len(rules_met - {None}) == 24, "the games no longer reach every refusal"
    assert statuses == {"playing", "won", "lost"}


def test_the_page_offers_the_options_that_python_knows():
    offered = run_js(
        """import { gameNamed, gameNames } from "./core/registry.js";
        return Object.fromEntries(gameNames().map((name) => [name, gameNamed(name).options]));"""
    )
    assert offered == {
        game: {name: list(values) for name, values in kind.CHOICES.items()} for game, kind in GAMES.items()
    }
