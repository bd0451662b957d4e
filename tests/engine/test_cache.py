"""The machine code on disk."""

import json
import shutil

import pytest

from pasyans import Fate, Harp, deal, solve
from pasyans.core.registry import GAMES
from pasyans.engine import native
from pasyans.engine.codes import PARTS
from tests.support.server import run

DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeros in the middle": lambda content: content[:4096] + bytes(4096) + content[8192:],
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A copy of the tests' own, with both games' searches."""
    for game in GAMES:
        native.load_part(game, "solver")
        shutil.copy(native.cache_file(game, "solver"), tmp_path)
    monkeypatch.setenv("PASYANS_CACHE", str(tmp_path))
    return tmp_path


@pytest.fixture
def compiles(cache, monkeypatch):
    """The games that are compiled from now on, in a process that has loaded none. Their code is that of the cache."""
    compiled, code = [], {game: native.read_checked(native.cache_file(game, "solver")) for game in GAMES}
    monkeypatch.setattr(native, "llvm_ir", lambda game, _: compiled.append(game) or game)
    monkeypatch.setattr(native, "object_code", lambda game, _: code[game])
    monkeypatch.setattr(native, "_loaded", {})
    monkeypatch.setattr(native, "_entry", native._entry.__wrapped__)
    return compiled


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_made_anew(compiles, damage):
    path = native.cache_file("harp", "solver")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert solve(deal(Harp(), 617)).verdict == solve(deal(Fate(), 1)).verdict == "winnable"
    assert (compiles, path.read_bytes()) == (["harp"], whole)


def test_a_cache_that_cannot_be_written_only_costs_time(cache, compiles, monkeypatch):
    (cache / "file").touch()
    monkeypatch.setenv("PASYANS_CACHE", str(cache / "file" / "folder"))
    assert (solve(deal(Harp(), 617)).verdict, compiles) == ("winnable", ["harp"])


def test_each_game_and_part_has_a_file_of_its_own():
    assert len({native.cache_file(game, part) for game in GAMES for part in PARTS}) == len(GAMES) * len(PARTS)


@pytest.mark.parametrize("games", [["harp", "fate"], ["fate", "harp"]])
def test_games_whose_functions_have_the_same_names_keep_their_own_code(cache, games):
    """With no Numba to be had, so both come from the disk."""
    (cache / "numba.py").write_text("raise ModuleNotFoundError(name='numba')")
    records = "".join(json.dumps({"game": game, "number": "1"}) + "\n" for game in games * 2)
    done = run("solve", "-", "--json", stdin=records, PASYANS_CACHE=str(cache), PYTHONPATH=str(cache))
    wanted = [list(solve(deal(GAMES[game](), 1)).moves) for game in games * 2]
    assert (done.stderr, [json.loads(line)["moves"] for line in done.stdout.splitlines()]) == ("", wanted)
