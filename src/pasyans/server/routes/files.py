"""Reads a file of records for the page, which takes only the strict form. Nothing is stored."""

import json
from hashlib import sha256

from fastapi import APIRouter, Request, Response

from pasyans.core.errors import PasyansError
from pasyans.core.history import History
from pasyans.formats.document import meta_text
from pasyans.formats.reading import stream_records
from pasyans.server.request_reading import read_content
from pasyans.server.responses import AsciiJSONResponse
from pasyans.server.thread_pool import run_in_thread

router = APIRouter(prefix="/api/page", include_in_schema=False)


@router.post("/files")
async def read_file(request: Request) -> Response:
    content = await read_content(request)
    return await run_in_thread(request, lambda: _first_record(content))


def _first_record(content: bytes) -> Response:
    """The page opens the first, and says how many there are."""
    records, count = stream_records(content)
    if isinstance(record := next(records), PasyansError):
        raise record
    meta = meta_text(record.meta)  # As text, or JavaScript would round its long numbers.
    data = History.replay(record).line.to_json()
    game_id = sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20]
    return AsciiJSONResponse({"id": game_id, "record": data, "meta": meta, "count": count})
