"""`pasyans play`: serves one player on loopback, and opens the browser."""

import gc
import signal
import threading
import webbrowser
from contextlib import closing, suppress
from typing import Annotated
from urllib.parse import urlencode

import typer

from pasyans.cli.flags import GAME_HELP, Data, Number, Options, UsageError
from pasyans.cli.instance import HOST, claim, listen
from pasyans.cli.locations import DATABASE_FILE, data_folder
from pasyans.cli.output import tr
from pasyans.core.registry import parse_rules
from pasyans.core.shuffle import parse_number


def command(
    options: Options,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    number: Number = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="P", help=tr("help.port"))] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help=tr("help.no_browser"))] = False,
    data: Data = None,
) -> None:
    if options and game is None:
        raise UsageError(tr("cli.flags_need_game"))
    path = page_path(game, number, options)
    folder = data or data_folder()
    with claim(folder, port) as instance:
        url = f"http://{HOST}:{instance.port}{path}"
        if instance.listener is None:
            print(tr("cli.already_running", url=url), flush=True)
            if port and port != instance.port:
                print(tr("cli.port_unused", port=port), flush=True)
            if not no_browser:
                _open_browser(url)
            return

        treat_signals_as_ctrl_c()
        # What loads now lives for good. Collecting it would only slow the start, and later hold up replies.
        gc.disable()
        # Imported late, so that a second start is instant, and the browser starts while the server loads.
        from pasyans.store.opening import open_database
        from pasyans.store.players import local_player

        with closing(open_database(folder / DATABASE_FILE)) as database, suppress(KeyboardInterrupt):
            local_player(database)
            print(tr("cli.running", url=url, folder=folder), flush=True)
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=_open_browser, args=(url,), daemon=True).start()

            from pasyans.server.uvicorn_server import serve_one

            gc.freeze()
            gc.enable()
            serve_one(database, instance.listener, listen)


def page_path(game: str | None, number: str | None, options: Options) -> str:
    if game is None:
        return "/"
    rules = parse_rules(game, options)
    if number is None and not options:
        return f"/{rules.game}"
    query = urlencode({option: str(value).lower() for option, value in rules.options.items()})
    return f"/{rules.game}?{query}" if number is None else f"/{rules.game}/{parse_number(number)}?{query}"


def treat_signals_as_ctrl_c() -> None:
    """A `kill` or a closed terminal acts as Ctrl+C does, so that the database is left whole in its one file."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _open_browser(url: str) -> None:
    if not webbrowser.open(url):
        print(tr("cli.no_browser"), flush=True)
