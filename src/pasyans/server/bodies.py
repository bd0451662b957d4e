"""The bodies of requests."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, ValidationError

from pasyans.core.record import FORMAT
from pasyans.formats.document import LATEST
from pasyans.formats.validation import validation_error

_DAY_MS = 24 * 60 * 60 * 1000


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    request_id: Annotated[str, Field(pattern=r"^[ -~]{1,200}$")] | None = None

    @classmethod
    def parse(cls, data: object) -> Self:
        """For JSON that does not come through FastAPI. Raises `PasyansError`."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise validation_error(error.errors(), cls.model_fields) from None


class StepBody(Body):
    version: int
    elapsed_ms: Annotated[int, Field(ge=0, le=_DAY_MS)] = 0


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


class SettingsBody(Body):
    """The settings that change. The page lists the same names and values; a test holds the two together."""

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
