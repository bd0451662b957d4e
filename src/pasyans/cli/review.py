"""`pasyans review`: for each record, where it could still be won and the move that lost it."""

import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn
from rich.progress import Progress as Bar
from rich.text import Text

from pasyans.cli.flags import AsJson, File, Number, Options, parse_seconds
from pasyans.cli.output import deal_name, load_engine, print_json, tr
from pasyans.cli.records import replay_records
from pasyans.cli.table import print_heading
from pasyans.coach.review import Progress, Review, checked_seconds, review
from pasyans.core.history import History

_TIMELINE_WIDTH = 50
_LINE_WIDTH = 72
_SIGNS = {"winnable": Text("=", "green"), "unknown": Text("?", "yellow"), "unwinnable": Text("x", "red")}


def command(
    options: Options,
    file: File,
    number: Number = None,
    seconds: Annotated[str | None, typer.Option(metavar="S", help=tr("help.review_seconds"))] = None,
    as_json: AsJson = False,
) -> None:
    time_limit = checked_seconds(parse_seconds(seconds))  # Before any record is read or anything is compiled.
    for history in replay_records(file, number, options, as_json=as_json, needs_engine=True):
        if history.position.status != "won":
            load_engine(history.line.rules.game, "review")
        with _progress_bar() as on_progress:
            found = review(history.record, seconds=time_limit, on_progress=on_progress)
        print_json(found.to_json()) if as_json else _show(history, found, time_limit)


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None]]:
    console, is_hidden = Console(stderr=True), not sys.stderr.isatty()
    with Bar(tr("cli.review.working"), BarColumn(), console=console, transient=True, disable=is_hidden) as bar:
        task = bar.add_task("", total=1)
        yield lambda progress: bar.update(task, completed=progress.progress)


def _show(history: History, found: Review, seconds: float) -> None:
    console = print_heading(deal_name(history.line), history.line.rules)
    console.print()
    if history.cursor:
        console.print(*_timeline(found, history.cursor), sep="\n")
        console.print()
    console.print(_conclusion(history, found), style="bold")
    if found.coach:
        console.print(tr(f"cli.review.coach.{_comparison(found)}", move=found.coach_move))
    if found.better:
        console.print(tr("cli.review.better", move=found.better[0], count=len(found.better)))
    if line := found.line if found.winnable_through == history.cursor else found.better:
        console.print(textwrap.fill(" ".join(line), _LINE_WIDTH, break_on_hyphens=False))
    if not found.proved and found.winnable_through != history.cursor:
        console.print(tr("cli.search_longer", flags=f"--seconds {10 * seconds:g}"), style="dim")
    console.print()


def _conclusion(history: History, found: Review) -> str:
    if history.position.status == "won":
        return tr("cli.review.won")
    if found.start == "unwinnable":
        return tr("cli.review.hopeless")
    if found.start == "unknown":
        return tr("cli.review.undecided" if found.lost_from is None else "cli.review.undecided_start")
    if found.winnable_through == history.cursor:
        return tr("cli.review.still_winnable", count=len(found.line))
    if found.losing_move is None:
        return tr("cli.review.undecided_end")
    move = history.line.moves[found.losing_move - 1]
    key = "cli.review.lost_by" if found.proved else "cli.review.suspect"
    return tr(key, number=found.losing_move, move=move, last=found.lost_from)


def _comparison(found: Review) -> str | None:
    """Only a move that is proved to have lost can be called bad luck, or worse than the coach's."""
    if found.proved:
        return found.coach
    return "same_suspect" if found.coach == "same" else "other_suspect"


def _timeline(found: Review, moves: int) -> Iterator[Text]:
    """A bar over the game's positions, and a line of the legend for each verdict in it."""
    undecided = 0 if found.winnable_through is None else found.winnable_through + 1
    lost = moves + 1 if found.lost_from is None else found.lost_from
    every = {"winnable": range(undecided), "unknown": range(undecided, lost), "unwinnable": range(lost, moves + 1)}
    stretches = {verdict: stretch for verdict, stretch in every.items() if stretch}
    widths = {verdict: round(_TIMELINE_WIDTH * len(stretch) / (moves + 1)) for verdict, stretch in stretches.items()}
    signs = (_SIGNS[verdict] for verdict, width in widths.items() for _ in range(max(1, width)))
    yield Text.assemble("0 ", *signs, f" {moves}")
    for verdict, stretch in stretches.items():
        span = f"{stretch[0]}-{stretch[-1]}" if len(stretch) > 1 else stretch[0]
        words = tr(f"cli.review.stretch.{verdict}", span=span)
        yield Text.assemble("  ", _SIGNS[verdict], " ", words)
