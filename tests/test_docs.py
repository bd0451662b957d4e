"""The manual's examples are real, its links lead somewhere, and it stays short enough to read."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

import pasyans
from pasyans import History, read_records
from pasyans.formats.document import check_document
from tests.support.server import run

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
MAX_WORDS = 13_000
SAMPLE_ID = "5fac6b418436c18b3bb2"


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def examples(program):
    """Each `$ command` of the pages' console blocks that runs `program`, with the output that is shown for it."""
    return [
        (command, output)
        for page in PAGES
        for block in blocks(page, "console")
        for command, output in re.findall(r"^\$ (.+)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
        if program in command.split()
    ]


def assert_shown(shown, output):
    """A page may wrap a long line, and put `...` for a part that it leaves out."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, output, flags), output


@pytest.mark.parametrize(("command", "shown"), examples("pasyans"), ids=[line for line, _ in examples("pasyans")])
def test_a_command_prints_what_the_manual_shows(command, shown, tmp_path):
    (tmp_path / "game.json").write_text(blocks("docs/interface.md", "json")[0], encoding="utf-8")
    words = [tmp_path / word if word.endswith((".json", ".jsonl")) else word for word in shlex.split(command)]
    done = run(*words[words.index("pasyans") + 1 :], stdin=words[1] if words[0] == "echo" else "")
    assert_shown(shown, done.stdout or done.stderr)


def test_the_routes_answer_what_the_manual_shows(server):
    game_id = SAMPLE_ID
    for command, shown in examples("curl"):
        _, address, _, body = shlex.split(command.replace(SAMPLE_ID, game_id))
        reply = server.http.post(address[address.index("/") :], json=json.loads(body))
        game_id = reply.json()["id"]
        assert_shown(shown.replace(SAMPLE_ID, game_id), reply.text)
    assert server.get(f"/api/games/{game_id}")["move_count"] == 1


def test_the_library_page_runs_and_lists_every_public_name():
    page = ROOT / "docs/library.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)
    assert [name for name in pasyans.__all__ if f"`{name}" not in read(page)] == []


@pytest.mark.parametrize("page", ["docs/interface.md", "docs/input.md"])
def test_the_sample_record_replays(page):
    (record,) = read_records(blocks(page, "json")[0])
    assert History.replay(record).position.home == 1


def test_the_sample_document_is_accepted():
    document = json.loads(blocks("docs/design.md", "json")[0])
    assert check_document(document) == document


def test_the_example_game_is_shown_as_it_is():
    shown = re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", read("docs/adding-a-game.md"), re.MULTILINE | re.DOTALL)
    assert len(shown) == 4
    assert shown == [(name, read(f"examples/spiderette/{name}")) for name, _ in shown]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|src=")([^)"]+)', read(page))
    assert [link for link in links if not leads_somewhere(link)] == []


def test_the_files_that_the_map_of_the_code_names_exist():
    names = re.findall(r"`([\w/.-]+\.(?:py|js|json))`", read("CONTRIBUTING.md"))
    folders = (ROOT / "src/pasyans", ROOT / "src/pasyans/games/harp", ROOT / "src/pasyans/games/harp/page")
    assert len(names) > 10
    assert [name for name in names if not any((folder / name).exists() for folder in folders)] == []


def test_the_pages_that_the_source_points_at_exist():
    folders = ("src", "bench", "fuzz", "tuning")
    files = [file for folder in folders for kind in ("py", "js") for file in ROOT.glob(f"{folder}/**/*.{kind}")]
    named = {(file, page) for file in files for page in re.findall(r"docs/[\w-]+\.md", read(file))}
    assert named
    assert [(file, page) for file, page in named if not (ROOT / page).exists()] == []


def test_the_manual_is_short():
    assert sum(len(read(page).split()) for page in PAGES if page.name != "CHANGELOG.md") <= MAX_WORDS
