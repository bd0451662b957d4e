"""How often a finger must touch the screen to win Harp by the coach's line, with and without the stock's shortcuts."""

from pathlib import Path
from statistics import mean

from bench.report import aim
from pasyans import Harp, Record, coach
from tests.support.node import run_js

GAMES = 40
SHARE = 0.6
_WAYS = ("A tap on the stock for each card", "Holding the stock, and tapping seen cards", "Dragging seen cards too")

# By the page's own rules. A tap, a drag and a hold count one each, and so do Send home and Finish, wherever they help.
_TOUCHES = """
import { finishingLine } from "../../../tests/page/engine.js";
import { safeMoves } from "../games/harp/page/rules.js";
import { drawingOrder, seenTile } from "../games/harp/page/seen-moves.js";
import { canPlayWaste } from "./core/intent.js";
import { isStockSeen, opening, play } from "./core/rules.js";

function dragOf(position, drawn, move) {
  const index = drawingOrder(position).findIndex(({ id }) => id === drawn.piles.waste.at(-1).id);
  return seenTile(position, index + 1 - position.piles.waste.length).drag.drop(move[2]).moves;
}

async function touches(record, shortcuts, drags) {
  const { moves } = record;
  const at = [opening(record)];
  for (const move of moves) at.push(play(at.at(-1), move));
  const count = { all: 0, stock: 0 };
  for (let ply = 0; ply < moves.length; ply++) {
    count.all++;
    if (await finishingLine(at[ply])) break;
    const safe = safeMoves(at[ply]).sort();
    if (safe.length && String(safe) === String(moves.slice(ply, ply + safe.length).sort())) ply += safe.length - 1;
    else if (moves[ply] === "d" || moves[ply] === "r") {
      count.stock++;
      const seen = isStockSeen(at[ply]);
      // A drag takes a seen card to its place, if the page gets there by the same moves.
      const end = moves.findIndex((move, index) => index > ply && move.includes("-"));
      const drag = drags && seen && moves[end][0] === "w" && dragOf(at[ply], at[end], moves[end]);
      if (String(drag) === String(moves.slice(ply, end + 1))) {
        ply = end;
        continue;
      }
      const passes = (position) => seen || !canPlayWaste(position);
      while (shortcuts && moves[ply] + moves[ply + 1] === "dd" && passes(at[ply + 1])) ply++;
    }
  }
  return count;
}
const counts = [];
for (const record of data)
  counts.push([await touches(record), await touches(record, true), await touches(record, true, true)]);
return counts;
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
    title = f"Touches in the first {GAMES} games of Harp that the coach wins"
    print(f"\n{title:<58}{'mean':>10}{'stock':>10}{'share':>8}")
    totals = [mean(game[way]["all"] for game in counts) for way in range(len(_WAYS))]
    for way, (name, total) in enumerate(zip(_WAYS, totals, strict=True)):
        stock = mean(game[way]["stock"] for game in counts)
        print(f"  {name:<56}{total:>10.1f}{stock:>10.1f}{total / totals[0]:>8.1%}")
    shares = sorted(game[-1]["all"] / game[0]["all"] for game in counts)
    aim(f"at most {SHARE:.0%} (game by game, {shares[0]:.0%} to {shares[-1]:.0%})", totals[-1] <= SHARE * totals[0])
