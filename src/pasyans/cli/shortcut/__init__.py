"""`pasyans shortcut`: an icon on the desktop and in the applications menu."""

from typing import Annotated

import typer

from pasyans.cli.flags import Data
from pasyans.cli.output import tr
from pasyans.cli.shortcut import install


def command(
    data: Data = None,
    remove: Annotated[bool, typer.Option("--remove", help=tr("help.remove"))] = False,
) -> None:
    if not (install.remove() if remove else install.add(data)):
        raise typer.Exit(1)
