"""The picture that a messenger shows for a link. Most of their crawlers take only a whole address for it."""

from html import escape

PICTURE = "art/preview.png"


def with_preview(document: bytes, url: str) -> bytes:
    """`url` is the page's own address."""
    picture = f"static/{PICTURE}"
    return document.replace(f'"{picture}"'.encode(), f'"{escape(url.rstrip("/"))}/{picture}"'.encode())
