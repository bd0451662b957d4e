"""What a phone needs to put the games on its home screen."""

import json

from pasyans.core.registry import GAMES
from pasyans.texts import text

# Drawn from art/icon.svg with rsvg-convert and `pngquant --strip 128`. The maskable icon and Apple's have a square
# background, and margins of 10 and 2 of the SVG's 64 units.
_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


def manifest(language: str) -> bytes:
    """With no `id`, the app is known by its start: the same in every language, and apart from another site's."""
    fields = {
        "lang": language,
        "name": text(language, "app.name"),
        "short_name": text(language, "app.name"),
        "description": text(language, "app.tagline"),
        "start_url": "../",
        "scope": "../",
        "display": "standalone",
        "background_color": "#26332e",
        "theme_color": "#26332e",
        "categories": ["games"],
        "icons": [
            {
                "src": f"../static/art/icons/{name}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
        "shortcuts": [{"name": text(language, f"game.{game}"), "url": f"../#{game}"} for game in GAMES],
    }
    return json.dumps(fields, ensure_ascii=False).encode()
