"""Which of the texts the page is sent, and when."""

import json
import re

from pasyans.texts import LANGUAGES, catalogue

# A game's own text has its name before the key.
_FOR_COMMANDS = re.compile(r"(game\.\w+\.)?(cli|help)\.")
_FOR_HINTS = re.compile(r"(game\.\w+\.)?hint\.")
_FOR_GUIDE = re.compile(r"(game\.\w+\.)?guide\.")


def page_texts(language: str, *, is_site: bool) -> dict[str, bytes]:
    """A site has no server and no other devices, so a key that ends in `.site` gives it words of its own."""
    keys = (key for key in catalogue(language) if not _FOR_COMMANDS.match(key) and not _FOR_HINTS.match(key))
    texts = {key: catalogue(language)[key] for key in keys if is_site or not key.startswith("keeping.")}
    for_site = {key.removesuffix(".site"): texts.pop(key) for key in list(texts) if key.endswith(".site")}
    texts |= for_site if is_site else {}
    guide = {key: texts.pop(key) for key in list(texts) if _FOR_GUIDE.match(key)}  # It loads after the table.
    return {f"texts/{language}.json": _json(texts), f"texts/{language}-guide.json": _json(guide)}


def hint_texts() -> bytes:
    """They come with the engine, in every language, so that the table does not wait for them."""
    texts = {language: catalogue(language).items() for language in LANGUAGES}
    return _json({language: dict(item for item in texts[language] if _FOR_HINTS.match(item[0])) for language in texts})


def _json(texts: object) -> bytes:
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
