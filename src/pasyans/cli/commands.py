"""The list of commands. Each is the function `command` in the module of its name, and its parameters are its flags."""

from importlib import import_module

import typer

from pasyans.cli.arguments import rejoin_unquoted
from pasyans.cli.flags import with_shared_flags
from pasyans.cli.output import LANGUAGE, tr
from pasyans.core.registry import GAMES, find_game
from pasyans.texts import list_titles

COMMANDS = ("play", "serve", "site", "players", "shortcut", "deal", "replay", "solve", "hint", "review", "survey")


def run(arguments: list[str]) -> int:
    """Returns the exit status. With no command named, it is `play`."""
    arguments = rejoin_unquoted(arguments) or ["play"]
    first = arguments[0]
    if find_game(first) or (first.startswith("--") and first not in ("--help", "--version")):
        arguments = ["play", *arguments]
    app = typer.Typer(
        help=tr("help.pasyans", games=list_titles(LANGUAGE, GAMES)),
        callback=with_shared_flags(lambda: None),
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in COMMANDS:
        # The others are only listed, so that no command waits for their imports.
        command = import_module(f"pasyans.cli.{name}").command if name == arguments[0] else lambda: None
        app.command(name, help=tr(f"help.{name}"))(with_shared_flags(command))
    return app(arguments, prog_name="pasyans", standalone_mode=False) or 0
