"""What the store asks of a database, of either kind. `opening.py` makes one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store.batch_queries import BatchQueries

TIMEOUT_SECONDS = 5  # For a lock, a connection or an answer. The page waits a little longer than this.


class Database(ABC):
    name: str  # For people: it holds no password.
    engine: sa.Engine  # Its connections begin no transaction by themselves.
    batch_queries = BatchQueries()

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Each statement stands alone."""
        return self.connected()

    @abstractmethod
    def writing(self, *player_ids: str) -> AbstractContextManager[sa.Connection]:
        """One transaction, which holds these players' lock from its start: nothing of theirs changes meanwhile."""

    @contextmanager
    def connected(self, engine: sa.Engine | None = None) -> Iterator[sa.Connection]:
        try:
            with (engine or self.engine).connect() as connection:
                yield connection
        except sa.exc.TimeoutError as error:
            raise PasyansError("busy", "database_busy") from error
        except sa.exc.DBAPIError as error:
            raise self.explain(error.orig or error) from error

    def refusal(self, cause: str, **details: object) -> PasyansError:
        return PasyansError("unavailable", cause, path=self.name, **details)

    @abstractmethod
    def damage_error(self) -> PasyansError: ...

    @abstractmethod
    def explain(self, error: BaseException) -> PasyansError:
        """The driver's error as ours."""

    @abstractmethod
    def inspecting(self) -> AbstractContextManager[sa.Connection]:
        """A first look, which changes nothing and refuses a database that cannot be used."""

    @abstractmethod
    def is_blank(self, tables: set[str]) -> bool: ...

    @abstractmethod
    def migrating(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that no other migration runs beside."""

    @abstractmethod
    def back_up(self, connection: sa.Connection) -> str:
        """Copies everything, as a migration begins, and says where to."""

    def finish_opening(self) -> None:  # noqa: B027
        """Whatever has to wait until the database is known to be ours."""

    def scrub(self, *, at_once: bool = False) -> None:  # noqa: B027
        """After a deletion: clears what is left of it in the data folder, now or at the next pause."""

    def delete_backups(self) -> None:  # noqa: B027
        """Those that migrations left in our own folder."""

    def close(self) -> None:
        self.engine.dispose()
