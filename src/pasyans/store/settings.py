"""One player's settings. Each has a row, so that two devices that change different ones keep both changes."""

import json
from collections.abc import Mapping
from contextlib import nullcontext, suppress

import sqlalchemy as sa

from pasyans.store.database import Database
from pasyans.store.schema import settings


def read_settings(database: Database, player_id: str, *, skip_damaged: bool = False) -> dict[str, object]:
    """Only those that the player has set: the defaults belong to the page."""
    with database.reading() as connection:
        rows = connection.execute(sa.select(settings.c.name, settings.c.value).filter_by(player_id=player_id)).all()
    chosen = {}
    for name, value in rows:
        with suppress(ValueError) if skip_damaged else nullcontext():
            chosen[name] = json.loads(value)
    return chosen


def change_settings(database: Database, player_id: str, changes: Mapping[str, object]) -> None:
    with database.writing(player_id) as connection:
        for name, value in changes.items():
            key = {"player_id": player_id, "name": name}
            connection.execute(settings.delete().filter_by(**key))
            connection.execute(settings.insert(), key | {"value": json.dumps(value)})
