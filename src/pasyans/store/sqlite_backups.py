"""The copies that migrations leave beside a SQLite file. Under `play`, what is deleted must leave them too."""

import glob
import json
import sqlite3
from collections.abc import Collection
from contextlib import closing
from datetime import date
from pathlib import Path

from pasyans.store.schema import REVISION


def new_backup_path(path: Path) -> Path:
    return path.with_suffix(f".before-{REVISION}.{date.today()}{path.suffix}")


def backups_of(path: Path, ending: str = "") -> list[Path]:
    return list(path.parent.glob(f"{glob.escape(path.stem)}.before-[0-9]*{glob.escape(path.suffix)}{ending}"))


def delete_backups(path: Path) -> None:
    """With their logs, and any that was left half made."""
    for file in backups_of(path, "*"):
        file.unlink(missing_ok=True)


def delete_games(backup: Path, ids: Collection[str]) -> None:
    with closing(sqlite3.connect(backup, isolation_level=None)) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        if connection.execute(
            "DELETE FROM games WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))]
        ).rowcount:
            connection.execute("VACUUM")
