"""Input as people really give it reads the same as a clean record; what is ambiguous is refused, and says why."""

import json
import pickle
from dataclasses import replace

import pytest

from pasyans import Fate, Harp, History, PasyansError, Record, deal, read_records
from pasyans.core import limits
from pasyans.core.cards import parse_card
from pasyans.core.notation import _PARSED, canonical_move
from pasyans.core.shuffle import parse_number
from pasyans.formats.reading import read_json, stream_records
from pasyans.survey.plan import parse_deals

CLEAN = replace(Record.deal(Fate(empty_deal=False), 1), moves=("6-1", "d"), meta={"Игрок": "Пётр"})
TYPED = {
    "Format": "1",
    "GAME": "Перст Судьбы",
    "Rules": {"Empty-Deal": "FALSE", "collect": "Auto", "suits": 4.0},
    "Number": "№ 1",
    "Moves": "6 — 1, D",
    "Meta": CLEAN.meta,
}
LINE = json.dumps(TYPED, ensure_ascii=False)
PAGE = json.dumps(TYPED, ensure_ascii=False, indent=2)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
HARP = {"game": "harp", "number": 617}


def refusal(read, *arguments):
    with pytest.raises(PasyansError) as refused:
        read(*arguments)
    return refused.value


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    def saved(text):
        return f"\n{text}\n \n".replace("\n", line_end).encode(encoding)

    assert read_records(saved(PAGE)) == [CLEAN]
    assert read_records(saved(f"{LINE}\n\n{LINE}")) == read_records(saved(f"[{PAGE},\n{PAGE}]")) == [CLEAN] * 2
    assert Record.from_json(read_json(saved(PAGE))).to_json() == CLEAN.to_json()


def test_joined_files_are_read_whole_and_a_torn_line_garbles_no_other():
    assert read_records(f"{LINE}\n".encode("utf-8-sig") * 2) == [CLEAN] * 2
    cut_in_a_letter = LINE.encode()[:-4]
    for bad in (cut_in_a_letter, LINE.encode("cp1251"), LINE.encode().replace(b"GAME", b"GA\xffME")):
        for place in range(3):
            found = read_records(b"\n".join(bad if index == place else LINE.encode() for index in range(3)))
            error = found.pop(place)
            assert (found, error.cause, error.details["line"]) == ([CLEAN] * 2, "not_text", place + 1)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_few_letters_are_enough_to_tell_the_encoding(encoding):
    words = [
        "",
        "№",
        "я",
        "Пётр",
        "Apфa",
        "hаrр",
        "3-5х4",
        "«Арфа»",
        "Иванов\xa0—",
        "2 – F",
        "charset=cp1251 ё",
        "\x7f" * 50,
    ]
    words += [] if encoding == "cp1251" else ["🃏", "10♥\ufe0f", "♣♦♥♠" * 50, "\u200b", "é", "日本語", "\ufffd"]
    for word in words:
        line = json.dumps(HARP | {"meta": word}, ensure_ascii=False)
        for text in (line, f"{json.dumps(HARP | {'meta': 'x' * 20_000})}\n{line}"):
            assert read_records(text.encode(encoding))[-1].meta == word


@pytest.mark.parametrize(
    ("number", "forms"),
    [
        (617, [617, "617", " 617\r\n", "0617", "#617", "№ 617", "№\xa0617", "No. 617", "N617", "Раскладка № 617"]),
        (12345, ["#12 345", "12\xa0345", "12\u2009345", "12\u202f345", "\u200e12 345", "12'345", "12_345", "1 23 45"]),
        (617, ["#ms617", "ms617", "MS 617", "ms00617", "Deal #ms617"]),
        (31999, ["ms31999"]),
        (1234567, ["1,234,567", "1.234.567", "Deal 1 234 567"]),
    ],
)
def test_numbers(number, forms):
    assert [parse_number(form) for form in forms] == [number] * len(forms)


@pytest.mark.parametrize(("written", "meant"), [("12.345", 12345), ("#1,234", 1234), ("1.000", 1000), (12.345, 12345)])
def test_a_number_that_could_be_a_fraction_is_refused(written, meant):
    error = refusal(parse_number, written)
    assert (error.reason, error.cause) == ("bad_number", "ambiguous_number")
    assert str(error).endswith(f"write {meant}.")


@pytest.mark.parametrize("written", ["ms32000", "#ms100000"])
def test_a_long_number_with_pysolfcs_prefix_is_another_shuffle(written):
    for read in (parse_number, parse_deals):
        error = refusal(read, written)
        assert (error.reason, error.cause) == ("bad_number", "other_shuffle")
        assert f"is not deal {written.lstrip('#ms')}: PySolFC shuffles it another way" in str(error)


@pytest.mark.parametrize(
    "written",
    ["ms", "ms0", "msms1", "617ms", "#", "##1", "1,23", "1,234.567", "0.123", "−5", "1–5", "1e3", "1,2E+19", 12.0],
)
def test_what_is_no_number(written):
    assert refusal(parse_number, written).cause == "bad_number"


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (Harp(), ["HARP", " Harp ", "Арфа", "АРФА", "«Арфа»", "Apфa", "hаrр"]),
        (Fate(), ["Fate", "Finger of Fate", "finger-of-fate", "перст судьбы", "Перст\xa0 Судьбы", "перст_судьбы"]),
    ],
)
def test_games(rules, names):
    assert [Record.from_json({"game": name, "number": 1}).rules for name in names] == [rules] * len(names)


def test_the_library_takes_the_same_forms_and_keeps_canonical_ones():
    rules = Harp(groups="ANY", redeals="0")
    assert rules.options == {"groups": "any", "redeals": 0}
    assert deal(rules, "№ 617").play("2 – F") == deal(rules, 617).play("2-f")
    history = History.replay(replace(Record.deal(rules, 617), moves=("2 – F",))).play(" D\n")
    assert history.record.moves == ("2-f", "d")


@pytest.mark.parametrize(
    ("move", "forms"),
    [
        ("3-5", [*(f"3{dash}5" for dash in "‐‑‒–—―−﹣－\xad→"), "3 - 5", "3\xa0—\u20095", "3--5", "3->5", "3-5,"]),
        ("3-5x4", ["3-5X4", "3-5х4", "3-5Х4", "3–5×4", "3 - 5 x 4", "3-5*4"]),
        ("w-f", ["W-F", "w — f", "\u200bw-f\r\n"]),
        ("r", ["R", " r "]),
    ],
)
def test_moves(move, forms):
    assert [canonical_move(form) for form in forms] == [move] * len(forms)
    assert not set(forms) & set(_PARSED)  # Or clients could fill the memory with spellings.


@pytest.mark.parametrize(
    "written",
    ["2-f d 3-5x4", "2-f,d,3-5x4", " 2 – F ,\nD;\t3 − 5 × 4, ", ["2-f d", "3-5Х4"], ["2 - - f", "d", "3-5x4"]],
)
def test_moves_in_one_string(written):
    assert Record.from_json(HARP | {"moves": written}).moves == ("2-f", "d", "3-5x4")


@pytest.mark.parametrize(
    ("moves", "reason", "place"),
    [
        ("2-f, d, вверх", "bad_move", 3),
        (["d d", ""], "bad_move", 3),
        (["d d", 7], "bad_move", 3),
        ("1-F up", "illegal_move", 1),
    ],
)
def test_the_first_fault_is_placed_by_moves(moves, reason, place):
    error = refusal(lambda: History.replay(Record.from_json(HARP | {"moves": moves})))
    assert (error.reason, error.move) == (reason, place)


@pytest.mark.parametrize(
    ("card", "forms"),
    [
        ("TH", ["th", "10h", "10♥", "10♥\ufe0f", "10 ♥\ufe0e", "T♥", "10♡", "10❤\ufe0f", "♥10", "10ч", "10Н"]),
        ("AS", ["as", "A♠", "А♠", "Т♠", "т♠", "Тп"]),
        ("JD", ["В♦", "B♦", "вб"]),
        ("QC", ["Д♣", "Дт", "Дк", "QС"]),
        ("KS", ["К♠", "кп", "КS"]),
    ],
)
def test_cards(card, forms):
    assert [parse_card(form) for form in forms] == [card] * len(forms)


def test_a_layout_may_be_copied_from_the_russian_deck():
    russian = str.maketrans({"T": "10"} | dict(zip("AJQKCDHS", "ТВДК♣♦♥♠", strict=True)))
    *columns, stock = (
        [card.translate(russian) for card in pile] for pile in (*CLEAN.layout.columns, CLEAN.layout.stock)
    )
    layout = {"Columns": columns, "Stock": stock}
    assert Record.from_json({"game": "fate", "layout": layout}).layout == CLEAN.layout


@pytest.mark.parametrize("written", ["ТH", "ТН", "tч"])
def test_a_t_between_two_alphabets_is_refused(written):
    assert str(refusal(parse_card, written)).endswith("Write 10H or AH.")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (HARP | {"Number": 2}, '"number" is given twice'),
        (HARP | {"rules": {"redeals": 1, "REDEALS": 2}}, '"redeals" is given twice'),
        (HARP | {"game": "Перст судбы"}, 'Did you mean "перст судьбы"?'),
        (HARP | {"Rules": {"Redeal": 1}}, 'Did you mean "redeals"?'),
        (HARP | {"format": True}, "format true"),
        (HARP | {"game": "fate", "rules": {"empty_deal": "1"}}, "true, false"),
    ],
)
def test_a_typo_still_never_changes_the_game(data, words):
    assert words in str(refusal(Record.from_json, data))


FOREIGN = {
    "a text board": b"Game: Klondike\nTalon: 4H 9C TS\n<7D> 8S\n<2C> <KH> AD\n",
    "a board that starts with a digit": b"4C 2C 9C 8C\n5H QH 3C AC\n",
    "a Solvitaire deal": b'{\n "tableau piles": [["4D"], ["3C", "10H"]],\n "stock": ["AS", "8D"]\n}',
    "one with a slip in it": b'{"tableau piles": [["4D"],], "stock": []}',
    "a PySolFC save": b"".join(pickle.dumps(part, 1) for part in ("PySolFC", "3.0.0", (3, 0, 0), 0, 1, 8, 617)),
    "a newer pickle": pickle.dumps({"game": "harp", "moves": ["d"]}),
    "another program's game": b'{"game": "spider", "seed": 5, "piles": [], "score": 500}',
    "a number": b"617\n",
    "a picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "a letter in UTF-16": "Здравствуйте!".encode("utf-16"),
    "a web page": b'<html><script>show({"layout": "wide", "number": 2})</script>',
}
DAMAGED = {
    "cut short": (PAGE[:20], "not_json"),
    "with no start": (PAGE[5:], "not_json"),
    "curly quotes": ("{“game”: “harp”, “number”: 1}", "not_json"),
    "no quotes": ("{number: 1, game: fate}", "not_json"),
    "a comment": (f"// Mine\n{PAGE}", "not_json"),
    "torn UTF-16": (json.dumps(HARP).encode("utf-16")[:-3], "not_text"),
    "misspelt keys": ('{"gmae": "harp", "numbr": 1}', "unknown_key"),
    "no game": ('{"number": 1}', "missing_key"),
    "an unknown game": ('{"game": "spider", "number": 1}', "unknown_game"),
    "a later format": ('{"format": 2, "game": "harp", "a": 1, "b": 2, "c": 3}', "unknown_format"),
}


def test_a_file_that_is_no_record_gives_one_line_and_a_damaged_one_its_exact_error():
    line = "This file is not a Pasyans record. A deal can be entered by its number."
    said = {name: [(error.reason, str(error)) for error in read_records(file)] for name, file in FOREIGN.items()}
    assert said == {name: [("bad_record", line)] for name in FOREIGN}
    assert [str(error) for error in read_records(b'{"title": "a"}\n[1, 2]')] == [line] * 3
    causes = {name: read_records(content)[0].cause for name, (content, _) in DAMAGED.items()}
    assert causes == {name: cause for name, (_, cause) in DAMAGED.items()}
    stranger, record = read_records(b'[{"title": "a"}, {"game": "harp", "number": 617}]')
    assert (stranger.cause, record) == ("unknown_key", Record.from_json(HARP))


def test_several_moves_are_not_one():
    error = refusal(History.replay(Record.from_json(HARP)).play, "2-f, d")
    assert (error.reason, error.cause, error.move) == ("bad_move", "several_moves", 1)


@pytest.mark.parametrize("join", [list, " ".join])
def test_the_most_moves(join):
    assert len(Record.from_json(HARP | {"moves": join(["d"] * limits.MAX_MOVES)}).moves) == limits.MAX_MOVES
    error = refusal(Record.from_json, HARP | {"moves": join(["d"] * (limits.MAX_MOVES + 1))})
    assert (error.reason, error.cause, error.details) == ("too_large", "too_many_moves", {"limit": limits.MAX_MOVES})


def test_the_deepest_nesting():
    def nested(depth):
        return read_records(f'{{"game": "harp", "number": 1, "meta": {"[" * (depth - 1)}0{"]" * (depth - 1)}}}')[0]

    assert isinstance(nested(limits.DEEPEST_NESTING), Record)
    assert nested(limits.DEEPEST_NESTING + 1).reason == nested(100_000).reason == "bad_record"


@pytest.mark.parametrize("shape", ["{0}\n{0}\n{0}", "[{0}, {0}, {0}]", "{0}\nbroken\n{0}"])
def test_the_most_records(monkeypatch, shape):
    content = shape.format(LINE).encode()
    monkeypatch.setattr(limits, "MAX_RECORDS", 3)
    records, count = stream_records(content)
    assert (next(records), count) == (CLEAN, 3)
    monkeypatch.setattr(limits, "MAX_RECORDS", 2)
    assert [(error.reason, error.cause) for error in read_records(content)] == [("too_large", "too_many_records")]


def test_the_largest_file_holds_100_000_deals_in_utf_16():
    line = json.dumps(Record.deal(Harp(), 10**20 - 1).to_json()) + "\r\n"
    assert 100_000 * len(line.encode("utf-16")) < limits.LARGEST_FILE


@pytest.mark.parametrize("piece", [7, 64])
@pytest.mark.parametrize(
    "shape",
    [
        "[{0},\n{0}, {0}]\n[] {0}",
        "[\n{0},\n {0} {0}]",
        "[{0},{0},]",
        "{0}\n\n \n{0}x\n{0}\n\0\n[{0}]",
        "[{0},\n{0},\n\0]",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_file_read_in_pieces_gives_the_same_records_and_places(monkeypatch, piece, shape, encoding):
    def found():
        return [record.to_json() for record in read_records(shape.format(line).encode(encoding))]

    line = json.dumps(HARP | {"meta": "Пётр"}, ensure_ascii=False)
    whole = found()
    monkeypatch.setattr("pasyans.formats.json_stream._READ_AT_ONCE", piece)
    monkeypatch.setattr(limits, "LARGEST_RECORD", 2 * len(line) + 5)
    assert found() == whole


@pytest.mark.parametrize("meta", ["x" * 900, [1.5] * 200, {"moves": ["d"], "rest": ["d"] * 200}])
def test_a_record_that_is_too_long_spoils_no_other_line(monkeypatch, meta):
    monkeypatch.setattr("pasyans.formats.json_stream._READ_AT_ONCE", 50)
    monkeypatch.setattr(limits, "LARGEST_RECORD", 300)
    first, long, last = read_records(f"{LINE}\n{json.dumps(HARP | {'meta': meta})}\n{LINE}")
    assert (first, long.reason, long.cause, last) == (CLEAN, "too_large", "record_too_large", CLEAN)
