"""`pasyans players`: a host lists players, makes a recovery link for one, or removes one."""

import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.table import Table

from pasyans.cli.flags import UsageError
from pasyans.cli.locations import address_file, database_location
from pasyans.cli.network import saved_address
from pasyans.cli.output import format_number, print_json, tr
from pasyans.core.errors import quote
from pasyans.formats.export import write_time
from pasyans.store.accounts import Account, find_account, list_accounts
from pasyans.store.database import Database
from pasyans.store.links import new_recovery_link
from pasyans.store.opening import open_existing
from pasyans.store.players import erase, site_id
from pasyans.store.schema import LOCAL_PLAYER

_COLUMNS = ("id", "games", "bytes", "devices", "created_at", "visited_at")


def command(
    action: Annotated[
        Literal["list", "recover", "remove"], typer.Argument(metavar="list|recover|remove", help=tr("help.action"))
    ] = "list",
    player: Annotated[str | None, typer.Argument(metavar="PLAYER", help=tr("help.player"))] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help=tr("help.players_data"))] = None,
    database_url: Annotated[
        str | None,
        typer.Option("--database", metavar="URL", envvar="PASYANS_DATABASE", help=tr("help.players_database")),
    ] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help=tr("help.url"))] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help=tr("help.yes"))] = False,
    as_json: Annotated[bool, typer.Option("--json", help=tr("help.players_json"))] = False,
) -> None:
    if (action == "list") != (player is None):
        raise UsageError(tr("cli.players.usage"))
    place = database_location(data, database_url)
    if action == "recover" and url is not None and not re.fullmatch(r"https?://[^\s/?#]+/?", url):
        raise UsageError(tr("cli.players.bad_url", value=quote(url)))
    with open_existing(place) as database:
        if player is None:
            _show(list_accounts(database), as_json)
            return
        account = find_account(database, player.strip())
        if action == "recover":
            _recover(database, account, url or saved_address(address_file(place, site_id(database))) or "", as_json)
        else:
            _remove(database, account, yes, as_json)


def _show(accounts: list[Account], as_json: bool) -> None:
    if as_json:
        for account in accounts:
            print_json(_as_json(account))
    elif accounts:
        table = Table.grid(padding=(0, 2))
        for column in _COLUMNS:
            table.add_column(justify="left" if column == "id" else "right")
        table.add_row(*(tr(f"cli.players.{column}") for column in _COLUMNS), style="bold")
        for account in accounts:
            counts = map(format_number, (account.games, account.bytes, account.devices))
            table.add_row(account.id, *counts, _local_time(account.created_at)[:10], _local_time(account.visited_at))
        Console(highlight=False, width=200).print(table)  # A narrow terminal must not cut an id.
    else:
        print(tr("cli.players.none"))


def _recover(database: Database, account: Account, url: str, as_json: bool) -> None:
    link = f"{url.rstrip('/')}/recover#{new_recovery_link(database, account.id)}"
    print_json(_as_json(account) | {"link": link}) if as_json else print(tr("cli.players.link", link=link))
    if not url:
        print(tr("cli.players.no_url"), file=sys.stderr)


def _remove(database: Database, account: Account, is_sure: bool, as_json: bool) -> None:
    """Asks first, if there is someone to ask."""
    facts = {"id": account.id, "games": format_number(account.games), "visit": _local_time(account.visited_at)}
    if not is_sure and sys.stdin and sys.stdin.isatty():
        print(tr("cli.players.confirm", **facts), end=" ", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "д", "да"):
            raise typer.Exit(1)
    erase(database, account.id, keep_player=account.id == LOCAL_PLAYER)
    print_json(_as_json(account)) if as_json else print(tr("cli.players.removed", **facts))


def _as_json(account: Account) -> dict[str, object]:
    return {
        key: write_time(value) if isinstance(value, datetime) else value for key, value in account._asdict().items()
    }


def _local_time(moment: datetime) -> str:
    return f"{moment.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
