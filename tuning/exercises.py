"""Picks a game's practice exercises from the coach's own games, and rewrites its exercises.json."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from pasyans import Position, Rules, deal
from pasyans.coach import follow
from pasyans.core.cards import Card
from pasyans.core.history import positions_along
from pasyans.core.notation import DRAW, HOME, REDEAL, WASTE, Move, parse_move
from pasyans.core.registry import GAMES, has_engine
from tuning.exercises_file import Exercise, exercises_file, write_exercises
from tuning.exercises_search import GOALS, face_down, shortest_solutions

LEVELS = {"easy": range(2, 3), "medium": range(3, 5), "hard": range(5, 13)}  # Moves in the shortest solution.
DEALS = range(10_001, 32_000)
# In positions. A suit is collected late in a game, when empty columns allow many more moves.
SEARCH_LIMITS = {"turn_up": 1500, "free_column": 1500, "collect_suit": 6000}
LONGEST_COACH_LINE = 20
MAX_CHANCE = 0.34  # What random moves solve more often has no wrong turn worth the name.
MIN_MOVES_APART = 12  # Between two exercises from one game.


class Candidate(NamedTuple):
    exercise: Exercise
    chance: float  # That as many random moves solve it.
    plies: range  # The coach's moves from its start to its goal.


def coach_moves(rules: Rules, number: int) -> list[str]:
    return [advice.move for advice, _ in follow(deal(rules, number)) if advice.move]


def candidates(rules: Rules, number: int, played: Sequence[str]) -> Iterator[Candidate]:
    """Goes back from each goal that the coach reached, as far as it saw no new card on the way."""
    positions, moves = positions_along(deal(rules, number), played), list(map(parse_move, played))
    for goal, count in GOALS.items():
        for last in (ply for ply in range(len(moves)) if count(positions[ply + 1]) > count(positions[ply])):
            for first in reversed(range(max(0, last + 1 - LONGEST_COACH_LINE), last)):
                start, line = positions[first], moves[first : last + 1]
                saw_new_card = DRAW in line or REDEAL in line or face_down(start) != face_down(positions[last])
                if saw_new_card or count(start) != count(positions[last]):
                    break
                if not (shortest := shortest_solutions(start, goal, SEARCH_LIMITS[goal])):
                    break
                if shortest.chance <= MAX_CHANCE and (solution := _nearest(start, shortest.lines, line)):
                    exercise = Exercise(goal, number, tuple(map(str, solution)), start)
                    yield Candidate(exercise, shortest.chance, range(first, last + 1))


def _nearest(start: Position, solutions: Iterable[Sequence[Move]], coach_line: Sequence[Move]) -> Sequence[Move] | None:
    """The solution most like the coach's line. It must end with the same card, and move none that the coach leaves."""
    coach_steps = _steps(start, coach_line)
    coach_cards, likeness = {card for card, _ in coach_steps}, {}
    for solution in solutions:
        steps = _steps(start, solution)
        if steps[-1][0] == coach_steps[-1][0] and all(card in coach_cards for card, _ in steps):
            likeness[solution] = sum(step in coach_steps for step in steps)
    return max(likeness, key=likeness.get, default=None)


def _steps(position: Position, line: Sequence[Move]) -> list[tuple[Card, tuple[Card, ...] | None]]:
    """The card that each move lifts, and the card that it lands on: none in an empty column, and None at home."""
    steps = []
    for move in line:
        pile = position.waste if move.source == WASTE else position.columns[move.source].up
        steps.append((pile[-move.size], None if move.target == HOME else position.columns[move.target].up[-1:]))
        position = position.rules.after(position, move)
    return steps


def effort(exercise: Exercise) -> float:
    """The solution's length, in which a move home counts as half, because it is easy to see."""
    return sum(0.5 if parse_move(move).target == HOME else 1 for move in exercise.solution)


def choose(found: Sequence[Candidate], per_level: int) -> dict[str, list[Exercise]]:
    """Each level easiest first. The hard one chooses first, because long solutions are scarce."""
    taken: dict[int, list[Candidate]] = defaultdict(list)

    def take(candidate: Candidate) -> bool:
        of_same_deal = taken[candidate.exercise.number]
        if any(_are_alike(candidate, other) for other in of_same_deal):
            return False
        of_same_deal.append(candidate)
        return True

    levels = {}
    for level, lengths in reversed(LEVELS.items()):
        by_goal = (filter(take, _in_turn(_of_kind(found, goal, size) for size in reversed(lengths))) for goal in GOALS)
        chosen = list(islice(_in_turn(by_goal), per_level))
        chosen.sort(key=lambda candidate: (effort(candidate.exercise), -candidate.chance))
        levels[level] = [candidate.exercise for candidate in chosen]
    return {level: levels[level] for level in LEVELS}


def _are_alike(one: Candidate, other: Candidate) -> bool:
    """Of two from one deal: whether they would share a level, or come from nearly the same position."""
    sizes = {len(one.exercise.solution), len(other.exercise.solution)}
    apart = max(one.plies.start - other.plies.stop, other.plies.start - one.plies.stop)
    return apart < MIN_MOVES_APART or any(sizes.issubset(lengths) for lengths in LEVELS.values())


def _of_kind(found: Sequence[Candidate], goal: str, size: int) -> list[Candidate]:
    """The best first: those with the fewest moves home, and the fewest other moves in the coach's line."""
    matching = (each for each in found if each.exercise.goal == goal and len(each.exercise.solution) == size)
    return sorted(matching, key=lambda candidate: len(candidate.plies) - 2 * effort(candidate.exercise))


def _in_turn(groups: Iterable[Iterable[Candidate]]) -> Iterator[Candidate]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def make_exercises(rules: Rules, count: int, deals: int, seed: int) -> dict[str, list[Exercise]]:
    numbers = list(DEALS)
    random.Random(seed).shuffle(numbers)
    found = [each for number in numbers[:deals] for each in candidates(rules, number, coach_moves(rules, number))]
    return choose(found, count // len(LEVELS))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.exercises", description=__doc__)
    parser.add_argument("game", choices=list(filter(has_engine, GAMES)))
    parser.add_argument("--count", type=int, default=300, help="at most so many exercises, a third at each level")
    parser.add_argument("--deals", type=int, default=400, help="how many games the coach plays")
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals")
    parser.add_argument("--out", type=Path, help="write to this file instead")
    given = parser.parse_args(arguments)
    if given.count < len(LEVELS) or given.deals < 1:
        parser.error(f"--count must be {len(LEVELS)} or more, and --deals 1 or more")
    levels = make_exercises(GAMES[given.game](), given.count, given.deals, given.seed)
    write_exercises(given.out or exercises_file(given.game), levels)
    for level, exercises in levels.items():
        goals = Counter(exercise.goal for exercise in exercises)
        print(f"{level}:", ", ".join(f"{goals[goal]} {goal}" for goal in GOALS))


if __name__ == "__main__":
    main()
