"""`pasyans review`: for each record, its odds and mistakes, and how long it could be won with perfect sight."""

import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn
from rich.progress import Progress as Bar

from pasyans.cli.flags import AsJson, File, Number, Options, parse_seconds
from pasyans.cli.odds_graph import odds_graph
from pasyans.cli.output import LANGUAGE, deal_name, load_engine, print_json, tr
from pasyans.cli.records import replay_records
from pasyans.cli.table import print_heading, printable
from pasyans.coach.review import Progress, Review, checked_seconds, review
from pasyans.core.history import History

_LINE_WIDTH = 72


def command(
    options: Options,
    file: File,
    number: Number = None,
    seconds: Annotated[str | None, typer.Option(metavar="S", help=tr("help.review_seconds"))] = None,
    as_json: AsJson = False,
) -> None:
    time_limit = checked_seconds(parse_seconds(seconds))  # Before any record is read or anything is compiled.
    for history in replay_records(file, number, options, as_json=as_json, needs_engine=True):
        load_engine(history.line.rules.game, "coach" if history.position.status == "won" else "review")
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
        console.print(tr("cli.review.odds"))
        console.print(*odds_graph(found, is_unicode=console.encoding.startswith("utf")), sep="\n")
        console.print()
        for line in _lessons(history, found):
            console.print(textwrap.fill(printable(console, line), _LINE_WIDTH, subsequent_indent="  "))
        console.print()
    if history.position.status != "won":
        console.print(textwrap.fill(_conclusion(history, found), _LINE_WIDTH), style="dim")
        if not found.proved and found.winnable_through != history.cursor:
            console.print(tr("cli.search_longer", flags=f"--seconds {10 * seconds:g}"), style="dim")
        console.print()


def _lessons(history: History, found: Review) -> Iterator[str]:
    yield tr("cli.review.accuracy", accuracy=found.accuracy)
    if found.is_reliable:
        yield tr("cli.review.sums", luck=f"{100 * sum(found.luck):+.0f}", play=f"{100 * sum(found.costs):.0f}")
    if found.habit:
        yield found.habit.text(LANGUAGE)
    for mistake in found.mistakes:
        played, better = history.line.moves[mistake.move - 1], " ".join(mistake.better)
        cost = tr("cli.review.cost", points=f"{100 * mistake.cost:.0f}") if found.is_reliable else ""
        yield tr(
            "cli.review.mistake", number=mistake.move, move=played, cost=cost, why=mistake.text(LANGUAGE), better=better
        )
    if not found.mistakes:
        yield tr("cli.review.no_mistakes")


def _conclusion(history: History, found: Review) -> str:
    """The solver's account. Its moves are not offered, since hidden cards may be all that justifies them."""
    if found.start == "unwinnable":
        return tr("cli.review.hopeless")
    if found.start == "unknown":
        return tr("cli.review.undecided" if found.lost_from is None else "cli.review.undecided_start")
    if found.winnable_through == history.cursor:
        return tr("cli.review.still_winnable", count=len(found.line))
    if found.losing_move is None:
        return tr("cli.review.undecided_end")
    return tr(
        "cli.review.lost_by" if found.proved else "cli.review.suspect", number=found.losing_move, last=found.lost_from
    )
