"""Keeps other web sites away from a server that has no login, and tells the browser what the page may do."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pasyans.rules.errors import PasyansError, quote
from pasyans.web.replies import error_response

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")

_HEADERS = {
    "Content-Security-Policy": (
        # The page draws the cards' pictures itself, and shows them as blobs.
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class LoopbackGuard:
    """A foreign Host means that a site's name was pointed at loopback; a foreign Origin, that its page is calling."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (error_response(refusal) if refusal else self._app)(scope, receive, send_with_headers)


def _refusal(headers: Headers) -> PasyansError | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        return PasyansError("forbidden", "foreign_host", value=quote(host))
    origin = headers.get("origin")
    if origin is not None and origin.lower() != f"http://{host}":
        return PasyansError("forbidden", "foreign_origin", value=quote(origin))
    return None
