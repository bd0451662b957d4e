"""The words and the picture that a messenger shows for a link."""

from html import escape

from pasyans.core.registry import GAMES
from pasyans.texts import LANGUAGES, list_titles, text

PICTURE = "art/preview.png"


def description() -> str:
    """In every language, as a crawler does not say whom it reads for."""
    sentences = (text(language, "app.description", games=list_titles(language, GAMES)) for language in LANGUAGES)
    return escape(" ".join(sentences))


def with_preview(document: bytes, url: str) -> bytes:
    """`url` is the page's own address. Most crawlers take only a whole address for the picture."""
    picture = f"static/{PICTURE}"
    return document.replace(f'"{picture}"'.encode(), f'"{escape(url.rstrip("/"))}/{picture}"'.encode())
