"""A player's devices and data, for our own page alone."""

import re
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from pasyans.rules.errors import PasyansError
from pasyans.server.account.exporting import export
from pasyans.server.account.importing import LONGEST_LINE, import_piece
from pasyans.server.account.lines import write_time
from pasyans.server.bodies import Body, Content, content_up_to, parse
from pasyans.server.player import Known, Mine, device_of, set_cookie
from pasyans.server.replies import AsciiJSONResponse
from pasyans.store import archive, links
from pasyans.store.games import Games

_THIS_COMPUTER = re.compile(r"https?://(([^/:]+\.)?localhost|127[0-9.]+|0\.0\.0\.0|\[::1?\])(:[0-9]+)?")


class OriginBody(Body):
    """Where the page is open. Behind a proxy, only the browser knows."""

    origin: Annotated[str, Field(pattern=r"^https?://([0-9A-Za-z._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?$")]


class LinkBody(Body):
    """In a body, as addresses end up in logs."""

    secret: Annotated[str, Field(max_length=200)]


async def _hosted(request: Request) -> None:
    if not request.app.state.hosting:
        raise PasyansError("not_found", "not_hosted")


router = APIRouter(prefix="/api/page/account", include_in_schema=False)
_HOSTED = [Depends(_hosted)]


@router.get("")
def overview(request: Request, games: Mine) -> dict[str, Any]:
    access = links.access_of(games.database, games.player_id)
    return {
        "hosted": bool(request.app.state.hosting),
        "games": archive.count_games(games.database, games.player_id),
        "devices": max(1, access.devices),
        "recovery_links": [write_time(moment) for moment in access.recovery_links],
    }


@router.post("/join", dependencies=_HOSTED)
def make_join_link(request: Request, games: Mine, content: Content) -> dict[str, Any]:
    import segno  # Few requests need it, and a start should not wait for it.

    origin = parse(OriginBody, content).origin
    if _THIS_COMPUTER.fullmatch(origin):
        origin = (request.app.state.hosting.address or origin).rstrip("/")
    link = f"{origin}/join#{links.new_join_link(games.database, games.player_id)}"
    return {
        "link": link,
        "seconds": links.JOIN_LIFE.total_seconds(),
        "is_local": bool(_THIS_COMPUTER.fullmatch(origin)),
        "code": ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix],
    }


@router.post("/recovery", dependencies=_HOSTED)
def make_recovery_link(games: Mine) -> dict[str, str]:
    return {"secret": links.new_recovery_link(games.database, games.player_id)}


@router.post("/look", dependencies=_HOSTED)
def look_at_link(request: Request, games: Known, content: Content) -> dict[str, Any]:
    """What opening it would do. The device that made it learns here that it has been used."""
    database, visitor = request.app.state.database, games.player_id if games else None
    link = links.look_at(database, parse(LinkBody, content).secret, visitor)
    return {
        "kind": link.kind,
        "is_own": link.player_id == visitor,
        "is_used": link.is_used,
        "games_there": archive.count_games(database, link.player_id),
        "games_here": archive.count_games(database, visitor) if visitor else 0,
    }


@router.post("/claim", dependencies=_HOSTED)
def claim_link(request: Request, games: Known, content: Content) -> dict[str, str | None]:
    database, visitor = request.app.state.database, games.player_id if games else None
    player_id, device = links.claim(database, parse(LinkBody, content).secret, visitor)
    if device:
        set_cookie(request, device)
    on_the_table = [
        game.id for game in Games(database, player_id).current()[:1] if game.history.position.status != "won"
    ]
    return {"game": next(iter(on_the_table), None)}


@router.post("/sign-out-others", dependencies=_HOSTED)
def sign_out_others(request: Request, games: Known) -> dict[str, Any]:
    if games and (device := device_of(request)):
        links.sign_out_others(games.database, games.player_id, device)
    return {}


@router.get("/export")
def export_everything(games: Mine) -> StreamingResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="pasyans-{date.today()}.jsonl"',
        "Cache-Control": "no-store",
    }
    return StreamingResponse(export(games.database, games.player_id), media_type="application/jsonl", headers=headers)


@router.post("/import")
def import_some(games: Mine, content: Annotated[bytes, content_up_to(LONGEST_LINE)]) -> AsciiJSONResponse:
    return AsciiJSONResponse(vars(import_piece(games.database, games.player_id, content)))


@router.post("/delete")
def delete_everything(request: Request, games: Known) -> dict[str, Any]:
    is_hosted = bool(request.app.state.hosting)
    if games:
        archive.erase(games.database, games.player_id, keep_player=not is_hosted)
    if is_hosted:
        set_cookie(request, None)
    return {}
