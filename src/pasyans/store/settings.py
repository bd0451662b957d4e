"""One player's settings. Each has a row, so that two devices that change different ones keep both changes."""

import json
from collections.abc import Mapping
from contextlib import nullcontext, suppress

import sqlalchemy as sa

from pasyans.store.database import Database
from pasyans.store.schema import settings


class Settings:
    def __init__(self, database: Database, player_id: str) -> None:
        self._database = database
        self._player_id = player_id

    def chosen(self, *, skip_damaged: bool = False) -> dict[str, object]:
        """Only those that the player has set: the defaults belong to the page."""
        query = sa.select(settings.c.name, settings.c.value).where(settings.c.player_id == self._player_id)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        chosen = {}
        for name, value in rows:
            with suppress(ValueError) if skip_damaged else nullcontext():
                chosen[name] = json.loads(value)
        return chosen

    def change(self, changes: Mapping[str, object]) -> None:
        with self._database.writing(self._player_id) as connection:
            for name, value in changes.items():
                key = {"player_id": self._player_id, "name": name}
                connection.execute(settings.delete().filter_by(**key))
                connection.execute(settings.insert(), key | {"value": json.dumps(value)})
