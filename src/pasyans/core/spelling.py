"""Normalizes numbers, names, moves and cards as people type and paste them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pasyans.core.errors import PasyansError, quote

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_OTHER_DASHES = "\N{MINUS SIGN}\N{HYPHEN BULLET}\N{SOFT HYPHEN}"  # Unicode does not class these as dashes.
_LOOK_ALIKES = str.maketrans("авекмнорстух", "abekmhopctyx")


def normalize(written: str) -> str:
    """With every dash a hyphen, one space between words, and nothing that cannot be seen."""
    return " ".join(_NOT_ASCII.sub(_normalize_character, written).split())


def _normalize_character(match: re.Match[str]) -> str:
    sign = match[0]
    category = unicodedata.category(sign)
    if category == "Pd" or sign in _OTHER_DASHES:
        return "-"
    is_variation_selector = "\ufe00" <= sign <= "\ufe0f"
    return "" if category == "Cf" or is_variation_selector else sign


def fold(written: str) -> str:
    """For comparisons only: normalized, in lower case, with Latin letters for their Cyrillic look-alikes."""
    return normalize(written).lower().translate(_LOOK_ALIKES)


def fold_value(value: object) -> str:
    """For comparisons only: `3`, `3.0` and `"3"` are equal, and so are `true` and `"True"`, but not `1`."""
    return (fold(value) if isinstance(value, str) else quote(value)).removesuffix(".0")


def normalize_keys(data: dict[Any, Any], reason: str = "bad_record") -> dict[Any, Any]:
    """`Empty-Deal` is `empty_deal`."""
    keys = [normalize(key).lower().replace("-", "_").replace(" ", "_") if isinstance(key, str) else key for key in data]
    if len(found := dict(zip(keys, data.values(), strict=True))) < len(data):
        raise repeated_key(keys, reason)
    return found


def repeated_key(keys: Iterable[object], reason: str = "bad_record") -> PasyansError:
    """A repeated key is refused, since one of its values would be lost unnoticed."""
    ((repeated, _),) = Counter(keys).most_common(1)
    return PasyansError(reason, "repeated_key", value=quote(repeated))
