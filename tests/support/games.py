"""Games for tests to play."""

import json
import random
from pathlib import Path

from pasyans import Fate, History, Position, Record
from pasyans.core.cards import RANKS
from pasyans.core.history import positions_along
from pasyans.core.position import Column

DATA = Path(__file__).parents[1] / "data"

# A winning line for each variant, found by search.
WINS = {
    record.rules: record
    for record in (Record.from_json(json.loads(line)) for line in (DATA / "wins.jsonl").read_text().splitlines())
}

# Every move that can be written, up to a size that no group reaches.
EVERY_MOVE = ["d", "r"] + [
    f"{source}-{target}{f'x{size}' if size > 1 else ''}"
    for source in "123456789w"
    for target in "123456789f"
    for size in range(1, 15)
]

# For `harp_with`.
KINGS = ["KC", "KC", "KD", "KD", "KH", "KH", "KS"]
ACES = "AC AC AD AD AH AH AS AS"
WHOLE_STOCK = ["d"] * 59


def variant_name(rules):
    return "-".join([rules.game, *map(str, rules.options.values())])


def opening_of(record, moves=0):
    """The record as JSON, cut short."""
    return record.to_json() | {"moves": list(record.moves[:moves])}


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def wander(rules, seed, length):
    """A seeded game of random moves. Odd seeds leave a winning line part way, which reaches the late positions."""
    chance = random.Random(seed)
    if seed % 2:
        win = WINS[rules]
        history = History.replay(Record.from_json(opening_of(win, chance.randrange(len(win.moves)))))
    else:
        history = History.replay(Record.deal(rules, chance.choice([seed + 1, chance.randrange(1, 10**20)])))
    for _ in range(length):
        if legal := history.position.legal():
            history = history.play(chance.choice(legal))
    return history


def positions_of(record):
    return positions_along(record.opening, record.moves)


def wins(start, moves):
    return positions_along(start, moves)[-1].status == "won"


def table(rules, *columns, stock="", waste="", foundations=None, redeals=0):
    """A position from words. `"4C | 9H 8S"` is a column with the 4 of clubs face down."""
    empty = Record.deal(rules, 1).opening
    piles = [Column(*(tuple(part.split()) for part in column.rpartition("|")[::2])) for column in columns]
    piles += [Column((), ())] * (len(empty.columns) - len(piles))
    home = empty.foundations if foundations is None else tuple(foundations)
    return Position(rules, tuple(piles), tuple(stock.split()), tuple(waste.split()), home, redeals)


def run_of(suit, high="K", low="A"):
    return " ".join(rank + suit for rank in reversed(RANKS[RANKS.index(low) : RANKS.index(high) + 1]))


def won_by_the_last_deal():
    """Finger of Fate, laid out so that the last deal drops three aces on three finished runs."""
    diamonds = run_of("D").split()
    runs = [run_of(suit).split() for suit in "CHS"]
    columns = [[], [], [], [diamonds.pop(0)], [], [], []]
    stock, moves = [], []

    def next_card():
        longest = max(runs, key=len)
        return longest.pop(0), runs.index(longest) + 1

    for source in (1, 2, 3, 5):
        for _ in range(3):
            columns[source - 1].insert(0, diamonds.pop(0))
            moves.append(f"{source}-4")
    for source in (4, 4, 6, 6, 6, 7, 7, 7):
        card, target = next_card()
        columns[source - 1].insert(0, card)
        moves.append(f"{source}-{target}")
    for _ in range(4):
        stock += [run.pop(0) for run in runs]
        moves.append("d")
        for source in (4, 5, 6, 7):
            card, target = next_card()
            stock.append(card)
            moves.append(f"{source}-{target}")
    stock += [run.pop() for run in runs]
    layout = {"columns": columns, "stock": stock}
    return Record.from_json({"game": Fate.game, "layout": layout, "moves": [*moves, "d"]})


def tallest_harp_column():
    """Column 9 gets its 21 cards: eight face down, and a king with all that can lie on it."""
    run = [rank + "SH"[place % 2] for place, rank in enumerate(reversed(RANKS))]
    rest = [rank + suit for suit in "CDHS" for rank in RANKS] * 2
    for card in run:
        rest.remove(card)
    columns = [[rest.pop() for _ in range(size)] for size in (*range(1, 9), 8)]
    columns[8].append(run[0])
    layout = {"columns": columns, "stock": run[1:] + rest}
    return {"game": "harp", "layout": layout, "moves": ["d", "w-9"] * 12}


def tall_fate_column():
    """Column 1 gets 25 cards: a mixed run from the king to the 2, then a dealt king with another."""
    first, second = ([rank + suits[place % 2] for place, rank in enumerate(reversed(RANKS))] for suits in ("SH", "CD"))
    first, second = first[:12], second[:11]
    rest = [rank + suit for suit in "CDHS" for rank in RANKS if rank + suit not in first + second]
    columns, moves = [[rest.pop(), rest.pop(), first.pop(0)], [], [], [], [], [], []], []
    stock = [second.pop(0)]
    for run, sources, dealt in ((first, "22233344455", ""), (second, "2345675666", "234567")):
        for place, source in enumerate(sources):
            if place < len(dealt):
                stock.append(run.pop(0))
            else:
                columns[int(source) - 1].insert(0, run.pop(0))
        moves += ["d"] * bool(dealt) + [f"{source}-1" for source in sources]
    columns[6] = [rest.pop() for _ in range(3)]
    return {"game": "fate", "layout": {"columns": columns, "stock": stock + rest}, "moves": moves}


def stuck_fate():
    """A dead game in which pointless moves are still legal."""
    games = (wander(Fate(), seed, 150) for seed in range(0, 99, 2))
    return next(game for game in games if game.position.stuck and game.position.legal()).record.to_json()


def harp_with(tops, stock="", moves=()):
    """A record whose first columns end in these cards, the exposed one last, and whose stock starts with those."""
    ends = [end.split() for end in tops] + [[]] * (9 - len(tops))
    # Kings and other high cards come first, so that what is left to chance can do nothing.
    rest = [rank + suit for rank in reversed(RANKS) for suit in "CDHS" * 2]
    for card in [card for end in ends for card in end] + stock.split():
        rest.remove(card)
    ends = [end or [rest.pop(0)] for end in ends]
    columns = [[rest.pop(0) for _ in range(size - len(end))] + end for size, end in enumerate(ends, 1)]
    return {"game": "harp", "layout": {"columns": columns, "stock": stock.split() + rest}, "moves": list(moves)}
