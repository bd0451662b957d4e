"""What a worker can be asked, and how it answers."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from pasyans import coach, solver
from pasyans.coach import review
from pasyans.coach.advice import marked_text
from pasyans.coach.verdicts import Verdicts, positions_along
from pasyans.rules.history import History
from pasyans.rules.record import Record
from pasyans.texts import LANGUAGES

VERDICT_SECONDS = 3.0

Tell: TypeAlias = Callable[[dict[str, Any]], object]


def prepare(question: str, record: Record, on_compile: Callable[[], object]) -> None:
    """Loads or compiles all that the answer will need."""
    if question != "hint" and History.replay(record).position.status == "won":
        return
    if question != "hint":
        solver.prepare(record.rules, on_compile)
    if question in ("hint", "review"):
        coach.prepare(record.rules, on_compile)


def answer(question: str, record: Record, verdicts: Verdicts, tell: Tell) -> dict[str, Any]:
    def on_progress(progress: review.Progress) -> None:
        tell(asdict(progress))

    if question == "hint":
        hint = coach.hint(History.replay(record).position)
        texts = {language: marked_text(hint, language) for language in LANGUAGES}
        return {"move": hint.move, "reason": hint.reason, "texts": texts}
    verdicts.make_room()
    if question == "verdict":
        positions = positions_along(record.opening, record.moves)
        return {"verdict": verdicts.at_the_end(positions, VERDICT_SECONDS), "moves": verdicts.line(positions[-1])}
    if question == "last-winnable":
        return review.last_winnable(record, VERDICT_SECONDS, on_progress, verdicts).to_json()
    return review.review(record, on_progress=on_progress, verdicts=verdicts).to_json()
