"""The page's shuffle, and its reading of numbers and options, against Python's."""

import random

from pasyans import VARIANTS, PasyansError, Record
from pasyans.core.registry import GAMES, parse_rules
from pasyans.core.shuffle import parse_number
from tests.support.node import run_js

EDGES = [1, 617, 31999, 32000, 2**31, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, 10**20 - 1]

_READ = """
import * as deal from "./core/deal.js";
import { problemOf } from "./core/refusal.js";
return data.cases.map((given) => {
  try {
    return deal[data.reader](...given);
  } catch (error) {
    return problemOf(error);
  }
});
"""


def outcome(read, *given):
    try:
        return read(*given)
    except PasyansError as error:
        return {"reason": error.reason, "cause": error.cause, "details": error.details}


def test_a_number_means_the_same_cards():
    chance = random.Random(1)
    records = [
        Record.deal(rules, number).to_json()
        for rules in VARIANTS
        for number in (*EDGES, *(chance.randrange(1, 10**digits) for digits in range(1, 21)))
    ]
    dealt = run_js(
        """import { dealOf } from "./core/deal.js";
        return data.map(({ game, rules, number }) => dealOf(game, rules, number));""",
        records,
    )
    assert dealt == [{key: record[key] for key in ("game", "rules", "number", "layout")} for record in records]


def test_a_random_number_is_one_that_python_could_choose():
    ends = run_js("""
        import { randomNumber } from "./core/deal.js";
        return [0, 1 - 2 ** -53].map((fraction) => { Math.random = () => fraction; return randomNumber(); });""")
    assert ends == ["100000", "999999999"]


def test_a_number_is_read_and_refused_as_python_does():
    chance = random.Random(2)
    starts = ["", "", "", "#", "№ ", "No. ", "Nº", "Deal ", "РАСКЛАДКА №", "\u200e", " ", "-", "ms", "#ms", "MS "]
    parts = ["0", "1", "17", "617", "617", "000", "9" * 10, ".", ",", "'", "’", "_", " ", "\xa0", "\u202f", "\xad"]
    texts = ["", "1.000", "1,000,000", "1.000,000", "1’000", "9" * 20, "1" + "0" * 20, "0" * 39 + "1", "0" * 40 + "1"]
    texts += ["ms31999", "ms32000", "ms0", "msms1"]
    texts += ["٦١٧", "6\ufe0f17", "617\n", "1e3", "я" * 50, "😀" * 50, "a\x00\x7f\u2028\U000e0001", '"\\']
    texts += [chance.choice(starts) + "".join(chance.choices(parts, k=chance.randint(1, 5))) for _ in range(3000)]
    wanted = [outcome(lambda text: str(parse_number(text)), text) for text in texts]
    assert run_js(_READ, {"reader": "readNumber", "cases": [[text] for text in texts]}) == wanted
    assert sum(isinstance(each, str) for each in wanted) > 300
    causes = {each["cause"] for each in wanted if isinstance(each, dict)}
    assert causes == {"bad_number", "ambiguous_number", "other_shuffle"}


def test_options_are_read_and_refused_as_python_does():
    chance = random.Random(3)
    names = ["Empty-Deal", "empty deal", "REDEALS", "redeal", "suit", "group", "colect", "deals", "x", "__proto__", ""]
    values = [0, 1, 2, 3, 4, 5, "2", "2.0", "02", True, False, "True", "any", "KING", "аnу", "auto", " manual", ""]
    cases = [(rules.game, rules.options) for rules in VARIANTS]
    for _ in range(3000):
        game = chance.choice(list(GAMES))
        known = [*GAMES[game].CHOICES] * 8 + ["suits", "groups", "constructor"]
        given = chance.choices(known + names, k=chance.randint(0, 2))
        cases.append((game, {name: chance.choice(values) for name in given}))
    cases.append(("fate", {"Suits": 1, "suits": 2}))
    wanted = [outcome(lambda *given: parse_rules(*given).options, *case) for case in cases]
    assert run_js(_READ, {"reader": "readRules", "cases": cases}) == wanted
    causes = {each.get("cause") for each in wanted}
    assert causes == {None, "unknown_option", "option_of_another_game", "option_value", "repeated_key"}
