"""`pasyans serve`: serves many players."""

import logging.config
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path

from platformdirs import user_data_path

from pasyans import __version__
from pasyans.cli.instance import check_folder, listen
from pasyans.cli.network import announce, urls_of
from pasyans.cli.output import say
from pasyans.cli.play import DATABASE_FILE, stop_tidily
from pasyans.rules.errors import PasyansError, quote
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
    solvers: int
    requests_per_minute: int
    players_per_hour: int
    trusted_proxies: list[str]
    log_requests: bool

    def run(self) -> None:
        proxies = tuple(_network(part.strip()) for named in self.trusted_proxies for part in named.split(","))
        place = self._place()
        logging.config.dictConfig(logs.CONFIG)
        _allow_many_connections()
        stop_tidily()
        # The port first: a second server, started by mistake, must not migrate the database under the first.
        with listen(self.host, self.port) as listener, closing(Database(place)) as database:
            own_url, home_urls = urls_of(listener)
            home_urls = [] if proxies else home_urls  # Players come through the proxy.
            hosting = Hosting(
                place,
                site_id(database),
                next(iter(home_urls), None),
                self.solvers,
                self.requests_per_minute,
                self.players_per_hour,
                proxies,
                self.log_requests,
            )
            with suppress(KeyboardInterrupt):
                announce(own_url, home_urls, say("cli.kept_in", place=database.name))
                logs.log("started", version=__version__, url=own_url, database=database.name, workers=self.workers)

                from pasyans.server.running import serve_many

                serve_many(hosting, listener, self.workers)
        logs.log("stopped")

    def _place(self) -> Path | str:
        """A SQLite file or a PostgreSQL URL."""
        scheme, _, rest = (self.database or "").strip().partition("://")
        if scheme.lower() in ("postgresql", "postgres", "postgresql+psycopg"):
            return f"postgresql://{rest}"
        if self.database is None:
            file = (self.data or user_data_path("pasyans", appauthor=False) / "hosted") / DATABASE_FILE
        elif scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
            file = Path(rest[1:])
        else:
            raise PasyansError("unavailable", "bad_database_url")
        check_folder(file.parent)
        return file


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
