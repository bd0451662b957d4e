"""Tells the player in the browser that the games could not start.

The page is served rather than saved: the disk may be full, and a browser in a sandbox cannot read our files.
"""

import secrets
import threading
import webbrowser
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pasyans.cli.output import LANGUAGE, print_error
from pasyans.texts import text

_SECONDS_FOR_THE_BROWSER = 300
_STYLE = """
body { max-width: 36em; margin: 2em auto; padding: 0 1em; font: 1.5rem/1.5 system-ui, sans-serif }
body { background: #0e402e; color: #fffaf0 }
section + section { margin-top: 3em; font-size: 1.1rem }
blockquote { margin: 0; padding: 1em; border-radius: .5em; background: #fffaf0; color: #222; overflow-wrap: anywhere }
"""


def show_failure(causes: dict[str, str]) -> None:
    """`causes` is by language. Returns once the browser has the page, or has had long enough."""
    page, path, shown = _page(causes), f"/{secrets.token_urlsafe()}", threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
            shown.set()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}{path}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        shown.wait(_SECONDS_FOR_THE_BROWSER)
        server.shutdown()
    print_error(causes[LANGUAGE])  # For the system's log, where there is one.


def _page(causes: dict[str, str]) -> bytes:
    """In every language, the system's first: a desktop may not pass its own on, and a helper may read another."""
    sections = "".join(
        f'<section lang="{language}"><h1>{text(language, "cli.not_started")}</h1>'
        f"<p>{text(language, 'cli.not_started_advice')}</p>"
        f"<blockquote>{escape(causes[language])}</blockquote></section>"
        for language in sorted(causes, key=lambda language: language != LANGUAGE)
    )
    head = f"<title>{text(LANGUAGE, 'cli.not_started')}</title><style>{_STYLE}</style>"
    return f'<!doctype html><html lang="{LANGUAGE}">{head}{sections}</html>'.encode(errors="replace")
