"""Where data is kept."""

from pathlib import Path

from platformdirs import user_data_path

from pasyans.core.errors import PasyansError

DATABASE_FILE = "pasyans.sqlite3"


def data_folder() -> Path:
    """That of `play`. `serve` has one of its own inside it."""
    return user_data_path("pasyans", appauthor=False)


def database_location(data: Path | None, url: str | None) -> Path | str:
    """A SQLite file or a PostgreSQL URL, from `--data` and `--database`."""
    if url is None:
        return (data or data_folder() / "hosted") / DATABASE_FILE
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() in ("postgresql", "postgres", "postgresql+psycopg"):
        return f"postgresql://{rest}"
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return Path(rest[1:])
    raise PasyansError("unavailable", "bad_database_url")


def address_file(place: Path | str, site_id: str) -> Path:
    """Holds the address of the last start. It is not in the database, which machines of different addresses share."""
    return place.with_suffix(".address") if isinstance(place, Path) else data_folder() / "hosted" / f"{site_id}.address"
