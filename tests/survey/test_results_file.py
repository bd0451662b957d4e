import json
from contextlib import closing
from dataclasses import replace

import pytest

from pasyans import Fate, Harp, PasyansError, Record
from pasyans.survey.counts import VerdictCounts
from pasyans.survey.plan import Outcome, Plan
from pasyans.survey.results_file import ResultsFile

PLAN = Plan.checked(Fate(), None, None, 512)
RECORD = json.dumps(Record.deal(Fate(), 1).to_json()).encode()
OUTCOMES = [Outcome(2, "winnable", 0.01, 900, 80), Outcome(1, "unknown", 1.0, 10**6, None)]


@pytest.fixture
def file(tmp_path):
    with closing(ResultsFile(path := tmp_path / "fate.jsonl", PLAN)) as results:
        results.add(OUTCOMES)
    return path


def refusal(file, plan=PLAN):
    before = file.read_bytes()
    with pytest.raises(PasyansError) as caught:
        ResultsFile(file, plan)
    assert file.read_bytes() == before
    return caught.value.cause


def test_a_line_says_how_its_verdict_was_found(file):
    assert json.loads(file.read_text().splitlines()[0]) == {
        "game": "fate",
        "rules": {"suits": 4, "empty_deal": True, "collect": "auto"},
        "budget": {"seconds": 1.0, "states": None, "memory": 512},
        "number": "2",
        "verdict": "winnable",
        "seconds": 0.01,
        "states": 900,
        "length": 80,
    }


def test_a_file_cut_at_any_byte_resumes_to_the_same_file(file):
    whole = file.read_bytes()
    for size in range(len(whole) + 1):
        file.write_bytes(whole[:size])
        with closing(ResultsFile(file, PLAN)) as results:
            results.add([outcome for outcome in OUTCOMES if outcome.number not in results])
        assert file.read_bytes() == whole


def test_the_zeros_that_a_power_cut_leaves_are_dropped(file):
    whole = file.read_bytes()
    file.write_bytes(whole + bytes(10_000))
    ResultsFile(file, PLAN).close()
    assert file.read_bytes() == whole


def test_only_the_range_is_counted_and_each_deal_once(file):
    file.write_bytes(2 * file.read_bytes())
    with closing(ResultsFile(file, PLAN)) as results:
        assert (results.count(range(1, 9)), results.count(range(2, 10**20))) == (
            VerdictCounts(1, 0, 1),
            VerdictCounts(1, 0, 0),
        )


@pytest.mark.parametrize(
    "change", [{"rules": Harp()}, {"rules": Fate(suits=2)}, {"seconds": 2.0}, {"states": 9}, {"memory": 64}]
)
def test_another_survey_is_refused_with_its_torn_line(file, change):
    file.write_bytes(file.read_bytes()[:-9])
    assert refusal(file, replace(PLAN, **change)) == "survey_differs"


@pytest.mark.parametrize(
    "content",
    [b"Dear diary", b"Dear diary\n", b"[1]", b"7\n", b"\xff\xfe\x00", b"[" * 9000, b'{"unfinished": ', RECORD],
    ids=lambda content: repr(content[:12]),
)
def test_a_foreign_file_is_refused(file, content):
    file.write_bytes(content)
    assert refusal(file) == "survey_foreign"


@pytest.mark.parametrize(
    ("old", "new"), [(b'"winnable"', b'"won"'), (b'"2"', b'"two"'), (b"80}", b"8"), (b"null}\n", b"null}\nA note")]
)
def test_a_damaged_line_is_refused(file, old, new):
    file.write_bytes(file.read_bytes().replace(old, new))
    assert refusal(file) == "survey_foreign"


def test_a_file_serves_one_survey_at_a_time_under_any_name(file):
    (alias := file.with_name("alias")).symlink_to(file)
    with closing(ResultsFile(file, PLAN)):
        assert refusal(alias) == "survey_busy"
    ResultsFile(alias, PLAN).close()
