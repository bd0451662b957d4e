"""`pasyans serve`: serves many players."""

import logging.config
import sys
from contextlib import closing, suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated

import typer

from pasyans import __version__
from pasyans.cli.flags import Data
from pasyans.cli.instance import check_folder, listen
from pasyans.cli.locations import address_file, database_location
from pasyans.cli.network import announce, former_address, urls_of
from pasyans.cli.output import tr
from pasyans.cli.play import treat_signals_as_ctrl_c
from pasyans.core.errors import PasyansError, quote
from pasyans.server import logs
from pasyans.server.hosting import Hosting

_MAX_OPEN_FILES = 65_536


def command(
    host: Annotated[str, typer.Option(metavar="H", help=tr("help.host"))] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="P", help=tr("help.serve_port"))] = 8480,
    data: Data = None,
    database_url: Annotated[
        str | None, typer.Option("--database", metavar="URL", envvar="PASYANS_DATABASE", help=tr("help.database"))
    ] = None,
    workers: Annotated[int, typer.Option(min=1, metavar="N", help=tr("help.workers"))] = 1,
    requests_per_minute: Annotated[int, typer.Option(min=0, metavar="N", help=tr("help.requests_per_minute"))] = 6000,
    players_per_hour: Annotated[int, typer.Option(min=0, metavar="N", help=tr("help.players_per_hour"))] = 300,
    quota: Annotated[int, typer.Option(min=0, metavar="MB", help=tr("help.quota"))] = 100,
    trusted_proxy: Annotated[list[str] | None, typer.Option(metavar="ADDRESS", help=tr("help.trusted_proxy"))] = None,
    log_requests: Annotated[bool, typer.Option("--log-requests", help=tr("help.log_requests"))] = False,
) -> None:
    # Imported here, so that `--help` does not wait for SQLAlchemy.
    from pasyans.store.opening import open_database
    from pasyans.store.players import site_id

    proxies = tuple(_network(part.strip()) for named in trusted_proxy or () for part in named.split(","))
    place = database_location(data, database_url)
    if isinstance(place, Path):
        check_folder(place.parent)
    logging.config.dictConfig(logs.CONFIG)
    _allow_many_connections()
    treat_signals_as_ctrl_c()
    # The port first: a second server, started by mistake, must not migrate the database under the first.
    with listen(host, port) as listener, closing(open_database(place)) as database:
        own_url, home_urls = urls_of(listener)
        home_urls = [] if proxies else home_urls  # Players come through the proxy.
        address, quota_bytes = next(iter(home_urls), None), quota * 1_000_000 or None
        hosting = Hosting(
            place, site_id(database), address, requests_per_minute, players_per_hour, proxies, log_requests, quota_bytes
        )
        # With no network yet, or behind a proxy, the players' address is not known.
        is_everywhere = ip_address(listener.getsockname()[0]).is_unspecified
        urls = home_urls or ([] if proxies or is_everywhere or isinstance(place, str) else [own_url])
        former = former_address(address_file(place, hosting.site_id), urls)
        warning = tr("cli.address_changed", former=former, url=urls[0]) + "\n" if former else ""
        with suppress(KeyboardInterrupt):
            announce(own_url, home_urls, warning + tr("cli.kept_in", place=database.name))
            if former:
                logs.log("address_changed", former=former, url=urls[0])
            logs.log("started", version=__version__, url=own_url, database=database.name, workers=workers)

            from pasyans.server.uvicorn_server import serve_many

            serve_many(hosting, listener, listen, workers)
    logs.log("stopped")


def _network(written: str) -> str:
    try:
        return str(ip_network(written, strict=False))
    except ValueError:
        raise PasyansError("unavailable", "bad_proxy", value=quote(written)) from None


def _allow_many_connections() -> None:
    """Each player holds one open, and the usual limit is 1,024 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MAX_OPEN_FILES)
        if 0 < soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
