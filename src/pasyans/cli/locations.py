"""Where a host's data is kept."""

from pathlib import Path

from platformdirs import user_data_path

from pasyans.cli.play import DATABASE_FILE
from pasyans.core.errors import PasyansError


def database_location(data: Path | None, url: str | None) -> Path | str:
    """A SQLite file or a PostgreSQL URL, from `--data` and `--database`."""
    if url is None:
        return (data or _usual_folder()) / DATABASE_FILE
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() in ("postgresql", "postgres", "postgresql+psycopg"):
        return f"postgresql://{rest}"
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return Path(rest[1:])
    raise PasyansError("unavailable", "bad_database_url")


def address_file(place: Path | str, site_id: str) -> Path:
    """Holds the address of the last start. It is not in the database, which machines of different addresses share."""
    return place.with_suffix(".address") if isinstance(place, Path) else _usual_folder() / f"{site_id}.address"


def _usual_folder() -> Path:
    return user_data_path("pasyans", appauthor=False) / "hosted"
