"""Whose games a request may reach. `play` has one player; under `serve`, a cookie says who it is."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import cookie_parser

from pasyans.server.rate_limits import client_of
from pasyans.store.batch import Sender
from pasyans.store.games import Games
from pasyans.store.players import key_hash, new_player, player_of
from pasyans.store.schema import LOCAL_PLAYER

_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow. Each visit renews it.
_SHORT_COOKIES = 1000
_NOBODY = ""


def device_secret(request: Request) -> str | None:
    """The secret in the cookie. It may belong to no player."""
    hosting = request.app.state.hosting
    return request.cookies.get(hosting.cookie) if hosting else None


def set_cookie(request: Request, secret: str | None) -> None:
    """On whatever reply the request gets, a refusal too. None clears it."""
    if hosting := request.app.state.hosting:
        life, secure = _COOKIE_SECONDS if secret else 0, "; Secure" if _is_https(request) else ""
        request.state.cookie = (
            f"{hosting.cookie}={secret or ''}; Max-Age={life}; Path=/; HttpOnly; SameSite=Lax{secure}"
        )


def _is_https(request: Request) -> bool:
    """Even an untrusted proxy is believed, since a client that lies can only lose its own cookie."""
    claims = (request.scope["scheme"], *(request.headers.get(name, "") for name in ("x-forwarded-proto", "origin")))
    return any(claim.lower().startswith("https") for claim in claims)


async def known_player_games(request: Request) -> Games | None:
    state = request.app.state
    if not state.hosting:
        return Games(state.database, LOCAL_PLAYER)
    if (device := device_secret(request)) and (player_id := await run_in_threadpool(player_of, state.database, device)):
        if request.method == "GET":
            set_cookie(request, device)
        return Games(state.database, player_id, state.hosting.quota)
    return None


async def player_games(request: Request) -> Games:
    """A stranger who only looks has no games, and leaves no trace. One who sends something becomes a player."""
    if games := await known_player_games(request):
        return games
    state = request.app.state
    if request.method != "POST":
        return Games(state.database, _NOBODY)
    return Games(state.database, await make_player(request), state.hosting.quota)


async def make_player(request: Request, device: str | None = None) -> str:
    state = request.app.state
    state.new_players.spend(client_of(request.scope))
    player_id, device = await run_in_threadpool(new_player, state.database, device)
    set_cookie(request, device)
    return player_id


def sender_of(request: Request) -> Sender:
    """The cookie is then looked up in the write's own transaction, which saves a trip to the database."""
    if hosting := request.app.state.hosting:
        cookies = b";".join([value for name, value in request.scope["headers"] if name == b"cookie"])
        find = _hosted_sender if len(cookies) < _SHORT_COOKIES else _hosted_sender.__wrapped__
        return find(cookies, hosting.cookie, hosting.quota)
    return Sender(LOCAL_PLAYER)


@lru_cache(maxsize=4096)  # A device sends the same header with every move.
def _hosted_sender(cookies: bytes, name: str, quota: int | None) -> Sender:
    return Sender(None, key_hash(cookie_parser(cookies.decode("latin-1")).get(name, "")), quota)


KnownPlayerGames = Annotated[Games | None, Depends(known_player_games)]
PlayerGames = Annotated[Games, Depends(player_games)]
