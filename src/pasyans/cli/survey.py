"""`pasyans survey`: shows a survey's progress, and then its result."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from pasyans.cli.flags import Game, Memory, Options, States, parse_seconds
from pasyans.cli.output import format_number, load_engine, print_error, print_json, tr
from pasyans.cli.table import print_heading
from pasyans.core.registry import parse_rules, require_engine
from pasyans.solver.budget import DEFAULT_MEMORY
from pasyans.survey.cluster import Cluster
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.local_pool import LocalPool
from pasyans.survey.plan import Plan, parse_deals
from pasyans.survey.results_file import ResultsFile
from pasyans.survey.run import survey


def command(
    options: Options,
    game: Game,
    deals: Annotated[str, typer.Option(metavar="FIRST-LAST", help=tr("help.deals"))],
    out: Annotated[Path, typer.Option(metavar="FILE", readable=False, help=tr("help.out"))],
    seconds: Annotated[str | None, typer.Option(metavar="S", help=tr("help.survey_seconds"))] = None,
    states: States = None,
    memory: Memory = DEFAULT_MEMORY,
    jobs: Annotated[int | None, typer.Option(min=1, metavar="N", help=tr("help.jobs"))] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help=tr("help.scheduler"))] = None,
    as_json: Annotated[bool, typer.Option("--json", help=tr("help.survey_json"))] = False,
) -> None:
    plan = Plan.checked(parse_rules(game, options), parse_seconds(seconds), states, memory)
    require_engine(plan.rules.game)
    numbers = parse_deals(deals)
    workers = LocalPool(jobs) if scheduler is None else Cluster(scheduler, jobs)
    with closing(workers), closing(ResultsFile(out, plan)) as results:
        totals = results.count(numbers)
        if totals.deals < (total := numbers.stop - numbers.start):
            if scheduler is None:
                load_engine(plan.rules.game, "solver")  # Or every worker would compile it.
            elif isinstance(workers, Cluster) and not workers.size:
                print_error(tr("cli.no_workers_yet"))
            with _progress_bar(totals, total) as show:
                totals = survey(plan, numbers, results, workers, show)
    print_json(totals.to_json()) if as_json else _show(plan, numbers, totals)


@contextmanager
def _progress_bar(start: VerdictCounts, total: int) -> Iterator[Callable[[VerdictCounts], None]]:
    def counts(totals: VerdictCounts) -> str:
        return tr("cli.progress", winnable=totals.winnable, unwinnable=totals.unwinnable, unknown=totals.unknown)

    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task(counts(start), total=total, completed=start.deals)
        yield lambda totals: progress.update(task, description=counts(totals), completed=totals.deals)


def _show(plan: Plan, deals: range, totals: VerdictCounts) -> None:
    def percent(share: float) -> str:
        return format_number(100 * share, 1) + "%"

    counts = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "right"):
        counts.add_column(justify=justify)
    for verdict in ("winnable", "unwinnable", "unknown"):
        count = getattr(totals, verdict)
        counts.add_row(tr(f"cli.count.{verdict}"), format_number(count), percent(count / totals.deals))
    first, last = deals[0], deals[-1]
    numbers = tr("deal.numbered", number=first) if first == last else tr("cli.surveyed", first=first, last=last)
    low, high = map(percent, totals.interval)

    console = print_heading(f"{tr(f'game.{plan.rules.game}')}. {numbers}", plan.rules)
    console.print()
    console.print(counts)
    console.print()
    console.print(tr("cli.interval", low=low, high=high), style="bold")
    if totals.unknown:
        console.print(tr("cli.interval_widened"))
