"""The product as people install it: outside the checkout, with nothing but what the package carries."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pasyans.site.release import Release
from tests.support.server import quiet_server

ROOT = Path(__file__).parents[1]


def call(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    call(sys.executable, "-m", "uv", "build", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of the files as they are now, committed or not."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*_cache"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        call("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """Of one environment, so that the libraries are compiled once. Each install removes all that it does not need."""
    environment = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    return environment / "bin"


@pytest.mark.long
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_a_game(tmp_path, scripts, source):
    pins = ROOT / "requirements/play.txt"
    install = (sys.executable, "-m", "uv", "pip", "install", "--python", scripts / "python", "--constraint", pins)
    call(*install, "--exact", "--reinstall-package", "pasyans", source(tmp_path / "source"), cwd=tmp_path)
    serves_a_game(scripts, tmp_path / "data")
    assert len(list(scripts.parent.glob("lib/*/site-packages/pasyans/solver/*/weights.npz"))) == 2
    installed = next(scripts.parent.glob("lib/*/site-packages/pasyans"))
    assert sorted(file.stem for file in installed.glob("coach/planner/*.npz")) == ["fate", "harp"]
    assert deal_lists(installed) == deal_lists(ROOT / "src/pasyans") != {}


def deal_lists(package):
    files = [*package.glob("coach/deals/*/*.txt"), *package.glob("coach/deals/*/*.csv")]
    return {file.relative_to(package): file.read_bytes() for file in files}


def serves_a_game(scripts, data):
    with quiet_server(data, command=[scripts / "pasyans"]) as server:
        game = server.post("/api/games", game="harp", number="617")
        assert server.post(f"/api/games/{game['id']}/moves", move="2-f", version=0)["home"] == 1
        assert '<div id="table"' in server.http.get("/").text
        assert server.get("/texts/ru.json")["game.harp"] == "Арфа"
        release = Release("play")
        for address, content in release.site().items():
            assert server.http.get(f"/{address}").content == content
