"""The product as people install it: outside the checkout, with nothing but what the package carries."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.server import quiet_server

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "src/pasyans/web/static"


def call(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of the files as they are now, committed or not."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*_cache"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        call("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


def test_an_installed_copy_serves_a_game(tmp_path):
    """One environment serves both sources, since the dependencies take most of the time."""
    scripts = tmp_path / "environment/bin"
    call(sys.executable, "-m", "venv", "--without-pip", scripts.parent)
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python")
    for source in (wheel, git_url):
        folder = tmp_path / source.__name__
        call(
            *pip,
            "install",
            "--no-compile",
            "--constraint",
            ROOT / "requirements/play.txt",
            source(folder),
            cwd=tmp_path,
        )
        serves_a_game(scripts, tmp_path / f"{source.__name__}-data")
        assert len(list(scripts.parent.glob("lib/*/site-packages/pasyans/solver/*/weights.npz"))) == 2
        call(*pip, "uninstall", "--yes", "pasyans")


def serves_a_game(scripts, data):
    with quiet_server(data, command=[scripts / "pasyans"]) as server:
        game = server.post("/api/games", game="harp", number="617")
        assert server.post(f"/api/games/{game['id']}/moves", move="2-f", version=0)["home"] == 1
        assert '<div id="table"' in server.http.get("/").text
        assert server.get("/texts/ru.json")["game.harp"] == "Арфа"
        for file in STATIC.glob("*/**/*.*"):
            assert server.http.get(f"/static/{file.relative_to(STATIC)}").content == file.read_bytes()
