"""Runs or resumes the published survey, and makes its summary, chart and table: `python -m docs.odds FOLDER`.

FOLDER keeps a line for every deal, so it belongs outside the repository. Begin a new one when the solver changes.
"""

import argparse
import json
import math
import platform
import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from pasyans import VARIANTS, Rules
from pasyans.survey.local_pool import usable_cores
from pasyans.texts import text

Row: TypeAlias = dict[str, Any]  # What `pasyans survey --json` prints, with `game` and `rules`.

SUMMARY = Path(__file__).with_name("odds.json")
CHART = Path(__file__).with_name("images") / "odds.svg"
DEFAULT_DEALS, DEFAULT_SECONDS = 10_000, 10
OTHER_DEALS, OTHER_SECONDS = 200, 1

WIDTH, MARGIN, BAR_LEFT, BAR_WIDTH, ROW_HEIGHT = 880, 28, 316, 356, 36
PARTS = {"winnable": "Won", "unknown": "Undecided", "unwinnable": "Proved lost"}
# The chart brings its own paper, since a page's theme need not be the system's.
STYLE = """
svg { --paper: #faf6ea; --ink: #222a26; --soft: #555f58; --line: #d3cab1;
  --winnable: #2f8565; --unknown: #ddd3b8; --unwinnable: #8c1a29 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #18211d; --ink: #f1eddf; --soft: #a9b4ac; --line: #39463f;
    --winnable: #58bf97; --unknown: #4b564f; --unwinnable: #d9566a }
}
text { font: 13px system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif; fill: var(--ink);
  font-variant-numeric: tabular-nums }
.title, .game { font: 600 17px "Iowan Old Style", Palatino, Georgia, "Noto Serif", serif }
.title { font-size: 24px }
.soft { fill: var(--soft) }
.default text { font-weight: 600 }
.small, .default .small { font-size: 12px; font-weight: 400 }
.middle { text-anchor: middle }
.end { text-anchor: end }
.paper { fill: var(--paper); stroke: var(--line) }
.grid { stroke: var(--line) }
.interval { stroke: var(--ink); stroke-width: 1.5; fill: none }
.winnable { fill: var(--winnable) }
.unknown { fill: var(--unknown) }
.unwinnable { fill: var(--unwinnable) }
"""


def survey(rules: Rules, folder: Path) -> Row:
    deals, seconds = (DEFAULT_DEALS, DEFAULT_SECONDS) if rules.is_default else (OTHER_DEALS, OTHER_SECONDS)
    name = "-".join(map(str, [rules.game, *rules.options.values()])).lower()
    flags = [f"--deals=1-{deals}", f"--seconds={seconds}", f"--out={folder / name}.jsonl", "--json"]
    for option, value in rules.options.items():
        flag = option.replace("_", "-")
        flags.append(f"--{'' if value else 'no-'}{flag}" if isinstance(value, bool) else f"--{flag}={value}")
    print(f"{name}: {deals:,} deals", file=sys.stderr)
    command = [sys.executable, "-m", "pasyans", "survey", rules.game, *flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    return {"game": rules.game, "rules": rules.options, "seconds": seconds} | json.loads(done.stdout)


def hardware() -> dict[str, Any]:
    processor = platform.processor()
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = model[1]
    return {
        "processor": processor,
        "cores": usable_cores(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "numba": version("numba"),
    }


def _formatted(summary: dict[str, Any]) -> str:
    """As Biome wants it, with a pair of numbers on one line."""
    return re.sub(r"\[\s+(\S+,)\s+(\S+)\s+\]", r"[\1 \2]", json.dumps(summary, indent=2)) + "\n"


def _rules_name(row: Row) -> str:
    options = row["rules"].items()
    return ", ".join(
        text("en", f"option.{option}.{str(value).lower()}.short", game=row["game"]) for option, value in options
    ).capitalize()


def _interval(row: Row) -> str:
    """Rounded outwards, so that it never claims more than was measured."""
    low, high = (round(1000 * end, 6) for end in row["interval"])
    return f"{math.floor(low) / 10:.1f}–{math.ceil(high) / 10:.1f}%"


def _games(summary: dict[str, Any]) -> dict[str, list[Row]]:
    """Each game's rows by its name, the default rules first."""
    games = groupby(summary["variants"], lambda row: row["game"])
    return {text("en", f"game.{game}"): list(rows) for game, rows in games}


def table(summary: dict[str, Any]) -> str:
    lines = [["Game", "Rules", "Deals", *PARTS.values(), "Can be won, at 95%"], ["---"] * 2 + ["--:"] * 5]
    for game, rows in _games(summary).items():
        for row in rows:
            name = _rules_name(row) + (" (default)" if row is rows[0] else "")
            lines.append([game, name, *(f"{row[key]:,}" for key in ("deals", *PARTS)), _interval(row)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def chart(summary: dict[str, Any]) -> str:
    title = "How often a deal can be won"
    method = (
        f"Seeing all cards, with {OTHER_SECONDS} s a deal, or {DEFAULT_SECONDS} s under the default rules (in bold)."
    )
    shapes = [_text(MARGIN, 48, title, "title"), _text(MARGIN, 71, method, "soft"), *_legend(100)]
    top = 142
    for game, rows in _games(summary).items():
        shapes += _axis(game, top, len(rows))
        for place, row in enumerate(rows):
            drawn = "".join(_row(row, top + 16 + place * ROW_HEIGHT))
            shapes.append(f"<g>{drawn}</g>" if place else f'<g class="default">{drawn}</g>')
        top += len(rows) * ROW_HEIGHT + 50
    height = top - 18
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
            f' viewBox="0 0 {WIDTH} {height}" role="img">',
            f"<title>{title}</title><style>{STYLE}</style>",
            f'<rect class="paper" x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="12"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _legend(y: int) -> list[str]:
    shapes, x = [], MARGIN
    for verdict, name in PARTS.items():
        shapes += [_bar(verdict, x, y - 11, 13), _text(x + 19, y, name)]
        x += 42 + 7 * len(name)
    return [*shapes, _whisker(x, x + 28, y - 4), _text(x + 36, y, "95% interval, widened by the undecided deals")]


def _axis(game: str, y: int, rows: int) -> list[str]:
    shapes = [_text(MARGIN, y, game, "game")]
    for share in (0, 0.25, 0.5, 0.75, 1):
        shapes.append(_text(_x(share), y, f"{share:.0%}", "soft middle"))
        shapes.append(f'<path class="grid" d="M{_x(share):.1f} {y + 7}v{rows * ROW_HEIGHT + 5}"/>')
    return shapes + _figures(y, "Can be won", "Deals", "soft end")


def _row(row: Row, y: int) -> list[str]:
    first_rule, _, other_rules = _rules_name(row).partition(", ")
    shapes, before = [_text(MARGIN, y + 9, first_rule), _text(MARGIN, y + 23, other_rules, "soft small")], 0.0
    for verdict in PARTS:
        if share := row[verdict] / row["deals"]:
            shapes.append(_bar(verdict, _x(before), y, share * BAR_WIDTH))
            before += share
    low, high = map(_x, row["interval"])
    return [*shapes, _whisker(low, high, y + 19), *_figures(y + 11, _interval(row), f"{row['deals']:,}", "end")]


def _figures(y: int, interval: str, deals: str, style: str) -> list[str]:
    return [_text(WIDTH - MARGIN - 62, y, interval, style), _text(WIDTH - MARGIN, y, deals, "soft end")]


def _x(share: float) -> float:
    return BAR_LEFT + share * BAR_WIDTH


def _text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}"' + (f' class="{style}"' if style else "") + f">{words}</text>"


def _bar(verdict: str, x: float, y: int, width: float) -> str:
    return f'<rect class="{verdict}" x="{x:.1f}" y="{y}" width="{width:.1f}" height="13"/>'


def _whisker(left: float, right: float, y: int) -> str:
    return f'<path class="interval" d="M{left:.1f} {y - 3}v6m0-3H{right:.1f}m0-3v6"/>'


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m docs.odds", description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    source.add_argument("--redraw", action="store_true", help=f"survey nothing, and work from {SUMMARY.name}")
    if folder := parser.parse_args().folder:
        folder.mkdir(parents=True, exist_ok=True)
        rows = [survey(rules, folder) for rules in VARIANTS]
        SUMMARY.write_text(_formatted({"hardware": hardware(), "variants": rows}))
    summary = json.loads(SUMMARY.read_text())
    CHART.write_text(chart(summary), encoding="utf-8")
    print(table(summary))


if __name__ == "__main__":
    main()
