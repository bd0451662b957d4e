"""The arguments and flags that commands share."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from pasyans import __version__
from pasyans.cli.output import LANGUAGE, tr
from pasyans.core.errors import PasyansError, quote
from pasyans.core.registry import GAMES, games_with_option
from pasyans.texts import join_words, list_titles

Options: TypeAlias = dict[str, object]


class UsageError(typer.TyperException):
    exit_code = 2


def _explained_name(game: str) -> str:
    """A name is in Latin letters, so a title in other letters is given beside it."""
    title = list_titles(LANGUAGE, [game])
    return game if title.isascii() else f"{game} ({title})"


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pasyans {__version__}")
        raise typer.Exit


GAME_HELP = join_words(LANGUAGE, "or", list(map(_explained_name, GAMES))) + "."

_Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help=tr("help.version"))]
Game = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
File = Annotated[str, typer.Argument(metavar="FILE", help=tr("help.file"))]
Number = Annotated[str | None, typer.Argument(metavar="NUMBER", help=tr("help.number"))]
Data = Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help=tr("help.data"))]
AsJson = Annotated[bool, typer.Option("--json", help=tr("help.json"))]
States = Annotated[int | None, typer.Option(metavar="N", help=tr("help.states"))]
Memory = Annotated[int, typer.Option(metavar="MB", help=tr("help.memory"))]


def parse_seconds(written: str | None) -> float | None:
    """Russian writes a decimal comma, so one is accepted, unless it could be a thousands separator."""
    if written is None:
        return None
    try:
        return float(written if re.fullmatch(r"[1-9]\d*,\d{3}", written) else written.replace(",", "."))
    except ValueError:
        raise PasyansError("bad_budget", "seconds_value", value=quote(written)) from None


def _rule_flag(option: str, taken: set[str]) -> inspect.Parameter:
    """Games that have an option of the same name share its flag. If the name is `taken`, it is `--rule-NAME`."""
    games = games_with_option(option)
    choices = [choice for game in games for choice in GAMES[game].CHOICES[option]]
    kinds = set(map(type, choices))
    kind = kinds.pop() if len(kinds) == 1 else str
    name = (f"rule_{option}" if taken & {option, f"no_{option}"} else option).replace("_", "-")
    flag = typer.Option(
        f"--{name}/--no-{name}" if kind is bool else f"--{name}",
        metavar=None if kind is bool else "|".join(dict.fromkeys(map(str, choices))),
        help=f"{list_titles(LANGUAGE, games)}: {tr(f'help.{option}', game=games[0])}",
        rich_help_panel=tr("help.rules"),
    )
    annotation = Annotated[kind | None, flag]  # type: ignore[valid-type]
    return inspect.Parameter(f"rule_{option}", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--version`, and the rule flags if the command takes `options`. Those that are set reach it in that dict."""
    own = dict(inspect.signature(command).parameters)
    takes_options = own.pop("options", None) is not None
    options = [option for game in GAMES.values() for option in game.CHOICES] if takes_options else []
    rule_flags = {option: _rule_flag(option, {*own, "json", "help", "version"}) for option in options}

    @wraps(command)
    def wrapper(version: bool, **arguments: Any) -> None:  # noqa: ANN401
        given = {
            option: value for option, flag in rule_flags.items() if (value := arguments.pop(flag.name)) is not None
        }
        command(**arguments, **({"options": given} if takes_options else {}))

    version = inspect.Parameter("version", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=_Version)
    wrapper.__signature__ = inspect.Signature([*own.values(), version, *rule_flags.values()])  # type: ignore[attr-defined]
    return wrapper
