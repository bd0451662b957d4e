"""`pasyans players`: a host lists players, makes a recovery link for one, or removes one."""

import re
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console
from rich.table import Table

from pasyans.cli.flags import UsageError
from pasyans.cli.locations import address_file
from pasyans.cli.network import saved_address
from pasyans.cli.output import format_number, print_json, tr
from pasyans.core.errors import quote
from pasyans.formats.export import write_time
from pasyans.store.accounts import Account, find_account, list_accounts, open_existing
from pasyans.store.links import new_recovery_link
from pasyans.store.players import erase, site_id
from pasyans.store.schema import LOCAL_PLAYER

_COLUMNS = ("id", "games", "bytes", "devices", "created_at", "visited_at")


def show(place: Path | str, *, as_json: bool) -> None:
    with closing(open_existing(place)) as database:
        accounts = list_accounts(database)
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


def recover(place: Path | str, player_id: str, url: str | None, *, as_json: bool) -> None:
    if url is not None and not re.fullmatch(r"https?://[^\s/?#]+/?", url):
        raise UsageError(tr("cli.players.bad_url", value=quote(url)))
    with closing(open_existing(place)) as database:
        account = find_account(database, player_id)
        url = url or saved_address(address_file(place, site_id(database))) or ""
        link = f"{url.rstrip('/')}/recover#{new_recovery_link(database, account.id)}"
    print_json(_as_json(account) | {"link": link}) if as_json else print(tr("cli.players.link", link=link))
    if not url:
        print(tr("cli.players.no_url"), file=sys.stderr)


def remove(place: Path | str, player_id: str, *, is_sure: bool, as_json: bool) -> bool:
    """Asks first, if there is someone to ask. False if they said no."""
    with closing(open_existing(place)) as database:
        account = find_account(database, player_id)
        facts = {"id": account.id, "games": format_number(account.games), "visit": _local_time(account.visited_at)}
        if not is_sure and sys.stdin and sys.stdin.isatty():
            print(tr("cli.players.confirm", **facts), end=" ", file=sys.stderr, flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes", "д", "да"):
                return False
        erase(database, account.id, keep_player=account.id == LOCAL_PLAYER)
    print_json(_as_json(account)) if as_json else print(tr("cli.players.removed", **facts))
    return True


def _as_json(account: Account) -> dict[str, object]:
    return {
        key: write_time(value) if isinstance(value, datetime) else value for key, value in account._asdict().items()
    }


def _local_time(moment: datetime) -> str:
    return f"{moment.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"
