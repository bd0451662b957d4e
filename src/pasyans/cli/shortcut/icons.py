"""The icon in each system's format. Those of Windows and macOS are a header before one PNG."""

import struct
from pathlib import Path

import pasyans

_SVG = Path(pasyans.__file__).parent / "page/art/icon.svg"
# Drawn from the SVG by `rsvg-convert -w 256 -h 256 icon.svg | pngquant --strip 64 -`.
_PNG = Path(__file__).with_name("icon.png")


def svg() -> bytes:
    return _SVG.read_bytes()


def ico() -> bytes:
    png = _PNG.read_bytes()
    header = struct.pack("<3H", 0, 1, 1)  # Reserved, an icon, one image.
    image = struct.Struct("<4B2H2I")  # Width and height (0 is 256), palette, reserved, planes, bits, size, offset.
    return header + image.pack(0, 0, 0, 0, 1, 32, len(png), len(header) + image.size) + png


def icns() -> bytes:
    return _chunk(b"icns", _chunk(b"ic08", _PNG.read_bytes()))


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">4sI", kind, 8 + len(content)) + content


def keep(file: Path, icon: bytes) -> Path:
    """A copy outside the install, whose own paths change with each version of Python."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(icon)
    return file.resolve()  # For a Python from the Microsoft Store, Windows puts the file somewhere else.
