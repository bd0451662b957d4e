import doctest
import json
import re
from pathlib import Path

import pytest

import pasyans
from pasyans import History, Record

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_library_page_runs_and_lists_every_public_name():
    page = ROOT / "docs/library.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)
    assert [name for name in pasyans.__all__ if f"`{name}" not in page.read_text(encoding="utf-8")] == []


def test_the_sample_record_replays():
    sample = re.search(r'\{"format".*', (ROOT / "docs/interface.md").read_text(encoding="utf-8"))[0]
    assert History.replay(Record.from_json(json.loads(sample))).position.home == 1


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(file, anchor) for file, anchor in links if anchor not in anchors(page.parent / (file or page.name))] == []
