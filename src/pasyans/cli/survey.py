"""`pasyans survey`: shows a survey's progress, and then its result."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

from pasyans.cli.output import format_number, print_error, print_json, rules_name, tr
from pasyans.cli.solve import prepare_solver
from pasyans.survey.cluster import Cluster
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.local_pool import LocalPool
from pasyans.survey.plan import Plan
from pasyans.survey.results_file import ResultsFile
from pasyans.survey.run import survey


def run_survey(plan: Plan, deals: range, out: Path, jobs: int | None, scheduler: str | None, *, as_json: bool) -> None:
    workers = LocalPool(jobs) if scheduler is None else Cluster(scheduler, jobs)
    with closing(workers), closing(ResultsFile(out, plan)) as results:
        totals = results.count(deals)
        if totals.deals < (total := deals.stop - deals.start):
            if scheduler is None:
                prepare_solver(plan.rules)  # Or every worker would compile it.
            elif isinstance(workers, Cluster) and not workers.size:
                print_error(tr("cli.no_workers_yet"))
            with _progress_bar(totals, total) as show:
                totals = survey(plan, deals, results, workers, show)
    print_json(totals.to_json()) if as_json else _show(plan, deals, totals)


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

    console = Console(highlight=False, markup=False, soft_wrap=True)
    console.print(f"{tr(f'game.{plan.rules.game}')}. {numbers}", style="bold")
    console.print(rules_name(plan.rules), style="dim")
    console.print()
    console.print(counts)
    console.print()
    console.print(tr("cli.interval", low=low, high=high), style="bold")
    if totals.unknown:
        console.print(tr("cli.interval_widened"))
