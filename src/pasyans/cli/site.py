"""`pasyans site`: writes the whole product as static files."""

from pathlib import Path

from pasyans.cli.output import figure, say
from pasyans.site.folder import write_site


def write(folder: Path) -> None:
    size = write_site(folder)
    print(say("cli.site.written", path=folder, megabytes=figure(size / 1e6, 1)))
