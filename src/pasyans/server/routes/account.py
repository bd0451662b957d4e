"""A player's devices and data, for our own page alone."""

import re
from collections.abc import AsyncIterator
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from pasyans.core.errors import PasyansError
from pasyans.formats.export import write_time
from pasyans.server.auth import KnownPlayerGames, PlayerGames, device_secret, set_cookie
from pasyans.server.bodies import Body
from pasyans.server.exporting import export
from pasyans.server.importing import LONGEST_LINE, import_piece
from pasyans.server.rate_limits import client_of
from pasyans.server.request_reading import JSONRoute, read_content
from pasyans.server.responses import AsciiJSONResponse
from pasyans.server.thread_pool import run_in_thread
from pasyans.store import links, players
from pasyans.store.games import Games

_THIS_COMPUTER = re.compile(r"https?://(([^/:]+\.)?localhost|127[0-9.]+|0\.0\.0\.0|\[::1?\])(:[0-9]+)?")


class JoinBody(Body):
    # Where the page is open. Behind a proxy, only the browser knows.
    origin: Annotated[str, Field(pattern=r"^https?://([0-9A-Za-z._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?$")]


class LinkBody(Body):
    """In a body, as addresses end up in logs."""

    secret: Annotated[str, Field(max_length=200)]


class ClaimBody(LinkBody):
    merge: bool = True


async def _hosted(request: Request) -> None:
    if not request.app.state.hosting:
        raise PasyansError("not_found", "not_hosted")


router = APIRouter(prefix="/api/page/account", include_in_schema=False, route_class=JSONRoute)
_HOSTED = [Depends(_hosted)]


@router.get("")
def overview(request: Request, games: PlayerGames) -> dict[str, Any]:
    devices, recovery_links = links.access_of(games.database, games.player_id)
    return {
        "hosted": bool(request.app.state.hosting),
        "games": games.count(),
        "devices": max(1, devices),
        "recovery_links": [write_time(moment) for moment in recovery_links],
    }


@router.post("/join", dependencies=_HOSTED)
def make_join_link(request: Request, games: PlayerGames, body: JoinBody) -> dict[str, Any]:
    import segno  # Few requests need it, and a start should not wait for it.

    origin, game_id = body.origin, games.last_unfinished()
    if _THIS_COMPUTER.fullmatch(origin):
        origin = (request.app.state.hosting.address or origin).rstrip("/")
    link = f"{origin}/join#{links.new_join_link(games.database, games.player_id, game_id)}"
    return {
        "link": link,
        "seconds": links.JOIN_LIFE.total_seconds(),
        "is_local": bool(_THIS_COMPUTER.fullmatch(origin)),
        "code": ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix],
    }


@router.post("/recovery", dependencies=_HOSTED)
def make_recovery_link(games: PlayerGames) -> dict[str, str]:
    return {"secret": links.new_recovery_link(games.database, games.player_id)}


@router.post("/look", dependencies=_HOSTED)
def preview_link(request: Request, games: KnownPlayerGames, body: LinkBody) -> dict[str, Any]:
    """What opening it would do. The device that made it learns here that it has been used."""
    database, visitor = request.app.state.database, games.player_id if games else None
    link = links.inspect_link(database, body.secret, visitor, body.request_id)
    return {
        "kind": link.kind,
        "is_own": link.player_id == visitor,
        "is_used": link.is_used,
        "games_there": Games(database, link.player_id).count(),
        "games_here": games.count() if games else 0,
    }


@router.post("/claim", dependencies=_HOSTED)
def claim_link(request: Request, body: ClaimBody) -> dict[str, str | None]:
    database = request.app.state.database
    link, device = links.claim(database, body.secret, device_secret(request), body.request_id, merge=body.merge)
    if device:
        set_cookie(request, device)
    return {"game": link.game_id}


@router.post("/sign-out-others", dependencies=_HOSTED)
def sign_out_others(request: Request, games: KnownPlayerGames) -> dict[str, Any]:
    if games and (device := device_secret(request)):
        links.sign_out_others(games.database, games.player_id, device)
    return {}


@router.get("/export")
async def export_everything(request: Request, games: PlayerGames) -> StreamingResponse:
    chunks = await run_in_thread(request, lambda: export(games))

    async def stream() -> AsyncIterator[bytes]:
        while chunk := await run_in_thread(request, lambda: next(chunks, b"")):
            yield chunk

    headers = {
        "Content-Disposition": f'attachment; filename="pasyans-{date.today()}.jsonl"',
        "Cache-Control": "no-store",
    }
    return StreamingResponse(stream(), media_type="application/jsonl", headers=headers)


@router.post("/import")
async def import_lines(request: Request, games: PlayerGames) -> AsciiJSONResponse:
    content = await read_content(request, LONGEST_LINE)
    stored, client = request.app.state.bytes_stored, client_of(request.scope)
    stored.check(client)
    report = await run_in_thread(request, lambda: import_piece(games, content))
    stored.charge(client, len(content))
    return AsciiJSONResponse(vars(report))


@router.post("/delete")
def delete_everything(request: Request, games: KnownPlayerGames) -> dict[str, Any]:
    is_hosted = bool(request.app.state.hosting)
    if games:
        players.erase(games.database, games.player_id, keep_player=not is_hosted)
    if is_hosted:
        set_cookie(request, None)
    return {}
