import json
import os
import subprocess
from pathlib import Path

import pytest

import pasyans
from pasyans import Fate, Harp, History, Record, deal
from pasyans.cli.arguments import rejoin_unquoted
from tests.support.games import WINS
from tests.support.server import ENGLISH, PASYANS, run


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_version_and_help():
    assert run("--version").stdout == run("deal", "--version").stdout == f"pasyans {pasyans.__version__}\n"
    commands = run("--help").stdout
    assert all(command in commands for command in ("play", "deal", "replay"))
    assert "Сколько раскладок" in run("deal", "--help", LANGUAGE="ru", COLUMNS="200").stdout


def test_deals_run_on_from_the_number():
    done = run("deal", "fate", 31999, "--count", 2, "--suits", 2, "--no-empty-deal", "--collect", "manual", "--json")
    rules = Fate(suits=2, empty_deal=False, collect="manual")
    assert lines(done) == [Record.deal(rules, number).to_json() for number in (31999, 32000)]


def test_deals_stop_at_the_last_number():
    done = run("deal", "harp", 10**20 - 1, "--count", 5, "--json")
    assert [line.get("error", {}).get("reason") for line in lines(done)] == [None, "bad_number"]
    assert done.returncode == 1


def test_a_random_deal_can_be_piped_to_replay():
    dealt = run("deal", "harp", "--json")
    assert lines(run("replay", "-", "--json", stdin=dealt.stdout)) == [deal(Harp(), lines(dealt)[0]["number"]).view()]


def test_replay_takes_a_game_and_a_number():
    assert lines(run("replay", "harp", 617, "--redeals", 0, "--json")) == [deal(Harp(redeals=0), 617).view()]


def test_a_record_that_fails_does_not_stop_the_rest(tmp_path):
    win = WINS[Fate()]
    file = tmp_path / "партии.json"
    file.write_text(json.dumps([{"game": "harp", "number": "617", "moves": ["d", "1-f"]}, win.to_json()]))
    done = run("replay", file, "--json")
    failed, won = lines(done)
    assert (failed["error"]["reason"], failed["error"]["move"]) == ("illegal_move", 2)
    assert (won, done.returncode, done.stderr) == (History.replay(win).position.view(), 1, "")

    for_people = run("replay", file)
    assert for_people.stderr.startswith("pasyans: Record 1. Move 2: A foundation starts with an ace")
    assert "You won!" in for_people.stdout


def test_people_get_a_table_in_colour_with_no_hidden_card():
    drawn = run("deal", "harp", 617, FORCE_COLOR="1", TERM="xterm-256color", NO_COLOR="").stdout
    assert "\x1b[38;5;160;107m 10♦ " in drawn
    assert "A♣" in drawn
    assert "K♠" not in drawn


def test_people_get_their_language_and_their_code_page():
    assert "Перст судьбы. Раскладка № 1" in run("deal", "fate", 1, LANGUAGE="", LC_ALL="ru_RU.UTF-8").stdout
    assert " KH " in run("deal", "fate", 1, PYTHONIOENCODING="ascii", LANGUAGE="ru").stdout


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_that_has_left_is_no_crash(flags):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = ENGLISH | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run([*PASYANS, "deal", "harp", *flags], stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_output_that_cannot_be_written_gets_one_line():
    with Path(os.devnull).open("rb") as read_only:
        done = subprocess.run([*PASYANS, "deal", "harp"], stdout=read_only, stderr=subprocess.PIPE, env=ENGLISH)
    assert (done.returncode, done.stderr) == (1, b"pasyans: The system refused: [Errno 9] Bad file descriptor\n")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("deal harp 0", 1, "not a deal number"),
        ("deal harp 1.5", 1, "not a deal number"),
        ("deal harp 12 345", 2, "if you mean 12345"),
        ("перст судьбы 12.345", 1, "write 12345"),
        ("deal hrap", 1, 'Did you mean "harp"?'),
        ("deal harp --suits 2", 1, "belongs to fate"),
        ("deal harp --redeals 7", 1, "3, 2, 1, 0"),
        ("deal harp --redeals many", 2, "--redeals"),
        ("deal harp --count 0", 2, "--count"),
        ("deal harp --cuont 2", 2, "--cuont"),
        ("deal", 2, "GAME"),
        ("replay missing.json", 1, "no file missing.json"),
        ("replay .", 1, "Cannot read ."),
        ("replay -", 1, "holds no game"),
        ("replay README.md LICENSE", 2, "one file at a time"),
        ("replay harp", 2, "needs a deal number"),
        ("replay - --redeals 1", 2, "its own rules"),
        ("play fate x", 1, "not a deal number"),
        ("play --redeals 1", 2, "need a game"),
        ("play --port 70000", 2, "--port"),
        ("shuffle", 2, "shuffle"),
    ],
)
def test_bad_input_gets_one_line(arguments, status, words):
    done = run(*arguments.split())
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (status, "")
    assert words in line


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("перст судьбы", ["перст судьбы"]),
        ("replay Finger of Fate 1 --json", ["replay", "Finger of Fate", "1", "--json"]),
        ("deal Арфа № 12 345 --count 2", ["deal", "Арфа", "№ 12 345", "--count", "2"]),
        ("deal harp 12 --count 345", ["deal", "harp", "12", "--count", "345"]),
        ("replay - harp", ["replay", "-", "harp"]),
    ],
)
def test_names_and_numbers_need_no_quotes(typed, meant):
    assert rejoin_unquoted(typed.split()) == meant


def test_commands_take_what_people_type(tmp_path):
    dealt = run("deal", "Арфа", "#12 345", "--groups", "ANY", "--json")
    assert lines(dealt) == [Record.deal(Harp(groups="any"), 12345).to_json()]
    assert lines(run("replay", "Finger", "of", "Fate", "№", 1, "--json")) == [deal(Fate(), 1).view()]
    file = tmp_path / "партия.txt"
    file.write_bytes('{"Game": "Арфа", "Number": "№ 617", "Moves": "2 – F"}\r\n\r\n'.encode("cp1251"))
    assert lines(run("replay", file, "--json")) == [deal(Harp(), 617).play("2-f").view()]


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="No endless file here")
def test_an_endless_file_is_refused():
    (line,) = lines(run("replay", "/dev/zero", "--json"))
    assert (line["error"]["reason"], line["error"]["details"]) == ("too_large", {"megabytes": 200})


def test_text_from_outside_cannot_drive_the_terminal():
    hostile = "\x1b[2J\x9b\u202e[red]x"
    records = [{"game": hostile}, {hostile: 1}, {"game": "harp", "number": 1, "moves": [hostile]}]
    for done, count in ((run("replay", "-", stdin=json.dumps(records)), 3), (run("replay", hostile), 1)):
        assert [line.isprintable() and "[red]x" in line for line in done.stderr.splitlines()] == [True] * count
        assert r"\x9b\u202e[red]x" in done.stderr
