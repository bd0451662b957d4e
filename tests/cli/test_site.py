"""`pasyans site`, and the folder that it writes."""

import json
import posixpath
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pasyans import PasyansError
from pasyans.site import release
from pasyans.site.folder import LEDGER, write_site


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def release_in(folder):
    return re.search(r'src="\./(static/\w+/)page/main.js"', (folder / "index.html").read_text(encoding="utf-8"))[1]


def test_the_command_needs_no_server_or_numba_and_every_address_stays_in_the_folder(tmp_path):
    out = tmp_path / "новая папка" / "site"
    program = "import sys; sys.modules.update(numba=None, fastapi=None); from pasyans.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "site", out], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    files, folder = contents(out), release_in(out)
    manifest = json.loads(files["manifests/ru.webmanifest"])
    named = [
        *re.findall(r'(?:href|src)="([^"]+)"', files["index.html"].decode()),
        *(folder + name for name in json.loads(files[f"{folder}offline.json"])),
        *(folder + address for address in json.loads(files[f"{folder}engine.json"]).values()),
        *(f"manifests/{icon['src']}" for icon in manifest["icons"]),
    ]
    assert set(map(posixpath.normpath, named)) - files.keys() == set()
    assert (manifest["start_url"], manifest["scope"], files[".nojekyll"]) == ("../", "../", b"")
    for language in ("en", "ru"):
        words = json.loads(files[f"{folder}texts/{language}.json"])
        assert not re.search("server|сервер", words["note.reload"] + words["note.storage.meanwhile"])


def test_a_new_release_keeps_the_one_before_and_all_that_is_not_ours(tmp_path, monkeypatch):
    out, page = tmp_path / "site", shutil.copytree(release.PAGE_FOLDER, tmp_path / "page")
    monkeypatch.setattr(release, "PAGE_FOLDER", page)
    theirs = {"CNAME": b"cards.example", ".git/HEAD": b"main", ".nojekyll": b"mine"}
    later = {"about.html": b"About", "static/photo.jpg": b"photo"}

    def add(files):
        for name, content in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)

    def next_release():
        with (page / "main.js").open("a") as file:
            file.write("0;")
        write_site(out)
        return release_in(out)

    add(theirs)
    first = next_release()
    add(later)
    before, written = contents(out), (out / first / "page/main.js").stat().st_mtime_ns
    second = next_release()
    write_site(out)
    assert {name for name, content in before.items() if (out / name).read_bytes() != content} == {
        *("index.html", "service-worker.js", LEDGER)
    }
    assert (out / first / "page/main.js").stat().st_mtime_ns == written

    next_release()
    assert ((out / first).exists(), (out / second).exists()) == (False, True)
    assert (theirs | later).items() <= contents(out).items()


@pytest.mark.parametrize(
    ("there", "out", "words"),
    [
        ("site", "site", "is a file"),
        ("site", "site/inner", "cannot be written"),
        ("site/index.html", "site", "holds index.html"),
        ("site/photos/1.jpg", "site", "holds photos"),
        (f"site/{LEDGER}", "site", f"holds {LEDGER}"),
    ],
)
def test_a_place_that_is_taken_is_named_and_left_alone(tmp_path, there, out, words):
    (tmp_path / there).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / there).write_text("mine")
    with pytest.raises(PasyansError, match=words):
        write_site(tmp_path / out)
    assert contents(tmp_path) == {there: b"mine"}


def test_a_run_that_failed_leaves_no_broken_page_and_can_be_made_again(tmp_path, monkeypatch):
    write = Path.write_bytes

    def until_full(path, content):
        if "main.js" in path.name:
            raise OSError(28, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        with pytest.raises(PasyansError, match="No space left"):
            write_site(tmp_path)
    assert not (tmp_path / "index.html").exists()
    write_site(tmp_path)
    assert (tmp_path / release_in(tmp_path) / "page/main.js").exists()


def test_a_ledger_cannot_name_a_file_outside_the_folder(tmp_path):
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "site").mkdir()
    names = ["index.html", "../mine", "static/../../mine", str(tmp_path / "mine")]
    (tmp_path / "site" / LEDGER).write_text(json.dumps([["index.html"], names]))
    write_site(tmp_path / "site")
    assert (tmp_path / "mine").exists()
