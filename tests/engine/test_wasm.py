"""The page's builds of the engine, held to the native one."""

import json
from dataclasses import asdict, replace
from functools import cache
from itertools import count

import pytest

from bench.players import careless_game
from pasyans import VARIANTS, Fate, History, Record, analyse, hint, solve
from pasyans.core.registry import GAMES
from pasyans.engine.build import engine_folder, source_hash
from pasyans.engine.wasm import BUILDS
from tests.support.games import WINS, wander
from tests.support.node import run_js
from tests.support.spoilt import HOPELESS, SPOILERS, UNDECIDED, ask, spoilt

every_build = pytest.mark.parametrize(("game", "build"), [(game, build) for game in GAMES for build in BUILDS])

AMPLE = 600  # Seconds, so that no answer depends on the machine.
STATES = 25_000  # Enough for Harp to restart twice, and for the transposition table to grow.

_LOAD = """
import { readFile } from "node:fs/promises";
import { Engine, hasSimd } from "./engine/binding.js";
import { dealOf } from "./core/deal.js";
import { opening, play } from "./core/rules.js";
const read = async (name) => new Uint8Array(await readFile(`../games/${data.game}/engine/${name}`)).buffer;
const openingOf = ({ game, rules, number }) => opening(dealOf(game, rules, number));
const positionOf = (record) => record.moves.reduce(play, openingOf(record));
"""


def in_the_page(game, source, **data):
    return run_js(_LOAD + source, {"game": game, **data})


def as_json(value):
    return json.loads(json.dumps(value))


def hint_as_json(advice):
    sentences = {name: [clause._asdict() for clause in getattr(advice, name)] for name in ("sentence", "warning")}
    return as_json(asdict(advice) | sentences)


@cache
def seeded_records(game):
    """Of every variant: random games, some of them dead, and positions along a win."""
    variants = [rules for rules in VARIANTS if rules.game == game]
    wandered = [
        wander(rules, 6 * place + seed, 12 * seed).record for place, rules in enumerate(variants) for seed in range(6)
    ]
    ends = [
        replace(WINS[rules], moves=WINS[rules].moves[:end]) for rules in variants for end in (20, -30, -9, -1, None)
    ]
    # From the first redeal, Harp's hints make trials.
    wins = (WINS[rules] for rules in variants)
    midway = [replace(win, moves=win.moves[: win.moves.index("r")]) for win in wins if "r" in win.moves]
    return wandered + midway + ends


@cache
def native_answers(game):
    answers = []
    for record in seeded_records(game):
        position = History.replay(record).position
        advice, solution = hint(position), solve(position, states=STATES)
        answers.append(hint_as_json(advice))
        answers.append({"verdict": solution.verdict, "moves": list(solution.moves), "states": solution.states})
    return answers


@every_build
def test_the_build_is_of_the_present_source(game, build):
    built = (engine_folder(game) / f"{build}.wasm").read_bytes()
    is_fresh = source_hash(game).encode() in built
    assert is_fresh, "The engine's source has changed: run `make wasm`."


@every_build
def test_hints_and_searches_are_the_native_ones(game, build):
    source = """
        const engine = await Engine.load(read, data.simd);
        const answers = [];
        for (const position of data.records.map(positionOf)) {
          answers.push(await engine.hint(position), await engine.solve(position, { states: data.states }));
        }
        return answers;
    """
    records, wanted = [record.to_json() for record in seeded_records(game)], native_answers(game)
    assert {answer.get("verdict") for answer in wanted} == {None, "winnable", "unwinnable", "unknown"}
    assert len({answer.get("reason") for answer in wanted}) > 8
    assert in_the_page(game, source, simd=build == "simd", records=records, states=STATES) == wanted


@every_build
def test_analyses_are_the_native_ones(game, build):
    source = """
        const engine = await Engine.load(read, data.simd);
        const { mistakes, ...rest } = await engine.analyse(openingOf(data.record), data.record.moves);
        const rows = mistakes.map(({ number, found }) => [number, found.cost, found.reason, found.hint]);
        return { ...rest, mistakes: rows };
    """
    records = (careless_game(GAMES[game](), number) for number in count(1))
    record, found = next((each, found) for each in records if (found := analyse(each)).mistakes and found.habit)
    mistakes = [[each.move, each.cost, each.reason, hint_as_json(each.assessment.hint)] for each in found.mistakes]
    wanted = as_json(asdict(replace(found, mistakes=()))) | {"mistakes": mistakes}
    assert in_the_page(game, source, simd=build == "simd", record=record.to_json()) == wanted


def native_proof(record):
    found = ask("last-winnable", record, seconds=AMPLE).to_json()
    return {key: found[key] for key in ("winnable_through", "lost_from", "line")}


def test_what_was_proved_is_not_searched_for_again():
    source = """
        const engine = await Engine.load(read);
        engine.solve = () => Promise.reject(new Error("It searched."));
        return engine.review("last-winnable", openingOf(data.record), data.record.moves, { seconds: 600, ...data });
    """
    record, _ = spoilt(Fate(suits=1))
    known = native_proof(record)
    assert in_the_page("fate", source, record=record.to_json(), known=known) == known


@every_build
def test_reviews_are_the_native_ones(game, build):
    source = """
        const answers = [];
        for (const record of data.records) {
          const engine = await Engine.load(read, data.simd);
          const game = [openingOf(record), record.moves, { seconds: data.seconds }];
          answers.push(await (data.question ? engine.review(data.question, ...game) : engine.verdict(...game)));
        }
        return answers;
    """
    games = [*(spoilt(rules)[0] for rules in list(SPOILERS)[::3]), HOPELESS, *seeded_records(game)[-2:]]
    records = [record for record in games if record.rules.game == game]
    given = {"simd": build == "simd", "records": [record.to_json() for record in records], "seconds": AMPLE}
    assert in_the_page(game, source, question="last-winnable", **given) == list(map(native_proof, records))
    solutions = [solve(History.replay(record).position, seconds=AMPLE) for record in records]
    wanted = [{"verdict": solution.verdict, "moves": list(solution.moves)} for solution in solutions]
    assert in_the_page(game, source, **given) == wanted


@pytest.mark.parametrize("game", GAMES)
def test_only_one_build_needs_simd(game):
    source = """
        const texts = await Promise.all(["simd", "plain"].map((name) => read(`${name}.wasm`)));
        return [hasSimd(), ...texts.map((file) => new TextDecoder().decode(file).includes("simd128"))];
    """
    assert in_the_page(game, source) == [True, True, False]


def test_a_cancelled_question_leaves_the_engine_fit_for_the_next():
    source = """
        const engine = await Engine.load(read);
        let pauses = 0;
        const between = () => {
          if (++pauses === 20) throw new Error("cancelled");
        };
        const limits = { seconds: 600, between };
        const stopped = await engine.review("last-winnable", openingOf(data.hard), [], limits).catch(String);
        const next = await engine.review("last-winnable", openingOf(data.next), data.next.moves, { seconds: 600 });
        return [stopped, next];
    """
    record, _ = spoilt(UNDECIDED.rules)
    wanted = ["Error: cancelled", native_proof(record)]
    assert in_the_page("harp", source, hard=UNDECIDED.to_json(), next=record.to_json()) == wanted


def test_weights_that_come_wrong_are_refused_and_asked_for_again():
    source = """
        const whole = await read("coach.bin");
        const page = new TextEncoder().encode("<!doctype html>").buffer;
        const files = [page, new ArrayBuffer(0), whole.slice(0, -9), whole];
        const engine = await Engine.load(async (name) => (name === "coach.bin" ? files.shift() : read(name)));
        const answers = [];
        const ask = () => engine.hint(positionOf(data.record));
        while (files.length) answers.push(await ask().then(({ move }) => move, () => null));
        return answers;
    """
    record = Record.deal(Fate(), 1)
    assert in_the_page("fate", source, record=record.to_json()) == [None, None, None, hint(record.opening).move]


def test_a_phone_that_refuses_the_larger_memory_still_gets_a_verdict():
    source = """
        const { grow } = WebAssembly.Memory.prototype;
        WebAssembly.Memory.prototype.grow = function (pages) {
          return grow.call(this, pages > 1000 ? 65_536 : pages);
        };
        const engine = await Engine.load(read);
        return (await engine.verdict(openingOf(data.record), [], { seconds: 600 })).moves;
    """
    record = Record.deal(Fate(), 1)
    assert in_the_page("fate", source, record=record.to_json()) == list(solve(record.opening).moves)
