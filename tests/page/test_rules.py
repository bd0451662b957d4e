"""The page's rules against Python's, move by move."""

import random

from pasyans import VARIANTS, Fate, Harp, IllegalMoveError
from pasyans.core.registry import GAMES
from tests.support.games import EVERY_MOVE, WINS, positions_of, wander, won_by_the_last_deal
from tests.support.node import run_js

_PLAY = """
import { brokenRule, columnsOf, FOUNDATIONS, legal, opening, play, status } from "./core/rules.js";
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
    offered = run_js('return (await load("./core/rules.js")).CHOICES;')
    assert offered == {
        game: {name: list(values) for name, values in kind.CHOICES.items()} for game, kind in GAMES.items()
    }


_CLICK = """
import { onClick } from "./core/intent.js";
import { opening } from "./core/rules.js";
const { deal, piles, pile, index } = data;
const empty = Object.fromEntries(Object.keys(opening(deal).piles).map((name) => [name, []]));
for (const [name, faces] of Object.entries(piles)) empty[name] = faces.split(" ").map((face) => ({ face, up: true }));
const { move, refusal } = onClick({ deal, piles: empty, redeals: 0 }, { pile, index });
return move ?? refusal;
"""


def test_a_click_finds_the_best_place():
    def click(rules, piles, pile="1", index=0):
        return run_js(_CLICK, {"deal": WINS[rules].to_json(), "piles": piles, "pile": pile, "index": index})

    def twos(*foundations):
        return {f"f{number}": f"A{'CDHS'[(number - 1) // 2]} 2{'CDHS'[(number - 1) // 2]}" for number in foundations}

    three = {"1": "3H", "2": "4S"}
    assert click(Harp(), {"1": "AH", "2": "2S"}) == "1-f"
    assert click(Harp(), {"1": "2H", "2": "3S", "f5": "AH"}) == "1-f"
    assert click(Harp(), three | twos(1, 2, 5, 6, 7, 8)) == "1-f"
    assert click(Harp(), three | twos(1, 2, 5, 6, 7)) == "1-2", "a black two is still out"
    assert click(Harp(), three | twos(1, 2, 5, 7, 8)) == "1-2", "its twin could not follow"
    assert click(Harp(), {"1": "3H"} | twos(5)) == "1-f"
    assert click(Harp(), {"1": "4C", "3": "3H", "5": "4S"}, pile="3") == "3-5"
    assert click(Harp(), {"1": "9H 8S", "2": "TS"}) == "error.group_needs_king"
    assert click(Harp(groups="any"), {"1": "9H 8S", "2": "TS"}) == "1-2x2"
    assert click(Harp(), {"1": "9H"}) == "note.nowhere"

    assert click(Fate(), {"1": "2C 8H", "3": "9S", "4": "9H"}, index=1) == "1-4"
    assert click(Fate(), {"1": "2C 8H", "3": "9S"}, index=1) == "1-3"
    assert click(Fate(), {"1": "2C 8H 7H"}, index=1) == "1-2x2"
    assert click(Fate(suits=1), {"1": "8S", "2": "9S", "3": "TS 9S"}) == "1-3"
    mixed = {"1": "8H 7S", "2": "9H"}
    assert click(Fate(), mixed) == "1-3", "it goes by way of an empty column"
    assert click(Fate(), mixed | dict.fromkeys("34567", "KC")) == "error.group_needs_one_suit"
