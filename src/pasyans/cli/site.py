"""`pasyans site`: writes the whole product as static files."""

import re
from pathlib import Path

from pasyans.cli.flags import UsageError
from pasyans.cli.output import figure, say
from pasyans.core.errors import quote
from pasyans.site.folder import write_site


def write(folder: Path, url: str | None) -> None:
    if url is not None and not (url.isprintable() and re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url)):
        raise UsageError(say("cli.site.bad_url", value=quote(url)))
    size = write_site(folder, url and url.removesuffix("index.html"))
    print(say("cli.site.written", path=folder, megabytes=figure(size / 1e6, 1)))
    if not url:
        print(say("cli.site.no_url"))
