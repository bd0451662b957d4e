"""What a phone needs to put the games on its home screen."""

import json
from functools import cache

from pasyans.rules.games import GAMES
from pasyans.server.release import File
from pasyans.texts import text

_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@cache
def manifest(language: str) -> File:
    """One `id` in every language, and icons outside the release's folder, so that it stays the same app."""
    fields = {
        "id": "/",
        "lang": language,
        "name": text(language, "app.name"),
        "short_name": text(language, "app.name"),
        "description": text(language, "app.tagline"),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#26332e",
        "theme_color": "#26332e",
        "categories": ["games"],
        "icons": [
            {"src": f"/static/art/icons/{name}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in _ICONS
        ],
        "shortcuts": [{"name": text(language, f"game.{game}"), "url": f"/{game}"} for game in GAMES],
    }
    return File(json.dumps(fields, ensure_ascii=False).encode(), "application/manifest+json")
