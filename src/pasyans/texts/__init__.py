"""Everything a player reads, in one catalogue for each language. The page loads the same files."""

import json
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
FOLDER = Path(__file__).parent


@cache
def _catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_bytes())
    return texts


def text(language: str, key: str, /, **values: object) -> str:
    return _catalogue(language if language in LANGUAGES else "en")[key].format(**values)
