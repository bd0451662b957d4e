"""The route by which the page sends and fetches games. `FastPath` calls it, and docs/design.md describes it."""

import json
from functools import partial
from time import time_ns
from typing import Annotated, Any, NamedTuple

from fastapi import Request, Response
from pydantic import Field
from pydantic_core import from_json
from starlette.concurrency import run_in_threadpool

from pasyans.core.errors import PasyansError
from pasyans.formats.document import LATEST, check_document, meta_text, text_of
from pasyans.formats.position_cache import Budget
from pasyans.server.auth import device_secret, make_player, sender_of, set_cookie
from pasyans.server.bodies import Body, SettingsBody
from pasyans.server.request_reading import BYTES_FOR_A_MOVE, parse_json, read_content
from pasyans.server.responses import AsciiJSONResponse
from pasyans.server.thread_pool import commit, run_on_budget
from pasyans.store import players
from pasyans.store.batch import NoPlayerError
from pasyans.store.games import Games
from pasyans.store.rows import PlayerRow
from pasyans.store.schema import LOCAL_PLAYER
from pasyans.store.settings import change_settings, read_settings
from pasyans.store.sync_cursor import CURSOR, Cursor, Page, next_page
from pasyans.store.writes import Copy, MergeCopies, MergeResult, OutOfSyncError

PATH = "/api/page/sync"
MAX_GAMES = 100
LARGEST_BODY = 2_000_000  # It holds the largest document.


class SyncBody(Body):
    player: Annotated[str, Field(pattern=r"^[ -~]{1,64}$")] | None
    cursor: Annotated[str, Field(pattern=CURSOR)]
    games: Annotated[list[Any], Field(max_length=MAX_GAMES)] = Field(default_factory=list)
    meta: dict[str, str] | None = None
    settings: SettingsBody | None = None
    newcomer: Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")] | None = None


class _Upload(NamedTuple):
    body: SyncBody
    cursor: Cursor
    copies: list[Copy]
    refused: list[dict[str, Any]]


async def sync(request: Request) -> Response:
    upload = await run_on_budget(request, partial(_parse_upload, await read_content(request, LARGEST_BODY)))
    body, result = upload.body, None
    if body.player and upload.copies:
        try:
            result = await commit(
                request, MergeCopies(sender_of(request), upload.copies, (body.player, upload.cursor.top))
            )
        except (NoPlayerError, OutOfSyncError):
            pass  # The full reply says why.
        else:
            cursor = upload.cursor.advanced(result.change_before, result.change_after)
            if not cursor.gaps and body.settings is None:  # As after nearly every move.
                return _reply(upload, result, Page([], cursor, 0))
    player = await _find_or_make_player(request, body)
    return await run_in_threadpool(_full_reply, request, upload, player, result)


def _parse_upload(content: bytes, budget: Budget) -> _Upload:
    budget.spend(len(content) // (5 * BYTES_FOR_A_MOVE))
    try:
        body = SyncBody.parse(from_json(content, allow_inf_nan=False))  # Quicker, and enough for our page.
    except ValueError:
        body = SyncBody.parse(parse_json(content, budget))
    upload = _Upload(body, Cursor.read(body.cursor), [], [])
    for data in body.games:
        try:
            document = check_document(data, budget)
            upload.copies.append(Copy(document, _meta(body.meta.get(document["id"]), budget) if body.meta else None))
        except PasyansError as error:
            game_id = data.get("id") if isinstance(data, dict) else None
            upload.refused.append({"id": game_id if isinstance(game_id, str) else None, "error": error.to_json()})
    return upload


def _meta(text: str | None, budget: Budget) -> str | None:
    """It is held to what a record allows, so that an export of it can be read again."""
    match parse_json(f"[{text or 'null'}]".encode(errors="replace"), budget):  # As deep as it lies in a record.
        case [meta]:
            return meta_text(meta)
    raise PasyansError("bad_record", "not_one_value")


async def _find_or_make_player(request: Request, body: SyncBody) -> PlayerRow | None:
    state, device = request.app.state, device_secret(request)

    async def find(device: str | None) -> PlayerRow | None:
        return await run_in_threadpool(
            players.record_visit, state.database, None if state.hosting else LOCAL_PLAYER, device
        )

    player = await find(device) if device or not state.hosting else None
    if not player and body.player is None and body.newcomer:
        device = players.derived_secret(body.newcomer)
        if not (player := await find(device)):
            await make_player(request, device)
            player = await find(device)
    if player and (body.player is None or body.settings is not None):  # A page has opened, or is looked at again.
        set_cookie(request, device)
    return player


def _full_reply(request: Request, upload: _Upload, player: PlayerRow | None, result: MergeResult | None) -> Response:
    database, body = request.app.state.database, upload.body
    if player and player.sync_id == body.player and not player.has_issued(upload.cursor.top):
        players.replace_sync_id(database, player)
        player = players.record_visit(database, player.id, None)
    if not player or player.sync_id != body.player:
        former = players.former_id_status(database, body.player, player.id if player else None)
        time = min(LATEST, player.clock()) if player else time_ns() // 1_000_000
        return AsciiJSONResponse({"player": player and player.sync_id, "former": former, "clock": time})
    if upload.copies and not result:  # The cookie has gone to another player since the write was refused.
        raise OutOfSyncError
    result = result or MergeResult([], player.last_change, player.last_change)
    cursor = upload.cursor.advanced(result.change_before, result.change_after)
    pairs = zip(upload.copies, result.games, strict=True)
    held = {copy.document["id"] for copy, merged in pairs if not isinstance(merged, PasyansError)}
    page = next_page(Games(database, player.id), cursor, held) if cursor.gaps else Page([], cursor, 0)
    clock = f',"clock":{min(LATEST, player.clock())}'
    if body.settings is None:
        return _reply(upload, result, page, clock)
    if changes := body.settings.changes():
        change_settings(database, player.id, changes)
    chosen = read_settings(database, player.id, skip_damaged=True)
    return _reply(upload, result, page, f'{clock},"settings":{json.dumps(chosen)}')


def _reply(upload: _Upload, result: MergeResult, page: Page, rest: str = "") -> Response:
    """Stored documents go as they are, unparsed."""
    texts, refused = [], upload.refused
    for copy, merged in zip(upload.copies, result.games, strict=True):
        if isinstance(merged, PasyansError):
            refused.append({"id": copy.document["id"], "error": merged.to_json()})
        elif merged.document != copy.document:
            texts.append(merged.text or text_of(merged.document))
    return Response(
        f'{{"player":"{upload.body.player}","cursor":"{page.cursor}","games":[{",".join(texts + page.texts)}],'
        f'"remaining":{page.remaining},"refused":{json.dumps(refused) if refused else "[]"}{rest}}}',
        media_type="application/json",
    )
