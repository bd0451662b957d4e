import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pasyans import Fate, Harp, History, PasyansError, Record, read_records

GOOD = {"game": "harp", "number": "617", "moves": ["2-f"]}
LINE = json.dumps(GOOD)
LAYOUT = Record.deal(Fate(), 1).to_json()["layout"]


def test_output_spells_out_every_option():
    written = Record.from_json(GOOD | {"rules": {"redeals": 1}, "status": "won"}).to_json()
    assert list(written) == ["format", "game", "rules", "number", "layout", "moves"]
    assert (written["format"], written["rules"], written["number"]) == (1, {"groups": "king", "redeals": 1}, "617")


@pytest.mark.parametrize(
    ("data", "reason", "words"),
    [
        ([], "bad_record", "JSON object"),
        ({"number": "1"}, "bad_record", '"game" is missing'),
        ({"game": "harp"}, "bad_record", "names no deal"),
        (GOOD | {"game": "hrap"}, "bad_record", 'Did you mean "harp"?'),
        (GOOD | {"move": []}, "bad_record", 'Did you mean "moves"?'),
        (GOOD | {"moves": {"d": 1}}, "bad_record", "must be a list"),
        (GOOD | {"format": 2}, "bad_record", "format 2"),
        (GOOD | {"rules": {"redeal": 1}}, "bad_rules", 'Did you mean "redeals"?'),
        (GOOD | {"rules": {"suits": 1}}, "bad_rules", "belongs to fate"),
        (GOOD | {"rules": {"redeals": "4"}}, "bad_rules", "3, 2, 1, 0"),
        (GOOD | {"rules": []}, "bad_rules", "must be an object"),
        (GOOD | {"number": 1e20}, "bad_number", "not a deal number"),
        (GOOD | {"layout": LAYOUT}, "bad_layout", "1, 2, 3, 4, 5, 6, 7, 8, 9"),
        ({"game": "fate", "number": "2", "layout": LAYOUT}, "bad_layout", "not that of deal 2"),
        ({"game": "fate", "layout": LAYOUT | {"stok": []}}, "bad_layout", 'Did you mean "stock"?'),
        ({"game": "fate", "layout": LAYOUT | {"stock": ["1X"] * 31}}, "bad_layout", '"1X" is not a card'),
        ({"game": "fate", "layout": LAYOUT | {"stock": ["JD", *LAYOUT["stock"][1:]]}}, "bad_layout", "Too many: JD."),
        ({"game": "fate", "layout": LAYOUT, "rules": {"suits": 1}}, "bad_layout", "wrong cards"),
        (GOOD | {"moves": ["d", "up"]}, "bad_move", "Move 2:"),
        (GOOD | {"moves": ["d", "d", "1-f"]}, "illegal_move", "Move 3:"),
    ],
)
def test_a_bad_record_names_its_cause(data, reason, words):
    with pytest.raises(PasyansError) as refusal:
        History.replay(Record.from_json(data))
    assert refusal.value.reason == reason
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (json.dumps(GOOD, indent=2), 1),
        (json.dumps([GOOD] * 3, indent=2), 3),
        (f"{LINE}\r\n\r\n{LINE}", 2),
        (json.dumps(GOOD, indent=2) * 2, 2),
        (LINE.encode("utf-8-sig"), 1),
        (LINE.encode("utf-16"), 1),
    ],
)
def test_the_shapes_of_a_file(content, count):
    assert read_records(content) == [History.replay(Record.deal(Harp(), 617)).play("2-f").record] * count


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (LINE[:-9], "line {},"),
        ("[1, 2", "line {},"),
        ('"\x98"', "line {} is"),
        ("[]", "no game"),
        ('{"meta": NaN}', "NaN"),
    ],
)
def test_a_broken_line_spoils_no_other(place, broken, words):
    results = read_records("\n".join(broken if index == place else LINE for index in range(3)).encode("latin-1"))
    assert [isinstance(result, Record) for result in results] == [index != place for index in range(3)]
    assert words.format(place + 1) in str(results[place])


def test_a_broken_record_in_a_list_spoils_no_other():
    first, broken, last = read_records(f'[{LINE}, {{"game": "harp", "game": "fate"}}, {LINE}]')
    assert (first, broken.cause, last) == (Record.from_json(GOOD), "repeated_key", Record.from_json(GOOD))


def test_a_record_shares_no_meta_with_its_json():
    data = GOOD | {"meta": {"tries": 1}}
    record = Record.from_json(data)
    data["meta"]["tries"] = record.to_json()["meta"]["tries"] = 2
    assert record.meta == {"tries": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no_records"),
        (b"[]", "no_records"),
        (b"\x89PNG\r\n\x1a\n", "foreign_file"),
        (json.dumps(GOOD, indent=2)[:-1], "not_json"),
        (f"[\n{LINE},\n{LINE}\n", "not_json"),
        ("[" * 100_000, "too_deep"),
        ("[" * 40 + "]" * 40, "too_deep"),
        ('{"game": "harp", "number": "1", "number": "2"}', "repeated_key"),
        ('{"meta": NaN}', "number_out_of_range"),
        ('{"meta": 1e999}', "number_out_of_range"),
        ("9" * 5000, "number_out_of_range"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_gives_one_error(content, cause):
    (error,) = read_records(content)
    assert error.cause == cause


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["columns", "stock", "redeals", "\n"]), inner),
    max_leaves=6,
)


@settings(max_examples=300)
@given(st.sampled_from(["format", "game", "rules", "number", "layout", "moves"]), json_values)
def test_any_value_is_read_or_refused_in_one_printable_line(key, value):
    try:
        outcome = History.replay(Record.from_json(GOOD | {key: value})).position.status
    except PasyansError as error:
        outcome = error.message("en") + error.message("ru")
    assert outcome.isprintable()
