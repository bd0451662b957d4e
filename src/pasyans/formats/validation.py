"""Words pydantic's validation errors as ours."""

from collections.abc import Iterable, Mapping
from typing import Any

from pasyans.core.errors import PasyansError, quote, unknown_name


def validation_error(problems: Iterable[Mapping[str, Any]], known_keys: Iterable[str]) -> PasyansError:
    """For one of the problems: a missing key comes last, as a misspelt one would explain it."""
    problem = min(problems, key=lambda found: found["type"] == "missing")
    kind, path, value = problem["type"], problem["loc"], problem["input"]
    if not path and kind != "string_unicode":
        return PasyansError("bad_record", "not_a_record", value=quote(value))
    if not path or (kind == "extra_forbidden" and len(path) == 1):
        return unknown_name("bad_record", "unknown_key", path[0] if path else value, known_keys)
    key = quote(".".join(map(str, path))).strip('"')
    if kind == "missing":
        return PasyansError("bad_move" if key == "move" else "bad_record", "missing_key", key=key)
    expected = "It is not written as it should be" if kind == "string_pattern_mismatch" else problem["msg"]
    return PasyansError("bad_record", "bad_value", key=key, value=quote(value), expected=expected)
