"""Practice and the accuracy's trend: what is offered, when, and which games count."""

import json
from datetime import datetime

import pytest

from pasyans import Fate
from pasyans.core.registry import folder_of
from tests.support.node import run_js
from tests.support.past import HOUR, document, line, milliseconds

NOON = milliseconds(datetime(2026, 3, 1, 12))
MOVES = " ".join("d" * 30)  # A summary replays none of them.

_PLAYED = """
import { resultsOf } from "./history/results.js";
import { summaryOf } from "./history/summary.js";
const played = resultsOf(data.map(summaryOf));
"""


def lost(number, hours=0, **facts):
    return document(Fate(), number, line(NOON + hours * HOUR, MOVES, dead_end=30), **facts)


@pytest.mark.parametrize("game", ["harp", "fate"])
def test_every_exercise_is_read_whole_and_its_last_move_reaches_the_goal(game):
    levels = json.loads((folder_of(game) / "exercises" / "exercises.json").read_bytes())
    rows = [row for level in levels.values() for row in level]
    source = """
    import { brokenRule, play } from "./core/rules.js";
    import { isReached, readExercise } from "./practice/exercises.js";
    return data.rows.map((row) => {
      const exercise = readExercise(data.game, row);
      let position = exercise.start;
      const ids = new Set(Object.values(position.piles).flatMap((pile) => pile.map(({ id }) => id)));
      const steps = exercise.solution.map((move) =>
        brokenRule(position, move) ?? isReached(exercise, (position = play(position, move))));
      return [ids.size, steps.slice(0, -1).filter(Boolean), steps.at(-1)];
    });
    """
    assert run_js(source, {"game": game, "rows": rows}) == [[{"harp": 104, "fate": 52}[game], [], True]] * len(rows)


def test_a_level_comes_round_to_what_was_passed_and_keeps_its_progress_when_the_file_changes():
    source = """
    import { Level } from "./practice/exercises.js";
    const level = new Level("fate", "easy", ["a", "b", "c"]);
    const offered = [true, false, true].map((isSolved) => (level.pass(level.next, isSolved), level.next));
    const remade = new Level("fate", "easy", ["c", "new", "b"]);
    return [offered, remade.next, remade.solvedCount];
    """
    assert run_js(source) == [[1, 2, 1], 2, 1]


def test_only_the_players_own_finished_play_has_an_accuracy():
    before, after = NOON - 1, NOON + 9 * HOUR
    retried = lost(7)
    retried["lines"].append(line(NOON + HOUR, " ".join("r" * 40)))
    documents = [
        lost(1),
        lost(2, help={"hint": before}),
        lost(3, help={"solver": after}),
        lost(4, help={"solver": before}),
        lost(5, help={"autoplay": before}),
        lost(6, origin="import"),
        retried,
        document(Fate(), 8, line(NOON, "d d", dead_end=2)),
        document(Fate(), 9, line(NOON, MOVES)),
        document(Fate(), 10, line(after, MOVES)),
    ]
    source = """
    import { ownLine } from "./history/accuracy.js";
    return Object.fromEntries(played.filter(ownLine).map((game) => [game.number, ownLine(game).line.move_count]));
    """
    assert run_js(_PLAYED + source, documents) == dict.fromkeys(["1", "2", "3", "7", "9"], 30)


def test_the_trend_needs_a_few_games_and_is_not_flattered_by_hints():
    histories = [[60, 80], [60, 60, 60, 70, 70, 70], [70, 70, 70, 60, 60, 60], [70, 70, 70, 72, 72, 72]]
    games = [[{"accuracy": accuracy, "hinted": False} for accuracy in history] for history in histories]
    games.append(games[-1] + [{"accuracy": 100, "hinted": True}] * 3)
    source = """
    import { trendOf } from "./history/accuracy.js";
    return data.map(trendOf).map(({ direction, now }) => [direction, now]);
    """
    assert run_js(source, games) == [["too_few", 70], ["rising", 70], ["falling", 60], ["steady", 72], ["steady", 72]]


def test_a_missed_mistake_is_back_the_next_day_and_a_solved_one_later_and_then_never():
    source = """
    import { mock } from "node:test";
    import { writeNotes } from "./history/game-notes.js";
    import { dueMistakes, linesToPractise, recordTry } from "./practice/schedule.js";
    const lines = linesToPractise(played);
    const [{ document, line }] = lines;
    // No engine has told its version here.
    writeNotes(document.id, "analyses", { [`undefined ${line.order} 30`]: { mistakes: [5] } });
    mock.timers.enable({ apis: ["Date"], now: line.at });
    const days = [];
    for (let day = 0; day < 100; day++, mock.timers.tick(24 * 60 * 60 * 1000)) {
      for (const mistake of dueMistakes(lines)) recordTry(mistake, days.push(day) !== 2);
    }
    return days;
    """
    assert run_js(_PLAYED + source, [lost(1)]) == [0, 4, 5, 9, 23]


def test_no_mistake_is_taken_from_a_deal_that_is_being_played():
    documents = [lost(1), lost(2), lost(3), document(Fate(), 2, line(NOON + HOUR), origin="restart")]
    source = """
    import { linesToPractise } from "./practice/schedule.js";
    return linesToPractise(played, "fate/3").map(({ document }) => document.number);
    """
    assert run_js(_PLAYED + source, documents) == ["1"]
