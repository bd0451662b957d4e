"""What requests carry, and how it is read."""

import asyncio
from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field, SkipValidation, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from pasyans.core.errors import PasyansError, quote, unknown_name
from pasyans.core.record import FORMAT
from pasyans.formats.document import LATEST
from pasyans.formats.position_cache import UNLIMITED, Budget
from pasyans.formats.reading import read_json
from pasyans.server.thread_pool import run_on_budget

_LARGEST_BODY = 1_000_000
_SHORT_BODY = 300
_SECONDS_OF_SILENCE = 30
_BYTES_FOR_A_MOVE = 20  # Reading so much of a body costs about as much as replaying a move.
_DAY_MS = 24 * 60 * 60 * 1000


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    request_id: Annotated[str, Field(pattern=r"^[ -~]{1,200}$")] | None = None


Elapsed = Annotated[int, Field(ge=0, le=_DAY_MS)]


class StepBody(Body):
    version: int
    elapsed_ms: Elapsed = 0


class MoveBody(StepBody):
    move: SkipValidation[str]  # The notation judges it, to say `bad_move`.
    joined: bool = False


class NewGameBody(Body):
    """A game record. With neither `number` nor `layout`, a new deal."""

    # The types are for the OpenAPI document. The record's own parser judges the values, and gives the exact reason.
    format: SkipValidation[int] = FORMAT
    game: SkipValidation[str]
    rules: SkipValidation[dict[str, Any]] = Field(default_factory=dict)
    number: SkipValidation[str | None] = None
    layout: SkipValidation[dict[str, Any] | None] = None
    moves: SkipValidation[list[str]] = Field(default_factory=list)
    status: Any = None
    meta: Any = None

    def record(self) -> dict[str, Any]:
        return {key: value for key, value in self if key != "request_id"}


class SettingsBody(Body):
    """Those that change. The page lists the same names and values; a test holds the two together."""

    language: Literal["auto", "ru", "en"] | None = None
    theme: Literal["auto", "light", "dark"] | None = None
    felt: Literal["green", "blue", "wine", "slate"] | None = None
    large_print: bool | None = None
    four_colours: bool | None = None
    indices: Literal["auto", "latin", "russian"] | None = None
    speed: Literal["slow", "normal", "fast", "off"] | None = None
    left_handed: bool | None = None
    sounds: bool | None = None
    timer: bool | None = None
    select_first: bool | None = None
    auto_home: bool | None = None
    light_fits: bool | None = None
    live_verdict: bool | None = None
    figures_from: Annotated[int, Field(ge=-LATEST, le=LATEST)] | None = None

    def changes(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True, exclude={"request_id"})


BodyT = TypeVar("BodyT", bound=Body)


async def read_content(request: Request, most_bytes: int = _LARGEST_BODY) -> bytes:
    content = bytearray()
    is_in = "body_is_in" in request.scope
    declared = "" if is_in else request.headers.get("content-length", "")
    size = int(declared) if declared.isdecimal() else 0
    try:
        while size <= most_bytes:
            # A timer is a tenth of a move's cost, and `QuickProtocol` says when there is nothing to wait for.
            async with nullcontext() if is_in else asyncio.timeout(_SECONDS_OF_SILENCE):
                message = await request.receive()
            if message["type"] != "http.request":
                raise ClientDisconnect
            content += message.get("body", b"")
            size = len(content)
            if size <= most_bytes and not message.get("more_body"):
                return bytes(content)
    except (ClientDisconnect, TimeoutError):
        raise PasyansError("bad_record", "not_one_value") from None
    raise PasyansError("too_large", "too_large", megabytes=most_bytes // 1_000_000)


def content_up_to(most_bytes: int) -> Any:  # noqa: ANN401
    """Bodies are read here rather than by FastAPI, so that they meet the same checks and errors as files do."""

    async def content(request: Request) -> bytes:
        return await read_content(request, most_bytes)

    return Depends(content)


Content = Annotated[bytes, content_up_to(_LARGEST_BODY)]


async def read_body(request: Request, model: type[BodyT]) -> BodyT:
    content = await read_content(request)
    if len(content) < _SHORT_BODY:
        with suppress(ValueError):
            body = model.model_validate(from_json(content, allow_inf_nan=False))
            if content.count(b":") == len(body.model_fields_set):  # Or a key may be repeated.
                return body
    return await run_on_budget(request, partial(parse, model, content))


def parse_exact(model: type[BodyT], content: bytes, budget: Budget) -> BodyT:
    """Quicker for what our own page writes. It does not notice a repeated key."""
    budget.spend(len(content) // (5 * _BYTES_FOR_A_MOVE))
    try:
        return model.model_validate(from_json(content, allow_inf_nan=False))
    except ValueError:
        return parse(model, content, budget)


def parse(model: type[BodyT], content: bytes, budget: Budget = UNLIMITED) -> BodyT:
    budget.spend(len(content) // _BYTES_FOR_A_MOVE)
    data = read_json(content)
    if not isinstance(data, dict):
        raise PasyansError("bad_record", "not_a_record", value=quote(data))
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda found: found["type"] == "missing")  # A typo explains a missing key.
    key = problem["loc"][0] if problem["loc"] else problem["input"]
    if key not in model.model_fields:
        raise unknown_name("bad_record", "unknown_key", key, model.model_fields)
    if len(problem["loc"]) > 1:
        key = quote(".".join(map(str, problem["loc"]))).strip('"')
    if problem["type"] == "missing":
        raise PasyansError("bad_move" if key == "move" else "bad_record", "missing_key", key=key)
    raise PasyansError("bad_record", "bad_value", key=key, value=quote(problem["input"]), expected=problem["msg"])


def documented(model: type[Body]) -> dict[str, Any]:
    """The body's entry in the OpenAPI document."""
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": model.model_json_schema()}}}}
