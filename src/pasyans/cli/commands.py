"""The commands and their flags. Each command imports its own modules, so that none pays for the others at start-up."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from pasyans.cli.arguments import rejoin_unquoted
from pasyans.cli.flags import (
    GAME_HELP,
    AsJson,
    Data,
    DatabaseUrl,
    File,
    Game,
    Memory,
    Number,
    Options,
    States,
    UsageError,
    parse_seconds,
    with_shared_flags,
)
from pasyans.cli.output import LANGUAGE, print_json, tr
from pasyans.cli.records import replay_records
from pasyans.core.registry import GAMES, find_game, parse_rules, require_engine
from pasyans.engine.solver.pruning import PRUNING_RULES
from pasyans.solver.budget import DEFAULT_MEMORY
from pasyans.texts import list_titles

app = typer.Typer(
    help=tr("help.pasyans", games=list_titles(LANGUAGE, GAMES)),
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback()
@with_shared_flags
def _root() -> None:
    pass


def _command(function: Callable[..., None]) -> Callable[..., None]:
    return app.command(help=tr(f"help.{function.__name__}"))(with_shared_flags(function))


@_command
def play(
    options: Options,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    number: Number = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="P", help=tr("help.port"))] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=tr("help.no_browser"))] = False,
    data: Data = None,
) -> None:
    from pasyans.cli.play import page_path, start

    if options and game is None:
        raise UsageError(tr("cli.flags_need_game"))
    start(page_path(game, number, options), port, data, browser=not no_browser)


@_command
def serve(
    host: Annotated[str, typer.Option(metavar="H", help=tr("help.host"))] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="P", help=tr("help.serve_port"))] = 8480,
    data: Data = None,
    database: DatabaseUrl = None,
    workers: Annotated[int, typer.Option(min=1, metavar="N", help=tr("help.workers"))] = 1,
    requests_per_minute: Annotated[int, typer.Option(min=0, metavar="N", help=tr("help.requests_per_minute"))] = 6000,
    players_per_hour: Annotated[int, typer.Option(min=0, metavar="N", help=tr("help.players_per_hour"))] = 300,
    quota: Annotated[int, typer.Option(min=0, metavar="MB", help=tr("help.quota"))] = 100,
    trusted_proxy: Annotated[list[str] | None, typer.Option(metavar="ADDRESS", help=tr("help.trusted_proxy"))] = None,
    log_requests: Annotated[bool, typer.Option("--log-requests", help=tr("help.log_requests"))] = False,
) -> None:
    from pasyans.cli.serve import Service

    limits = (requests_per_minute, players_per_hour, quota)
    Service(host, port, data, database, workers, *limits, trusted_proxy or [], log_requests).run()


@_command
def site(
    out: Annotated[Path, typer.Argument(metavar="OUT", readable=False, help=tr("help.site_out"))],
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help=tr("help.site_url"))] = None,
) -> None:
    from pasyans.cli.site import write

    write(out, url)


@_command
def players(
    action: Annotated[
        Literal["list", "recover", "remove"], typer.Argument(metavar="list|recover|remove", help=tr("help.action"))
    ] = "list",
    player: Annotated[str | None, typer.Argument(metavar="PLAYER", help=tr("help.player"))] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help=tr("help.players_data"))] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", envvar="PASYANS_DATABASE", help=tr("help.players_database"))
    ] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help=tr("help.url"))] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help=tr("help.yes"))] = False,
    as_json: Annotated[bool, typer.Option("--json", help=tr("help.players_json"))] = False,
) -> None:
    if (action == "list") != (player is None):
        raise UsageError(tr("cli.players.usage"))

    from pasyans.cli.locations import database_location
    from pasyans.cli.players import recover, remove, show

    place = database_location(data, database)
    if player is None:
        show(place, as_json=as_json)
    elif action == "recover":
        recover(place, player.strip(), url, as_json=as_json)
    elif not remove(place, player.strip(), is_sure=yes, as_json=as_json):
        raise typer.Exit(1)


@_command
def shortcut(
    data: Data = None,
    remove: Annotated[bool, typer.Option("--remove", help=tr("help.remove"))] = False,
) -> None:
    from pasyans.cli.shortcut import install

    if not (install.remove() if remove else install.add(data)):
        raise typer.Exit(1)


@_command
def deal(
    options: Options,
    game: Game,
    number: Number = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help=tr("help.count"))] = 1,
    winnable: Annotated[bool, typer.Option("--winnable", help=tr("help.winnable"))] = False,
    grade: Annotated[str | None, typer.Option(metavar="easy|medium|hard", help=tr("help.grade"))] = None,
    daily: Annotated[str | None, typer.Option(metavar="DATE", help=tr("help.daily"))] = None,
    as_json: AsJson = False,
) -> None:
    from pasyans.cli.deal import DealRequest, show_deals

    if not show_deals(DealRequest(game, options, number, count, winnable, grade, daily), as_json=as_json):
        raise typer.Exit(1)


@_command
def replay(options: Options, file: File, number: Number = None, as_json: AsJson = False) -> None:
    for history in replay_records(file, number, options, as_json=as_json):
        if as_json:
            print_json(history.position.view())
        else:
            from pasyans.cli.table import draw

            draw(history)


@_command
def solve(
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
    from pasyans.cli.solve import show_solutions

    histories = replay_records(file, number, options, as_json=as_json, needs_engine=True)
    show_solutions(histories, parse_seconds(seconds), states, memory, without or [], as_json=as_json)


@_command
def hint(
    options: Options,
    file: File,
    number: Number = None,
    follow: Annotated[bool, typer.Option("--follow", help=tr("help.follow"))] = False,
    as_json: AsJson = False,
) -> None:
    from pasyans.cli.hint import show_hints

    histories = replay_records(file, number, options, as_json=as_json, needs_engine=True)
    show_hints(histories, to_the_end=follow, as_json=as_json)


@_command
def review(
    options: Options,
    file: File,
    number: Number = None,
    seconds: Annotated[str | None, typer.Option(metavar="S", help=tr("help.review_seconds"))] = None,
    as_json: AsJson = False,
) -> None:
    from pasyans.cli.review import show_reviews

    histories = replay_records(file, number, options, as_json=as_json, needs_engine=True)
    show_reviews(histories, parse_seconds(seconds), as_json=as_json)


@_command
def survey(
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
    from pasyans.cli.survey import run_survey
    from pasyans.survey.plan import Plan, parse_deals

    plan = Plan.checked(parse_rules(game, options), parse_seconds(seconds), states, memory)
    require_engine(plan.rules.game)
    run_survey(plan, parse_deals(deals), out, jobs, scheduler, as_json=as_json)


def run(arguments: list[str]) -> int:
    """Returns the exit status. With no command named, it is `play`."""
    arguments = rejoin_unquoted(arguments)
    first = arguments[0] if arguments else None
    if first is None or find_game(first) or (first.startswith("--") and first not in ("--help", "--version")):
        arguments = ["play", *arguments]
    return app(arguments, prog_name="pasyans", standalone_mode=False) or 0
