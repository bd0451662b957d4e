"""A hosted server's log: a line of JSON for each event, on standard error. No cookie, link or body goes into it."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from starlette.types import Scope

from pasyans.core.errors import PasyansError
from pasyans.server.rate_limits import client_of

_QUIET_SECONDS = 10
_LONGEST_PATH = 200

_log = logging.getLogger("pasyans")
_log.addHandler(logging.NullHandler())  # `play` keeps no log.


class _JSONLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
            "pid": record.process,
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class _WorkerDeaths(logging.Filter):
    """Of uvicorn's small talk, a host needs only this. It may be the one sign that memory has run out."""

    def filter(self, record: logging.LogRecord) -> bool:
        if died := re.fullmatch(r"Child process \[(\d+)\] died", str(record.msg)):
            _log.warning("worker_died", extra={"facts": {"worker": int(died[1])}})
        return record.levelno >= logging.WARNING


class _NoFloods(logging.Filter):
    """A trouble that goes on is told now and then, with the number of times that were left out."""

    def __init__(self) -> None:
        self._told: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        facts = getattr(record, "facts", {})
        kind = (record.pathname, record.lineno, facts.get("cause"), record.exc_info and record.exc_info[0])
        told_at, left_out = self._told.get(kind, (0, 0))
        if abs(record.created - told_at) < _QUIET_SECONDS:
            self._told[kind] = (told_at, left_out + 1)
            return False
        self._told[kind] = (record.created, 0)
        if left_out:
            record.facts = facts | {"left_out": left_out}
        return True


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": _JSONLines}},
    "filters": {"no_floods": {"()": _NoFloods}, "worker_deaths": {"()": _WorkerDeaths}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["no_floods"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "pasyans": {"level": "INFO"},
        "uvicorn.error": {"level": "INFO", "filters": ["worker_deaths"]},
        # It reports each dead connection with a traceback, and the refusal that follows says it all.
        "sqlalchemy.pool": {"level": "CRITICAL"},
    },
}


def log(event: str, **facts: object) -> None:
    _log.info(event, extra={"facts": facts})


def log_refusal(scope: Scope, error: PasyansError) -> None:
    """Those that a host may have to act on. A player's mistake is none of them."""
    if error.reason not in ("unavailable", "busy", "forbidden"):
        return
    facts = {"cause": error.cause, **request_facts(scope)}
    if error.__cause__:
        facts["detail"] = str(error.__cause__).partition("\n")[0]
    _log.log(logging.ERROR if error.reason == "unavailable" else logging.WARNING, "refused", extra={"facts": facts})


def request_facts(scope: Scope) -> dict[str, Any]:
    return {"method": scope["method"], "path": scope["path"][:_LONGEST_PATH], "client": client_of(scope)}
