"""A hosted server's log: a line of JSON for each event, on standard error. No cookie, link or body goes into it."""

import logging
from typing import Any

from starlette.types import Scope

from pasyans.core.errors import PasyansError
from pasyans.server.rate_limits import client_of

_QUIET_SECONDS = 10
_LONGEST_PATH = 200

logger = logging.getLogger("pasyans")
logger.addHandler(logging.NullHandler())  # `play` keeps no log.


class _Throttle(logging.Filter):
    """A trouble that goes on is logged now and then, with the number of times that were left out."""

    def __init__(self) -> None:
        self._logged: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = (record.pathname, record.lineno, getattr(record, "cause", None), record.exc_info and record.exc_info[0])
        logged_at, left_out = self._logged.get(kind, (0, 0))
        is_due = abs(record.created - logged_at) >= _QUIET_SECONDS
        self._logged[kind] = (record.created, 0) if is_due else (logged_at, left_out + 1)
        if left_out:
            record.left_out = left_out
        return is_due


def _add_level(record: logging.LogRecord) -> bool:
    record.level = record.levelname.lower()
    return True


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": ["time", "level", "message", "process"],
            "timestamp": "time",
            "rename_fields": {"message": "event", "process": "pid", "exc_info": "traceback"},
        }
    },
    "filters": {"throttle": {"()": _Throttle}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["throttle", _add_level]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # The pool reports each dead connection with a traceback, and the refusal that follows says it all.
    "loggers": {"pasyans": {"level": "INFO"}, "sqlalchemy.pool": {"level": "CRITICAL"}},
}


def log(event: str, **fields: object) -> None:
    logger.info(event, extra=fields)


def log_refusal(scope: Scope, error: PasyansError) -> None:
    """Those that a host may have to act on. A player's mistake is none of them."""
    if error.reason not in ("unavailable", "busy", "forbidden"):
        return
    fields = {"cause": error.cause, **request_fields(scope)}
    if error.__cause__:
        fields["detail"] = str(error.__cause__).partition("\n")[0]
    logger.log(logging.ERROR if error.reason == "unavailable" else logging.WARNING, "refused", extra=fields)


def request_fields(scope: Scope) -> dict[str, Any]:
    return {"method": scope["method"], "path": scope["path"][:_LONGEST_PATH], "client": client_of(scope)}
