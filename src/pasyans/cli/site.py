"""`pasyans site`: writes the whole product as static files."""

import re
from pathlib import Path
from typing import Annotated

import typer

from pasyans.cli.flags import UsageError
from pasyans.cli.output import format_number, tr
from pasyans.core.errors import quote
from pasyans.site.folder import write_site


def command(
    out: Annotated[Path, typer.Argument(metavar="OUT", readable=False, help=tr("help.site_out"))],
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help=tr("help.site_url"))] = None,
) -> None:
    if url is not None and not (url.isprintable() and re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", url)):
        raise UsageError(tr("cli.site.bad_url", value=quote(url)))
    size = write_site(out, url and url.removesuffix("index.html"))
    print(tr("cli.site.written", path=out, megabytes=format_number(size / 1e6, 1)))
    if not url:
        print(tr("cli.site.no_url"))
