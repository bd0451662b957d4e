"""Everything a player reads: a folder for each language, and in it a file for each subject. The page shares them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ru")
FOLDER = Path(__file__).parent


@cache
def catalogue(language: str) -> dict[str, Any]:
    """A text with a count has a form for each plural."""
    files = sorted((FOLDER / language).glob("*.json"))
    return {key: entry for file in files for key, entry in json.loads(file.read_bytes()).items()}


def text(language: str, key: str, /, **values: object) -> str:
    return str(catalogue(language if language in LANGUAGES else "en")[key]).format(**values)
