"""The product as people install it: outside the checkout, with nothing but what the package carries."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from hatch_build import dependencies
from pasyans import deal
from pasyans.core.registry import GAMES
from pasyans.site.release import DOCUMENT, Release
from tests.support.node import run_js
from tests.support.server import quiet_server

ROOT = Path(__file__).parents[1]
CONFIG = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["metadata"]["hooks"]["custom"]
COMPILED = {"numba", "httptools", "uvloop"}


def manylinux(machine, glibc=36):
    return [f"manylinux_2_{minor}_{machine}" for minor in range(17, glibc + 1)]


def macos(machine, version=14):
    releases = ["10_15", *(f"{major}_0" for major in range(11, version + 1))]
    return [f"macosx_{release}_{kind}" for release in releases for kind in (machine, "universal2")]


# What Python calls the system and the machine, its version, the wheels that it takes, and what has none among them.
SYSTEMS = {
    "Linux": ("linux", "x86_64", "3.11", manylinux("x86_64"), set()),
    "Linux on ARM": ("linux", "aarch64", "3.13", manylinux("aarch64"), set()),
    "old Linux": ("linux", "x86_64", "3.11", manylinux("x86_64", 26), {"numba"}),
    "Alpine": ("linux", "x86_64", "3.12", ["musllinux_1_2_x86_64"], {"numba"}),
    "Alpine on ARM": ("linux", "aarch64", "3.12", ["musllinux_1_2_aarch64"], {"numba"}),
    "32-bit Linux": ("linux", "i686", "3.11", manylinux("i686"), COMPILED),
    "32-bit ARM": ("linux", "armv7l", "3.11", manylinux("armv7l"), COMPILED),
    "32-bit ARM on a 64-bit kernel": ("linux", "aarch64", "3.11", manylinux("armv7l"), COMPILED),
    "FreeBSD": ("freebsd14", "amd64", "3.11", ["freebsd_14_1_release_amd64"], COMPILED),
    "Mac": ("darwin", "arm64", "3.12", macos("arm64"), set()),
    "macOS 11": ("darwin", "arm64", "3.12", macos("arm64", 11), {"numba"}),
    "Intel Mac": ("darwin", "x86_64", "3.12", macos("x86_64"), {"numba"}),
    "Windows": ("win32", "AMD64", "3.11", ["win_amd64"], {"uvloop"}),
    "32-bit Windows": ("win32", "x86", "3.12", ["win32"], {"numba", "uvloop"}),
    "32-bit Python on 64-bit Windows": ("win32", "AMD64", "3.12", ["win32"], {"numba", "uvloop"}),
    "Windows for ARM": ("win32", "ARM64", "3.13", ["win_arm64"], {"uvloop"}),
    "Windows for ARM, Python 3.11": ("win32", "ARM64", "3.11", ["win_arm64"], {"numba", "uvloop"}),
    "Windows for ARM, Python for Intel": ("win32", "ARM64", "3.13", ["win_amd64"], {"uvloop"}),
}


def asked_for(lines, markers=None):
    return {each.name for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(markers)}


@pytest.mark.parametrize("name", SYSTEMS)
def test_an_install_asks_for_all_that_has_a_wheel_and_no_more(name):
    system, machine, version, platforms, lacking = SYSTEMS[name]
    markers = {"sys_platform": system, "platform_machine": machine, "platform_python_implementation": "CPython"}
    markers |= {"python_version": version, "python_full_version": f"{version}.1"}
    asked = asked_for(dependencies(CONFIG, platforms, markers), markers)
    assert COMPILED - asked == lacking
    assert "fastapi" in asked
    assert asked <= asked_for((ROOT / "requirements/play.txt").read_text().splitlines(), markers)


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a choice of C library")
def test_a_build_asks_the_python_that_runs_it(tmp_path):
    # The standard way for a system to say that it takes no wheel made for glibc, as Alpine takes none.
    (tmp_path / "_manylinux.py").write_text("manylinux_compatible = lambda *tag: False")
    built = ZipFile(wheel(tmp_path, "--wheel", env=os.environ | {"PYTHONPATH": str(tmp_path)}))
    (metadata,) = (built.read(name).decode() for name in built.namelist() if name.endswith("/METADATA"))
    lines = [line.removeprefix("Requires-Dist: ") for line in metadata.splitlines() if "Requires-Dist: " in line]
    assert {"fastapi", "numba"} & asked_for(lines, {"extra": ""}) == {"fastapi"}


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder, *flags, env):
    call(sys.executable, "-m", "uv", "build", "--python", sys.executable, "--out-dir", folder, *flags, ROOT, env=env)
    return next(folder.glob("*.whl"))


def git_url(folder, env):
    """Of the files as they are now, committed or not."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*_cache"))
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        call("git", *arguments, cwd=folder, env=env)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """Of one environment, so that the libraries are compiled once. Each install removes all that it does not need."""
    environment = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    return environment / "bin"


@pytest.fixture
def bare(tmp_path):
    """An environment whose path has no Node, compiler or linker."""
    (tools := tmp_path / "tools").mkdir()
    for tool in ("git", "sh", "basename", "sed", "uname"):  # Some of git is shell scripts.
        (tools / tool).symlink_to(shutil.which(tool))
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PATH": str(tools)}


@pytest.mark.long
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_a_game_and_its_site_gives_hints(tmp_path, scripts, bare, source):
    pins = ROOT / "requirements/play.txt"
    install = (sys.executable, "-m", "uv", "pip", "install", "--python", scripts / "python", "--constraint", pins)
    package = source(tmp_path / "source", env=bare)
    call(*install, "--exact", "--reinstall-package", "pasyans", package, cwd=tmp_path, env=bare)
    serves_a_game(scripts, tmp_path / "data")
    installed = next(scripts.parent.glob("lib/*/site-packages/pasyans"))
    assert data_files(installed) == data_files(ROOT / "src/pasyans")
    assert len([name for name in data_files(installed) if name.suffix in (".wasm", ".bin")]) == 4 * len(GAMES)
    call(scripts / "pasyans", "site", tmp_path / "site", cwd=tmp_path, env=bare)
    gives_hints(tmp_path / "site")


def data_files(package):
    """The lists of deals, the exercises, and the engine's builds and weights."""
    patterns = (
        "games/*/deals/*.txt",
        "games/*/deals/*.csv",
        "games/*/exercises/*.json",
        "games/*/texts/*.json",
        "games/*/engine/*.wasm",
        "games/*/engine/*.bin",
    )
    return {file.relative_to(package): file.read_bytes() for pattern in patterns for file in package.glob(pattern)}


def gives_hints(site):
    """By the site's own modules and files, in both builds."""
    (index,) = site.glob("static/*/engine.json")
    (site / "package.json").write_text(json.dumps({"type": "module"}))
    hints = run_js(
        """import { readFile } from "node:fs/promises";
        const at = (name) => new URL(name, data.index);
        const modules = ["engine/binding", "core/deal", "core/rules"].map((name) => import(at(`page/${name}.js`)));
        const [{ Engine }, { dealOf, readRules }, { opening }] = await Promise.all(modules);
        const { registerRules } = await import(at("page/core/registry.js"));
        for (const game of ["harp", "fate"]) registerRules((await import(at(`games/${game}/page/rules.js`))).default);
        const addresses = JSON.parse(await readFile(at("")));
        const hint = async ([game, simd]) => {
          const read = async (name) => new Uint8Array(await readFile(at(addresses[`${game}/${name}`]))).buffer;
          const engine = await Engine.load(read, simd);
          await engine.prepare();
          return [game, (await engine.hint(opening(dealOf(game, readRules(game), "617")))).move];
        };
        return Promise.all(data.games.flatMap((game) => [hint([game, true]), hint([game, false])]));""",
        {"index": index.as_uri(), "games": list(GAMES)},
    )
    assert len(hints) == 2 * len(GAMES)
    for game, move in hints:
        deal(GAMES[game](), 617).play(move)


def serves_a_game(scripts, data):
    with quiet_server(data, command=[scripts / "pasyans"]) as server:
        game = server.post("/api/games", game="harp", number="617")
        assert server.post(f"/api/games/{game['id']}/moves", move="2-f", version=0)["home"] == 1
        assert '<div id="table"' in server.http.get("/").text
        release = Release("play")
        assert server.get(f"/{release.folder}texts/ru.json")["game.harp"] == "Арфа"
        assert f"/{release.folder}page/main.js" in server.http.get("/").text
        files = release.site()
        del files[DOCUMENT]  # A server has it at the root.
        for address, content in files.items():
            assert server.http.get(f"/{address}").content == content
