"""Reads a file of records for the page, which takes only the strict form. Nothing is stored."""

import json
from hashlib import sha256

from fastapi import APIRouter, Request, Response

from pasyans.core.history import History
from pasyans.formats.document import meta_text
from pasyans.formats.reading import read_first_record
from pasyans.server.bodies import Content
from pasyans.server.responses import AsciiJSONResponse
from pasyans.server.thread_pool import run_in_thread

router = APIRouter(prefix="/api/page", include_in_schema=False)


@router.post("/files")
async def read_file(request: Request, content: Content) -> Response:
    return await run_in_thread(request, lambda: _first_record(content))


def _first_record(content: bytes) -> Response:
    """The page opens the first, and says how many there are."""
    record, count = read_first_record(content)
    meta = meta_text(record.meta)  # As text, or JavaScript would round its long numbers.
    data = History.replay(record).line.to_json()
    game_id = sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20]
    return AsciiJSONResponse({"id": game_id, "record": data, "meta": meta, "count": count})
