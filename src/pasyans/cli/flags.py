"""The arguments and flags that commands share."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from pasyans import __version__
from pasyans.cli.output import say
from pasyans.core.errors import PasyansError, quote

Options: TypeAlias = dict[str, object]


class UsageError(typer.TyperException):
    exit_code = 2


def _show_version(asked: bool) -> None:
    if asked:
        print(f"pasyans {__version__}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help=say("help.version"))]
Game = Annotated[str, typer.Argument(metavar="GAME", help=say("help.game"))]
File = Annotated[str, typer.Argument(metavar="FILE", help=say("help.file"))]
Number = Annotated[str | None, typer.Argument(metavar="NUMBER", help=say("help.number"))]
Data = Annotated[Path | None, typer.Option(metavar="DIR", readable=False, help=say("help.data"))]
DatabaseUrl = Annotated[str | None, typer.Option(metavar="URL", envvar="PASYANS_DATABASE", help=say("help.database"))]
AsJson = Annotated[bool, typer.Option("--json", help=say("help.json"))]
States = Annotated[int | None, typer.Option(metavar="N", help=say("help.states"))]
Memory = Annotated[int, typer.Option(metavar="MB", help=say("help.memory"))]


def parse_seconds(written: str | None) -> float | None:
    """A decimal comma is taken, as Russian output has one, but not where it could mark thousands."""
    if written is None:
        return None
    try:
        return float(written if re.fullmatch(r"[1-9]\d*,\d{3}", written) else written.replace(",", "."))
    except ValueError:
        raise PasyansError("bad_budget", "seconds_value", value=quote(written)) from None


def _rule_flag(option: str, kind: object, *names: str, metavar: str | None = None) -> inspect.Parameter:
    flag = typer.Option(*names, metavar=metavar, help=say(f"help.{option}"), rich_help_panel=say("help.rules"))
    return inspect.Parameter(option, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, flag])


_RULE_FLAGS = (
    _rule_flag("groups", str | None, metavar="king|any"),
    _rule_flag("redeals", int | None, metavar="3|2|1|0"),
    _rule_flag("suits", int | None, metavar="4|2|1"),
    _rule_flag("empty_deal", bool | None, "--empty-deal/--no-empty-deal"),
    _rule_flag("collect", str | None, metavar="auto|manual"),
)


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the rule flags. Those that are set reach it together, as `options`."""

    @wraps(command)
    def flagged(**arguments: Any) -> None:  # noqa: ANN401
        flags = {flag.name: arguments.pop(flag.name) for flag in _RULE_FLAGS}
        command(options={option: value for option, value in flags.items() if value is not None}, **arguments)

    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "options"]
    flagged.__signature__ = inspect.Signature([*own, *_RULE_FLAGS])  # type: ignore[attr-defined]
    return flagged
