"""`pasyans solve`: an answer for each record, as soon as it is found."""

from typing import Annotated

import typer

from pasyans.cli.flags import AsJson, File, Memory, Number, Options, States, parse_seconds
from pasyans.cli.output import deal_name, format_number, load_engine, print_json, tr
from pasyans.cli.records import replay_records
from pasyans.cli.table import print_heading
from pasyans.core.history import History
from pasyans.engine.solver.pruning import PRUNING_RULES, pruning_mask
from pasyans.solver import solve
from pasyans.solver.budget import DEFAULT_MEMORY, MAX_MEMORY, Budget
from pasyans.solver.solution import Solution

_STYLES = {"winnable": "bold green", "unwinnable": "bold red", "unknown": "bold yellow"}
_MOVES_IN_A_ROW = 10
_NEARLY = 0.9  # A search may stop a little short of its limit.


def command(
    options: Options,
    file: File,
    number: Number = None,
    seconds: Annotated[str | None, typer.Option(metavar="S", help=tr("help.solve_seconds"))] = None,
    states: States = None,
    memory: Memory = DEFAULT_MEMORY,
    without: Annotated[
        list[str] | None, typer.Option(metavar="CUT", help=tr("help.without", cuts=", ".join(PRUNING_RULES)))
    ] = None,
    as_json: AsJson = False,
) -> None:
    # Bad flags are refused once, before any record is read or anything is compiled.
    time_limit, cuts = parse_seconds(seconds), without or []
    budget = Budget.checked(time_limit, states, memory)
    pruning_mask(cuts)
    for history in replay_records(file, number, options, as_json=as_json, needs_engine=True):
        load_engine(history.line.rules.game, "solver")
        solution = solve(history.position, seconds=time_limit, states=states, memory=memory, without=cuts)
        print_json(solution.to_json()) if as_json else _show(history, solution, budget)


def _show(history: History, solution: Solution, budget: Budget) -> None:
    console = print_heading(deal_name(history.line), history.line.rules)
    if history.cursor:
        console.print(tr("cli.moves", count=history.cursor), style="dim")
    console.print()
    verdict = "won" if history.position.status == "won" else solution.verdict
    console.print(tr(f"cli.verdict.{verdict}", count=len(solution.moves)), style=_STYLES[solution.verdict])
    for first in range(0, len(solution.moves), _MOVES_IN_A_ROW):
        console.print(" ".join(move.ljust(6) for move in solution.moves[first : first + _MOVES_IN_A_ROW]).rstrip())
    if solution.verdict == "unknown" and (flags := _larger_budget(solution, budget)):
        console.print(tr("cli.search_longer", flags=flags))
    console.print(
        tr("cli.spent", seconds=format_number(solution.seconds, 3), states=format_number(solution.states)), style="dim"
    )
    console.print()


def _larger_budget(solution: Solution, budget: Budget) -> str | None:
    """The flag that raises the limit at which the search stopped."""
    if solution.states >= _NEARLY * budget.states:
        return f"--states {10 * budget.states}"
    if solution.seconds >= _NEARLY * budget.seconds:
        return f"--seconds {10 * budget.seconds:g}"
    return f"--memory {min(4 * budget.memory, MAX_MEMORY)}" if budget.memory < MAX_MEMORY else None
