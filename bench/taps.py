"""How often a finger must touch the screen to win Harp by the coach's line, with and without the stock's shortcuts."""

from pathlib import Path
from statistics import mean

from bench.report import aim
from pasyans import Harp, Record, coach
from tests.support.node import run_js

GAMES = 40
SHARE = 0.6

# By the page's own rules. A tap, a drag and a hold count one each, and so do Send home and Finish, wherever they help.
_TOUCHES = """
import { finishingLine } from "./game/finish.js";
import { hasPlace } from "./game/intent.js";
import { opening, play } from "./game/rules.js";
import { safeMoves } from "./game/safe.js";
import { isStockSeen } from "./game/seen.js";

function touches(record, shortcuts) {
  const { moves } = record;
  const at = [opening(record)];
  for (const move of moves) at.push(play(at.at(-1), move));
  const count = { all: 0, stock: 0 };
  for (let ply = 0; ply < moves.length; ply++) {
    count.all++;
    if (finishingLine(at[ply])) break;
    const safe = safeMoves(at[ply]).sort();
    if (safe.length && String(safe) === String(moves.slice(ply, ply + safe.length).sort())) ply += safe.length - 1;
    else if (moves[ply] === "d" || moves[ply] === "r") {
      count.stock++;
      const seen = isStockSeen(at[ply]);
      const passes = (position) => seen || !hasPlace(position, position.piles.waste.at(-1));
      while (shortcuts && moves[ply] + moves[ply + 1] === "dd" && passes(at[ply + 1])) ply++;
    }
  }
  return count;
}
return data.map((record) => [touches(record, false), touches(record, true)]);
"""


def _won_games() -> list[dict[str, object]]:
    games: list[dict[str, object]] = []
    number = 0
    while len(games) < GAMES:
        record = Record.deal(Harp(), number := number + 1)
        advice = [each for each, _ in coach.follow(record.opening)]
        if advice[-1].reason == "won":
            games.append(record.to_json() | {"moves": [each.move for each in advice[:-1]]})
    return games


def run(_: Path) -> None:
    counts = run_js(_TOUCHES, _won_games())
    print(f"\n{f'Touches in the first {GAMES} games of Harp that the coach wins':<58}{'mean':>10}{'stock':>10}")
    totals = []
    for way, name in enumerate(("One card for each tap on the stock", "Holding the stock, and tapping seen cards")):
        total, stock = (mean(game[way][part] for game in counts) for part in ("all", "stock"))
        print(f"  {name:<56}{total:>10.1f}{stock:>10.1f}")
        totals.append(total)
    shares = sorted(quick["all"] / plain["all"] for plain, quick in counts)
    print(f"  Game by game, from {shares[0]:.0%} to {shares[-1]:.0%}")
    aim(f"at most {SHARE:.0%} of the touches ({totals[1] / totals[0]:.1%})", totals[1] <= SHARE * totals[0])
