"""`pasyans serve`: serves many players."""

import logging.config
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from pathlib import Path

from pasyans import __version__
from pasyans.cli.instance import check_folder, listen
from pasyans.cli.locations import address_file, database_location
from pasyans.cli.network import announce, former_address, urls_of
from pasyans.cli.output import tr
from pasyans.cli.play import treat_signals_as_ctrl_c
from pasyans.core.errors import PasyansError, quote
from pasyans.server import logs
from pasyans.server.hosting import Hosting
from pasyans.store.database import Database
from pasyans.store.players import site_id

_MOST_OPEN_FILES = 65_536


@dataclass(frozen=True, slots=True)
class Service:
    """The command's flags."""

    host: str
    port: int
    data: Path | None
    database: str | None
    workers: int
    requests_per_minute: int
    players_per_hour: int
    quota: int
    trusted_proxies: list[str]
    log_requests: bool

    def run(self) -> None:
        proxies = tuple(_network(part.strip()) for named in self.trusted_proxies for part in named.split(","))
        place = database_location(self.data, self.database)
        if isinstance(place, Path):
            check_folder(place.parent)
        logging.config.dictConfig(logs.CONFIG)
        _allow_many_connections()
        treat_signals_as_ctrl_c()
        # The port first: a second server, started by mistake, must not migrate the database under the first.
        with listen(self.host, self.port) as listener, closing(Database(place)) as database:
            own_url, home_urls = urls_of(listener)
            home_urls = [] if proxies else home_urls  # Players come through the proxy.
            hosting = Hosting(
                place,
                site_id(database),
                next(iter(home_urls), None),
                self.requests_per_minute,
                self.players_per_hour,
                proxies,
                self.log_requests,
                self.quota * 1_000_000 or None,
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
                logs.log("started", version=__version__, url=own_url, database=database.name, workers=self.workers)

                from pasyans.server.uvicorn_server import serve_many

                serve_many(hosting, listener, listen, self.workers)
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
        wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
        if 0 < soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
