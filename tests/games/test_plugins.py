"""Games from outside the package: the example, and plug-ins that are broken, clash or are removed."""

import json
import sys

import pytest

from pasyans import Fate
from tests.support.plugins import add_entry_points, install_example
from tests.support.server import PASYANS, Server, run

SOURCE = """
from dataclasses import dataclass
from pasyans import Harp, register

@register
@dataclass(frozen=True, kw_only=True)
class Lyre(Harp):
    strings: int = 7
    game = "{game}"
    CHOICES = Harp.CHOICES | {{"strings": (7, 5)}}
"""
TEXTS = {"name": "Lyre", "help.strings": "how many strings.", "option.strings.5.short": "five strings"}


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("example"))


def python(program, environment):
    """What it passes to `answer`."""
    prelude = "import json\ndef answer(*values): print(json.dumps(values))\n"
    done = run("-c", prelude + program, command=(sys.executable,), **environment)
    assert done.stderr == ""
    return json.loads(done.stdout)


def install_lyre(folder, source, texts):
    (folder / "lyre" / "texts").mkdir(parents=True)
    (folder / "lyre" / "__init__.py").write_text(source)
    for language in ("en", "ru") if texts else ():
        (folder / "lyre" / "texts" / f"{language}.json").write_text(json.dumps(texts))
    return add_entry_points(folder, "lyre", {"lyre": "lyre"})


@pytest.mark.parametrize("first", ["pasyans", "spiderette"])
def test_the_example_is_a_game_whichever_is_imported_first(example, first):
    program = f"""
import {first}, pasyans
record = pasyans.Record.from_json({{"game": "паучок", "rules": {{"suits": 2}}, "number": 1, "moves": "d d d d"}})
answer(record.rules.game, record.layout, pasyans.History.replay(record).position.stock, len(pasyans.VARIANTS))
"""
    game, (columns, stock), left, variants = python(program, example)
    assert (game, list(map(len, columns)), left, variants) == ("spiderette", [1, 2, 3, 4, 5, 6, 7], [], 20)
    assert tuple(card for pile in [*columns, stock] for card in pile) == Fate(suits=2).shuffled_deck(1)


def test_the_example_inherits_texts_and_overrides_a_few(example):
    program = "from pasyans.texts import catalogue\nanswer(catalogue('en'), catalogue('ru'))"
    english, russian = python(program, example)
    assert (english["game.spiderette"], russian["game.spiderette"]) == ("Spiderette", "Паучок")
    assert russian["game.spiderette.option.suits"] == russian["game.fate.option.suits"]
    assert "four deals" in english["game.spiderette.error.no_deals_left"]
    assert "five deals" in english["game.fate.error.no_deals_left"]
    assert english["statistics.afresh.note"].startswith("For all games.")


def test_the_library_refuses_the_parts_that_the_example_lacks(example):
    program = """
import pasyans
from pasyans.coach.review import review
from pasyans.deal_lists import daily_numbers, lists_for_page, winnable
from spiderette import Spiderette

def refusal(call, argument):
    try:
        call(argument)
    except pasyans.PasyansError as error:
        return error.cause, "spiderette" in error.message("en"), "У пасьянса spiderette" in error.message("ru")

record = pasyans.Record.deal(Spiderette(), 1)
answer(
    [refusal(pasyans.solve, record.opening), refusal(pasyans.hint, record.opening), refusal(review, record)],
    [refusal(winnable, record.rules), refusal(daily_numbers, record.rules)],
    "spiderette" in lists_for_page().decode(),
)
"""
    assert python(program, example) == [[["no_engine", True, True]] * 3, [["no_deal_lists", True, True]] * 2, False]


def test_the_commands_offer_the_example(example):
    usage = run("deal", "--help", COLUMNS="200", **example).stdout
    assert "harp, fate or spiderette." in usage
    assert "Finger of Fate and Spiderette: how many suits." in usage
    table = run("deal", "Паучок", 1, "--suits", 1, LANGUAGE="ru", **example).stdout
    assert table.startswith("Паучок. Раскладка № 1\nодна масть")
    refused = run("replay", "-", stdin='{"game": "spiderette", "number": 1, "moves": "r"}', **example)
    assert refused.stderr == "pasyans: Move 1: Spiderette has no redeal.\n"


@pytest.mark.parametrize(
    ("command", "lacks"),
    [
        ("solve spiderette 1", "solver"),
        ("hint spiderette 1", "solver"),
        ("review spiderette 1", "solver"),
        ("survey spiderette --deals 1-2 --out {out}", "solver"),
        ("deal spiderette 1 --winnable", "solver"),
        ("deal spiderette --winnable", "lists"),
        ("deal spiderette --daily today", "lists"),
    ],
)
def test_a_command_says_which_part_the_example_lacks(example, tmp_path, command, lacks):
    done = run(*(word.format(out=tmp_path / "out") for word in command.split()), **example)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert done.stderr.startswith(f"pasyans: The game spiderette has no {lacks}")


def test_each_record_without_a_solver_gets_its_own_error(example):
    done = run("hint", "-", "--json", stdin='{"game": "spiderette", "number": 1}\n' * 2, **example)
    assert [json.loads(line)["error"]["reason"] for line in done.stdout.splitlines()] == ["no_solver"] * 2


def test_an_option_of_a_plugin_becomes_a_flag(tmp_path):
    lyre = install_lyre(tmp_path, SOURCE.format(game="lyre"), TEXTS)
    table = run("deal", "lyre", 1, "--strings", 5, "--redeals", 1, **lyre).stdout
    assert table.startswith("Lyre. Deal 1\ngroups from a king, one redeal, five strings\n")
    assert "Redeals left: 1" in table
    added = python("from pasyans.texts import text\nanswer(text('en', 'keys.draw'))", lyre)[0]
    assert added.count("Held down") == 1


@pytest.mark.parametrize("option", ["count", "json"])
def test_an_option_named_like_a_command_s_flag_gets_another_flag(tmp_path, option):
    texts = {key.replace("strings", option): text for key, text in TEXTS.items()}
    lyre = install_lyre(tmp_path, SOURCE.format(game="lyre").replace("strings", option), texts)
    done = run("deal", "lyre", 1, f"--rule-{option}", 5, "--count", 2, "--json", **lyre)
    assert ([json.loads(line)["rules"][option] for line in done.stdout.splitlines()], done.stderr) == ([5, 5], "")


@pytest.mark.parametrize(
    ("source", "texts", "cause"),
    [
        ("import no_such_module", TEXTS, "No module named 'no_such_module'"),
        (SOURCE.format(game="fate"), TEXTS, "'fate' is taken by the game fate"),
        (SOURCE.format(game="lyre"), {"help.strings": "?"}, "'harp' is taken by the game harp"),
        (SOURCE.format(game="My Lyre"), TEXTS, "unlike 'My Lyre'"),
        (SOURCE.format(game="lyre"), {"name": "Lyre"}, "texts/en.json lacks help.strings"),
        (SOURCE.format(game="lyre"), None, "en.json"),
        ("import pasyans\n@pasyans.register\nclass Lyre(pasyans.Rules): game = 'lyre'", TEXTS, "Lyre lacks after"),
    ],
    ids=["import", "name", "title", "spelling", "text", "file", "method"],
)
def test_a_bad_plugin_is_named_and_left_out(tmp_path, source, texts, cause):
    done = run("deal", "lyre", 1, **install_lyre(tmp_path, source, texts))
    warning, *_, error = done.stderr.splitlines()
    assert "The game plug-in lyre (lyre) is left out." in warning
    assert cause in warning
    assert error.startswith('pasyans: "lyre" is not one of the games (harp, fate).')


def test_stored_games_outlive_the_removal_of_their_plugin(example, tmp_path):
    with Server(tmp_path / "data", "--no-browser", command=PASYANS, **example) as server:
        game = server.post("/api/games", game="spiderette", number=1, moves=["d"])
        documents = server.documents()
    with Server(tmp_path / "data", "--no-browser") as server:
        assert server.http.get("/").is_success
        assert server.documents() == documents
        refusal = server.http.get(f"/api/games/{game['id']}").json()["error"]
        assert refusal["cause"] == "unknown_game"
        export = server.http.get("/api/page/account/export").raise_for_status().text
        *_, line, last = export.splitlines()
        assert json.loads(last)["end"]["games"] == 1
    with Server(tmp_path / "data", "--no-browser", **example) as server:
        assert server.get(f"/api/games/{game['id']}") == game
    program = f"from pasyans.formats.export import parse_export_line\nanswer(*parse_export_line(json.loads({line!r})))"
    assert python(program, example) == [*documents, None]
