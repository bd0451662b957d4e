"""`python -m fuzz.parsers TARGET [libFuzzer flags]`: a parser may only read or refuse, and what it read round-trips."""

import json
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pasyans"]):
    from pasyans import VARIANTS, Fate, History, PasyansError, Record, read_records
    from pasyans.core.cards import RANK, parse_card
    from pasyans.core.notation import canonical_move, parse_moves
    from pasyans.core.registry import parse_rules
    from pasyans.core.shuffle import LAST_NUMBER, parse_number
    from pasyans.formats.api_games import state_of
    from pasyans.formats.document import check_document, is_game, text_of
    from pasyans.formats.merge import merge
    from pasyans.formats.reading import read_json
    from pasyans.texts import LANGUAGES

_CANONICAL_MOVE = re.compile("[dr]|[1-9w]-[1-9f](x[0-9]+)?")
_TYPED = '{"Game": "Арфа", "Rules": {"Groups": "ANY"}, "number": "№ 617", "moves": "2 – F, d 7-3", "meta": [1.5, {}]}'
_DOCUMENTS = Path(__file__).parents[1] / "tests/data/database-0004/documents.json"
_DEALT = json.dumps(Record.deal(Fate(), 1).to_json() | {"number": None, "moves": ["6-1", "d"]})


def check_refusal(error: PasyansError) -> None:
    for language in LANGUAGES:
        message = error.message(language)
        assert message.replace("\xa0", " ").isprintable(), message
        assert len(message) < 1000, message
    json.dumps(error.to_json(), allow_nan=False, ensure_ascii=False).encode()


def records(content: bytes) -> None:
    found = read_records(content)
    assert found
    for record in found:
        if isinstance(record, PasyansError):
            check_refusal(record)
            continue
        assert read_records(json.dumps(record.to_json(), allow_nan=False).encode()) == [record]
        with suppress(PasyansError):
            assert History.replay(record).line == record
    history = History.replay(Record.from_json(read_json(content)))
    assert [history.line] == found
    assert all(_CANONICAL_MOVE.fullmatch(move) for move in history.line.moves)


def documents(content: bytes) -> None:
    found = check_document(read_json(content))
    merged = merge(found, found)
    assert check_document(json.loads(text_of(merged))) == merged == merge(merged, found) == merge(found, merged)
    if is_game(merged):
        assert state_of(merged).version >= 0


def numbers(content: bytes) -> None:
    written = _text(content)
    number = parse_number(written)
    assert 1 <= number <= LAST_NUMBER
    assert number == parse_number(str(number)) == int(re.sub("[^0-9]", "", written))


def moves(content: bytes) -> None:
    words = parse_moves(_text(content))
    assert parse_moves(list(words)) == parse_moves(", ".join(words)) == words
    move = canonical_move(_text(content))
    assert _CANONICAL_MOVE.fullmatch(move)
    assert (move,) == words


def cards(content: bytes) -> None:
    assert parse_card(_text(content)) in RANK


def rules(content: bytes) -> None:
    game, option, value, *_ = f"{_text(content)}==".split("=")
    found = parse_rules(game, {option: value})
    assert repr(found) in map(repr, VARIANTS)  # Not by equality, as 1 == 1.0 == True.


def _text(content: bytes) -> str:
    return content.decode(errors="surrogateescape")  # As a command's arguments are.


_SEEDS: dict[Callable[[bytes], None], list[str | bytes]] = {
    records: [_DEALT, f"[{_TYPED},\n{_TYPED}]", f"{_TYPED}\r\n{_DEALT}", *map(_TYPED.encode, ("utf-16", "cp1251"))],
    documents: [*map(json.dumps, json.loads(_DOCUMENTS.read_bytes()))],
    numbers: ["617", "#12 345", "№\u202f1.234.567", "Раскладка № 1", "No. 1,234", "9" * 20],
    moves: ["d", "2 — F", "3-5х4", "2-f, d; 7→3 w − 5 × 12\u200b"],
    cards: ["th", "10♥\ufe0f", "♠Т", "Дч", "ТН"],
    rules: ["Арфа=Redeals=1.0", "«Перст судьбы»=empty-deal=TRUE", "Finger of Fate=collect=Manual"],
}


def main() -> None:
    targets = {target.__name__: target for target in _SEEDS}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"Name a target: {', '.join(targets)}")
    target = targets[sys.argv[1]]

    def try_one(content: bytes) -> None:
        try:
            target(content)
        except PasyansError as error:
            check_refusal(error)

    # It is left in place: libFuzzer ends the process itself, and the inputs that it found are worth keeping.
    corpus = Path(tempfile.gettempdir(), f"pasyans-fuzz-{target.__name__}")
    corpus.mkdir(exist_ok=True)
    for place, seed in enumerate(_SEEDS[target]):
        (corpus / f"seed-{place}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    atheris.Setup([sys.argv[0], f"-artifact_prefix={corpus}-", "-timeout=10", *sys.argv[2:], str(corpus)], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
