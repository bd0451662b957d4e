"""Games that were lost at a known move, or by a careless player."""

import random
from dataclasses import replace

from pasyans import Fate, Harp, History, Record, analyse, hint
from pasyans.coach.review import run_searches, solver_account
from pasyans.engine.binding import board_of, code_of, new_engine
from pasyans.engine.codes import QUESTIONS
from tests.support.games import WINS, positions_of

# After so many moves of the variant's winning line, this move loses. A search of the plain rules can show it.
SPOILERS = {
    Harp(redeals=2): (243, "8-f"),
    Harp(redeals=1): (195, "7-f"),
    Harp(redeals=0): (176, "1-f"),
    Fate(): (48, "3-1"),
    Fate(empty_deal=False): (78, "6-5x3"),
    Fate(empty_deal=False, collect="manual"): (97, "3-1x6"),
    Fate(suits=2): (55, "7-5"),
    Fate(suits=2, collect="manual"): (36, "d"),
    Fate(suits=2, empty_deal=False): (42, "3-7"),
    Fate(suits=2, empty_deal=False, collect="manual"): (38, "d"),
    Fate(suits=1): (34, "7-5"),
    Fate(suits=1, collect="manual"): (43, "6-7"),
    Fate(suits=1, empty_deal=False): (30, "4-3"),
    Fate(suits=1, empty_deal=False, collect="manual"): (24, "d"),
}
HOPELESS = replace(Record.deal(Fate(), 268), moves=("d", "d"))
UNDECIDED = Record.deal(Harp(redeals=0), 1)  # Far too hard for the few seconds that a test may search.


def ask(question, record, *, seconds, engine=None, on_progress=lambda _: None):
    """Any of the page's questions, put to the native engine. An `engine` remembers what earlier questions found."""
    positions = positions_of(record)
    if positions[-1].status == "won":
        return solver_account(record)
    engine = engine or new_engine(record.rules.game, "review")
    engine.call("begin_review", [QUESTIONS.index(question), *map(code_of, record.moves)], board_of(positions[0]))
    return run_searches(engine, positions, seconds, on_progress)


def spoilt(rules):
    """A game that goes on for a few moves after it is lost, and the number of the move that lost it."""
    kept, spoiler = SPOILERS[rules]
    record = replace(WINS[rules], moves=(*WINS[rules].moves[:kept], spoiler))
    position = positions_of(record)[-1]
    for _ in range(5):
        if legal := position.legal():
            position, record = position.play(legal[-1]), replace(record, moves=(*record.moves, legal[-1]))
    return record, kept + 1


def lost_game(rules, *, marks, share_at_random):
    """The first that ends at a dead end with so many mistakes, and its analysis."""
    for number in range(1, 100):
        chance, history = random.Random(number), History.replay(Record.deal(rules, number))
        while move := hint(position := history.position).move:
            history = history.play(move if chance.random() > share_at_random else chance.choice(position.legal()))
        if (position.stuck or position.status == "lost") and len((found := analyse(history.record)).mistakes) >= marks:
            return history.record, found
    raise AssertionError("The review marks too few mistakes")
