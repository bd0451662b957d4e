"""`pasyans site`: writes the whole product as static files."""

import re
from pathlib import Path

from pasyans.cli.flags import UsageError
from pasyans.cli.output import format_number, tr
from pasyans.core.errors import quote
from pasyans.site.folder import write_site


def write(folder: Path, url: str | None) -> None:
    if url is not None and not (url.isprintable() and re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url)):
        raise UsageError(tr("cli.site.bad_url", value=quote(url)))
    size = write_site(folder, url and url.removesuffix("index.html"))
    print(tr("cli.site.written", path=folder, megabytes=format_number(size / 1e6, 1)))
    if not url:
        print(tr("cli.site.no_url"))
