"""Links and messages: what they name, whatever is stuck to them."""

from pasyans import VARIANTS, Fate, Harp, History, PasyansError, Record
from tests.support.games import WINS
from tests.support.node import run_js

_OPEN = """
import { problemOf } from "./app/refusal.js";
import { dealOf, readNumber, readRules } from "./game/deal.js";
import { readLink } from "./share/links.js";
import { readMoves } from "./share/moves.js";
return data.map((text) => {
  const { place, wish, moves = "" } = readLink(text);
  if (place !== "deal") return place;
  try {
    const deal = dealOf(wish.game, readRules(wish.game, wish.rules), readNumber(wish.number ?? ""));
    return [deal.game, deal.number, deal.rules, readMoves(deal, moves)];
  } catch (error) {
    const { cause, move } = problemOf(error);
    return move ? `${cause} ${move}` : cause;
  }
});
"""

DEALS = {
    "harp/617": ["harp", "617", Harp().options, []],
    "fate/5?suits=1": ["fate", "5", Fate(suits=1).options, []],
    "fate/5?empty_deal=false&collect=manual": ["fate", "5", Fate(empty_deal=False, collect="manual").options, []],
    "harp/617?redeals=0&moves=2-f,d,d": ["harp", "617", Harp(redeals=0).options, ["2-f", "d", "d"]],
}
MARKS = [*".,;:!?)]}>\"'»”’…*_~/&#", ").", "?!", "...", "%29", "%22.", "%C2%BB", "%20", "\u200b", "🙂", "&amp;"]
ADDED = ["si=Ab1-x", "utm_source=mail&utm_id=1", "fbclid=IwAR", "s=1&t=x", "igsh=MTZ==", "amp=1", "new_tracker=x7", "z"]


def opened(links):
    return dict(zip(links, run_js(_OPEN, list(links)), strict=True))


def test_a_link_opens_its_deal_whatever_is_stuck_to_it():
    ends = ["", *MARKS, *(f"{mark}{added}{end}" for mark in "&?" for added in ADDED for end in ("", ")."))]
    ends += [").&si=x", "&lang=ru."]
    wanted = {start + link + end: deal for link, deal in DEALS.items() for start in ("#", "/", "#/") for end in ends}
    wanted |= {
        "#Harp/617.Try": DEALS["harp/617"],
        "/%23harp/617": DEALS["harp/617"],
        "#fate/5?suits=1).%D0%90": DEALS["fate/5?suits=1"],
        "#fate/5?si=x&amp;suits=1": DEALS["fate/5?suits=1"],
        "#harp%2F617%3Fredeals%3D0%26moves%3D2-F%2Cd+d": DEALS["harp/617?redeals=0&moves=2-f,d,d"],
    }
    assert opened(wanted) == wanted


def test_a_mistake_in_a_link_is_named():
    wanted = {
        "#fate/5?suits=3": "option_value",
        "#fate/5?suits=3).": "option_value",
        "#fate/5?suits=": "option_value",
        "#fate/5?suits": "option_value",
        "#fate/5?suits=1.5": "option_value",
        "#fate/5?suits=1;collect=manual": "option_value",
        "#fate/5?suits=1.collect=manual": "option_value",
        "#fate/5?siuts=1": "unknown_option",
        "#fate/5?suit=one&si=x": "unknown_option",
        "#fate/5?масти=1": "unknown_option",
        "#harp/617?move=d": "unknown_option",
        "#harp/617?suits=1": "option_of_another_game",
        "#harp/617.5": "bad_number",
        "#harp/-617": "bad_number",
        "#harp/617a": "bad_number",
        "#harp/%ff1": "bad_number",
        "#harp/617?moves=d,1-f": "foundation_order 2",
        "#harp/617?moves=d,d,2-": "unreadable_move 3",
        "#harp/617?moves=d.d": "unreadable_move 1",
        "#harp/617?moves=" + "d," * 20_001: "too_many_moves",
        "#spider/1": "nowhere",
        "#harp/6/17": "nowhere",
        "#_=_": "start",
    }
    assert opened(wanted) == wanted


def test_moves_are_taken_and_refused_as_python_does():
    moves = ["d", "r", "x", "f-1", "1-2x1", *(f"{a}-{b}{c}" for a in "w1579" for b in "f1389" for c in ("", "x2"))]
    wanted = {}
    for record in (WINS[Harp()], WINS[Fate()]):
        for made in (record.moves[:0], record.moves[:40], record.moves):
            for line in ([*made, move] for move in moves):
                link = f"#{record.rules.game}/{record.number}?moves={','.join(line)}"
                try:
                    History.replay(Record(record.rules, record.number, record.layout, tuple(line)))
                    wanted[link] = [record.rules.game, str(record.number), record.rules.options, line]
                except PasyansError as error:
                    wanted[link] = f"{error.cause} {len(line)}"
    assert opened(wanted) == wanted


def test_a_written_link_is_read_back_and_ends_in_no_mark():
    deals = [[rules.game, "617", rules.options, moves] for rules in VARIANTS for moves in ([], ["d", "d"])]
    links = run_js(
        """import { fragmentOf } from "./share/links.js";
        return data.map(([game, number, rules, moves]) => fragmentOf({ game, number, rules }, { moves }));""",
        deals,
    )
    assert run_js(_OPEN, links) == deals
    assert "#harp/617" in links
    assert all(link[-1].isalnum() for link in links)
