"""Refuses a request before any work is done for it, and tells the browser what the page may do."""

import re

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pasyans.core.errors import PasyansError, quote
from pasyans.server.hosting import Hosting
from pasyans.server.logs import log_refusal
from pasyans.server.rate_limits import RateLimit, client_of
from pasyans.server.responses import error_response

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")

# The page draws the cards' pictures itself, and shows them as blobs.
_PAGE_POLICY = (
    b"default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; "
    b"frame-ancestors 'none'"
)
# A worker has the policy of its own script. Safari before 16 knows no 'wasm-unsafe-eval', and needs this wider one.
_ENGINE_POLICY = _PAGE_POLICY + b"; script-src 'self' 'unsafe-eval'"
_ENGINE_WORKER = "/engine/worker.js"
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Security:
    def __init__(self, app: ASGIApp, hosting: Hosting | None) -> None:
        self._app = app
        self._check_sender = _check_own_site if hosting else _check_loopback
        self._requests = RateLimit(hosting.requests_per_minute if hosting else 0, 60, "too_many_requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        state, is_api = scope.setdefault("state", {}), scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _ENGINE_POLICY if scope["path"].endswith(_ENGINE_WORKER) else _PAGE_POLICY
                headers = message["headers"] = [*message["headers"], (b"content-security-policy", policy), *_HEADERS]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store" if is_api else b"no-cache"))
                if "cookie" in state:
                    headers.append((b"set-cookie", state["cookie"].encode()))
            await send(message)

        app = self._app
        try:
            if is_api:  # The page's files come from memory, and a first visit fetches a hundred.
                self._requests.spend(client_of(scope))
            self._check_sender(dict(reversed(scope["headers"])))
            if "\0" in scope["path"]:  # PostgreSQL could not even look for it.
                raise PasyansError("not_found", "no_such_route", method=scope["method"], path=quote(scope["path"]))
        except PasyansError as refusal:
            log_refusal(scope, refusal)
            app = error_response(refusal)
        return await app(scope, receive, send_with_headers)


def _check_loopback(headers: dict[bytes, bytes]) -> None:
    """A foreign Host means that a site's name was pointed at loopback; a foreign Origin, that its page is calling."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        raise PasyansError("forbidden", "foreign_host", value=quote(host))
    origin = headers.get(b"origin", b"").decode("latin-1")
    if b"origin" in headers and origin.lower() != f"http://{host}":
        raise PasyansError("forbidden", "foreign_origin", value=quote(origin))


def _check_own_site(headers: dict[bytes, bytes]) -> None:
    """Any Host will do, as a cookie goes only to its own. A proxy may change it, so the browser's word comes first."""
    origin, site = headers.get(b"origin"), headers.get(b"sec-fetch-site")
    if origin is None or site == b"same-origin":
        return
    if site or origin.lower().partition(b"://")[2] != headers.get(b"host", b"").lower():
        raise PasyansError("forbidden", "foreign_origin", value=quote(origin.decode("latin-1")))
