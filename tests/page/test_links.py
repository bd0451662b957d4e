"""Links and messages: what they name, whatever is stuck to them."""

from pasyans import VARIANTS, Fate, Harp, History, PasyansError, Record
from pasyans.texts import LANGUAGES, catalogue
from tests.support.games import WINS
from tests.support.node import run_js

_OPEN = """
import { problemOf } from "./core/refusal.js";
import { dealOf, readNumber, readRules } from "./core/deal.js";
import { readLink, readMoves } from "./links/parse.js";
return data.map((text) => {
  const { kind, dealRequest: asked, moves = "" } = readLink(text);
  if (kind !== "deal") return kind;
  try {
    const deal = dealOf(asked.game, readRules(asked.game, asked.rules), readNumber(asked.number ?? ""));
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
        "#harp/617,попробуй": DEALS["harp/617"],
        "#fate/5?suits=1;try&igsh=1&mode=x": DEALS["fate/5?suits=1"],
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
        """import { fragmentOf } from "./links/parse.js";
        return data.map(([game, number, rules, moves]) => fragmentOf({ game, number, rules }, { moves }));""",
        deals,
    )
    assert run_js(_OPEN, links) == deals
    assert "#harp/617" in links
    assert all(link[-1].isalnum() for link in links)


def test_the_number_box_finds_a_deal_in_any_message():
    harp, fate = ["harp", "617", {}, None], ["fate", "5", {"suits": 1}, None]
    wanted = {
        "https://example.org/harp/617": harp,
        "http://127.0.0.1:8765/harp/617.": harp,
        "#harp/617": harp,
        "harp/617": harp,
        "Look: «https://me.example/harp/2/#fate/5?suits=1», 3 tries!": fate,
        "[a deal](https://me.example/fate/5?suits=1&si=x) or two": fate,
        "https://l.example/?u=https%3A%2F%2Fme.example%2F%23fate%2F5%3Fsuits%3D1&h=AT0": fate,
        "Pasyans · Harp · Deal 9 Won: 200 moves. https://me.example/#harp/617": harp,
        "me.example/#harp/617?moves=2-f,d.": ["harp", "617", {}, "2-f,d"],
        "Арфа №617": harp,
        "Finger of Fate, 1 suit, deal 5": fate,
        "Перст судьбы, 1 масть, раскладка 5": fate,
        "Finger of Fate 5, suits: 1": fate,
        "Finger of Fate 5 1 suit": fate,
        "Harp, 2 tries, deal 617": harp,
        "Harp, 1 redeal, deal 617": ["harp", "617", {"redeals": 1}, None],
        "Арфа 617 2 пересдачи": ["harp", "617", {"redeals": 2}, None],
        "[12:30] Anna: Finger of Fate, deal 5, one suit": fate,
        "Pasyans · Harp · Deal of the day, 8 March · Deal 617": harp,
        "Pasyans · Harp · Deal 617 Rules: groups from a king, one re": "rules_unreadable",
        "https://me.example/games/0123456789abcdef0123": "link_without_deal",
        "https://me.example/harp/": "link_without_deal",
        "https://me.example/join#secret": "link_without_deal",
    } | dict.fromkeys(["", "617", "Deal 617", "#ms617", "Harp", "abc"])
    found = run_js(
        """import { readPasted } from "./links/pasted.js";
        const fields = ({ dealRequest: { game, number, rules }, moves }) => [game, number, rules, moves];
        const told = (found) => found && fields(found);
        const read = (text) => readPasted(text, async () => data.catalogues).then(told, (error) => error.problem.cause);
        return Promise.all(data.texts.map(read));""",
        {"texts": list(wanted), "catalogues": [catalogue(language) for language in LANGUAGES]},
    )
    assert dict(zip(wanted, found, strict=True)) == wanted


def test_an_address_on_this_machine_or_a_home_network_is_of_no_use_to_a_friend():
    private = "localhost a.localhost 127.0.0.1 [::1] 0.0.0.0 10.0.0.2 172.16.0.1 172.31.9.9 192.168.1.5 169.254.1.1"
    private += " 100.64.0.1 [fd00::1] [fe80::1] desk desk.local desk.local. nas.lan pi.home.arpa pc.fritz.box"
    public = "me.github.io local.example.org 10.example.org пасьянс.рф 172.32.0.1 100.128.0.1 203.0.113.5 [2001:db8::1]"
    source = 'import { isPublicHost } from "./links/reachable.js";\nreturn data.filter(isPublicHost);'
    assert run_js(source, f"{private} {public}".split()) == public.split()
