import errno
import os
import plistlib
import re
import socket
import struct
import subprocess
import sys
from configparser import RawConfigParser
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

from pasyans.cli import commands, output
from pasyans.cli.shortcut import icons, install, windows
from pasyans.cli.shortcut.linux import Linux
from pasyans.cli.shortcut.macos import MacOS
from pasyans.core.errors import PasyansError
from tests.browser.player import eventually

AWKWARD = "Игры 100% %u $HOME \"да\" 'нет' `id` a\\s\\\\b; #~"
LAUNCH = ["-P", "-m", "pasyans.cli.launch"]


def recorder(path):
    """A stand-in program, and a way to read the arguments that it was given."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >> "$0.log"\n')
    path.chmod(0o755)
    log = Path(f"{path}.log")
    log.touch()
    return lambda: log.read_text(encoding="utf-8").splitlines()


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Дом Иванова"
    desktop = folder / "Рабочий стол"
    desktop.mkdir(parents=True)
    (folder / ".config").mkdir(mode=0o700)
    (folder / ".config/user-dirs.dirs").write_text('XDG_DESKTOP_DIR="$HOME/Рабочий стол"\n', encoding="utf-8")
    (folder / ".config/user-dirs.dirs").chmod(0o600)
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    # With nothing on the path, neither the real gio nor a real browser can be reached.
    for name, value in {"HOME": folder, "PATH": tmp_path / "bin", "BROWSER": tmp_path / "browser"}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setenv("LANGUAGE", "ru")  # For what the icon starts.
    monkeypatch.setattr(output, "LANGUAGE", "en")
    monkeypatch.setattr(install, "SYSTEM", Linux())
    monkeypatch.chdir(folder)
    return SimpleNamespace(
        folder=folder,
        desktop=desktop,
        icon=desktop / "pasyans.desktop",
        in_menu=install.user_applications_path() / "pasyans.desktop",
        opened=recorder(tmp_path / "browser"),
    )


def shortcut(*arguments):
    return commands.run(["shortcut", *arguments])


def entry(file):
    parser = RawConfigParser()
    parser.optionxform = str
    parser.read(file, encoding="utf-8")
    escapes = {"s": " ", "n": "\n", "t": "\t", "r": "\r", "\\": "\\"}
    fields = parser["Desktop Entry"].items()
    return {key: re.sub(r"\\(.?)", lambda found: escapes[found[1]], value) for key, value in fields}


def command_of(file):
    """Reads Exec by the Desktop Entry specification, and fails on anything that it forbids."""
    line = entry(file)["Exec"]
    word = r""""(?:[^"`$\\]|\\["`$\\])*"|[^\s"'\\><~|&;$*?#()`]+"""
    words = re.findall(word, line)
    assert " ".join(words) == line
    assert "%" not in line.replace("%%", "")
    assert "=" not in words[0]
    return [re.sub(r"\\(.)", r"\1", word[1:-1] if word[0] == '"' else word).replace("%%", "%") for word in words]


def on_a_free_port(data):
    """`play` goes back to its last port, which keeps it off the usual one."""
    data.mkdir(parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (data / "port").write_text(str(port))
    return f"http://127.0.0.1:{port}/"


@contextmanager
def started(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def without_console():
    """Python then has None for both streams, as pythonw does."""
    os.close(1)
    os.close(2)


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=20) as reply:
        return reply.status, reply.read().decode()


def test_a_click_starts_the_games_and_a_second_only_opens_them(home):
    assert shortcut("--data", AWKWARD) == 0
    data, command = home.folder / AWKWARD, command_of(home.icon)
    assert command == [sys.executable, *LAUNCH, "--data", str(data)]
    url = on_a_free_port(data)
    (home.desktop / "pasyans.py").write_text("raise SystemExit('Not the program')")
    with started(command, cwd=home.desktop, preexec_fn=without_console) as server:
        eventually(home.opened, [url])
        assert fetch(f"{url}api/health")[0] == 200
        assert subprocess.run(command, cwd="/", timeout=20).returncode == 0
        assert home.opened() == [url, url]
        server.terminate()
        assert server.wait(10) == 0
    assert [file.name for file in data.glob("*.sqlite3*")] == ["pasyans.sqlite3"]


def test_play_itself_needs_no_console(home):
    command = [sys.executable, "-m", "pasyans", "play", "--port", "0", "--data", "games"]
    with started(command, preexec_fn=without_console):
        eventually(lambda: len(home.opened()), 1)
        assert fetch(f"{home.opened()[0]}api/health")[0] == 200


def failure_page(home):
    with started(command_of(home.icon), preexec_fn=without_console) as process:
        eventually(lambda: len(home.opened()), 1)
        _, page = fetch(home.opened()[0])
        assert process.wait(10) == 1
    return page


def test_a_damaged_database_is_told_in_the_browser(home):
    shortcut("--data", "<игры>")
    on_a_free_port(home.folder / "<игры>")
    (home.folder / "<игры>/pasyans.sqlite3").write_text("not a database")
    page = failure_page(home)
    assert page.index("&lt;игры&gt;/pasyans.sqlite3 повреждён") < page.index("pasyans.sqlite3 is damaged")


def test_so_is_a_broken_install(home, tmp_path, monkeypatch):
    shortcut()
    (tmp_path / "typer.py").write_text("import a_lost_library")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "a_lost_library" in failure_page(home)


def test_the_entry_is_named_drawn_and_trusted(home, tmp_path, capsys):
    gio = recorder(tmp_path / "bin/gio")
    assert shortcut() == 0
    fields = entry(home.icon)
    assert (fields["Name"], fields["Name[ru]"], fields["Terminal"]) == ("Pasyans", "Пасьянс", "false")
    assert Path(fields["Icon"]).read_text().startswith("<svg")
    assert os.access(home.icon, os.X_OK)
    assert home.in_menu.read_bytes() == home.icon.read_bytes()
    assert gio() == [
        *("set", str(home.icon), "metadata::trusted", "true"),
        *("set", str(home.icon), "metadata::xfce-exe-checksum", sha256(home.icon.read_bytes()).hexdigest()),
    ]
    assert "Allow Launching" not in capsys.readouterr().out
    (tmp_path / "bin/gio").unlink()
    assert (shortcut(), "Allow Launching" in capsys.readouterr().out) == (0, True)


@pytest.mark.parametrize("folder", [AWKWARD, "a=b", "Мои $программы"])
def test_python_may_be_installed_anywhere(home, monkeypatch, folder):
    given = recorder(home.folder / folder / "python")
    monkeypatch.setattr(sys, "executable", str(home.folder / folder / "python"))
    shortcut()
    command = command_of(home.icon)
    subprocess.run(command, check=True)
    assert given() == LAUNCH
    assert "%" not in command[0]  # GLib would not find the program.


def test_it_is_replaced_and_removed_and_the_games_stay(home, capsys):
    assert (shortcut("--data", "games"), shortcut()) == (0, 0)
    assert list(home.desktop.iterdir()) == [home.icon]
    assert command_of(home.icon) == command_of(home.in_menu) == [sys.executable, *LAUNCH]
    picture = Path(entry(home.icon)["Icon"])
    assert shortcut("--remove") == 0
    assert [path.exists() for path in (home.icon, home.in_menu, picture, home.folder / "games")] == [0, 0, 0, 1]
    capsys.readouterr()
    assert (shortcut("--remove"), capsys.readouterr().out) == (0, "There is no Pasyans icon to remove.\n")


@pytest.mark.parametrize(
    "make", [lambda path: path.write_text("[Desktop Entry]\nExec=sol\n"), Path.mkdir, lambda path: path.symlink_to("x")]
)
def test_someone_elses_file_is_neither_replaced_nor_removed(home, capsys, make):
    make(home.icon)
    before = home.icon.lstat()
    assert shortcut() == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{home.icon} was not made by this command" in line
    assert shortcut("--remove") == 0
    assert (home.icon.lstat().st_ino, home.icon.lstat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize("desktop", ["Нет такой", ""])
def test_with_no_desktop_the_menu_still_gets_it(home, capsys, desktop):
    (home.folder / ".config/user-dirs.dirs").write_text(f'XDG_DESKTOP_DIR="$HOME/{desktop}"\n', encoding="utf-8")
    assert shortcut() == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"no desktop folder at {home.folder / desktop}," in line
    assert list(home.folder.rglob("*.desktop")) == [home.in_menu]


def test_an_unwritable_desktop_gets_one_line_and_keeps_its_icon(home, capsys, monkeypatch):
    shortcut()
    before, write = home.icon.read_bytes(), Linux.write

    def refuse(system, path, *rest):  # A folder's mode would not stop root.
        write(system, path, *rest)
        if path.parent == home.desktop:
            raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Linux, "write", refuse)
    assert shortcut("--data", "games") == 1
    assert capsys.readouterr().err == f"pasyans: Cannot change the icon in {home.desktop}: No space left.\n"
    assert [file.read_bytes() for file in home.desktop.iterdir()] == [before]


@pytest.mark.parametrize(
    ("data", "cause"),
    [("a\nb", "control character"), ("a\udcff", "not UTF-8"), (".config/user-dirs.dirs", "Not a dir")],
)
def test_a_data_folder_that_would_not_work_is_refused_at_once(home, data, cause):
    with pytest.raises(PasyansError, match=cause):
        shortcut("--data", data)
    assert not list(home.folder.rglob("*.desktop"))


def test_the_macos_bundle_runs_and_is_replaced_in_another_language(home, monkeypatch):
    given = recorder(home.folder / AWKWARD / "python")
    monkeypatch.setattr(sys, "executable", str(home.folder / AWKWARD / "python"))
    monkeypatch.setattr(install, "SYSTEM", MacOS())
    shortcut()
    monkeypatch.setattr(output, "LANGUAGE", "ru")
    assert shortcut("--data", AWKWARD) == 0
    (bundle,) = home.desktop.iterdir()
    assert bundle.name == "Пасьянс.app"
    info = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
    assert (bundle / "Contents/Resources" / info["CFBundleIconFile"]).read_bytes() == icons.icns()
    subprocess.run([bundle / "Contents/MacOS" / info["CFBundleExecutable"]], check=True)
    eventually(given, [*LAUNCH, "--data", str(home.folder / AWKWARD)])

    (home.desktop / "Pasyans.app").mkdir()
    shortcut("--remove")
    assert [path.name for path in home.desktop.iterdir()] == ["Pasyans.app"]


def test_windows_is_asked_for_a_link_to_pythonw(home, monkeypatch, capsys):
    def save_link(path, target, arguments, icon):
        path.write_bytes(f"{target}\n{arguments}\n{icon}".encode("utf-16-le"))

    monkeypatch.setattr(windows, "save_link", save_link)
    monkeypatch.setattr(install, "SYSTEM", windows.Windows())
    monkeypatch.setattr(sys, "executable", str(home.folder / "python.exe"))
    assert (shortcut(), "pythonw.exe" in capsys.readouterr().err) == (1, True)

    (home.folder / "pythonw.exe").touch()
    assert (shortcut(), shortcut("--data", "Мои игры")) == (0, 0)
    target, arguments, icon = (home.desktop / "Pasyans.lnk").read_text("utf-16-le").splitlines()
    assert target == str(home.folder / "pythonw.exe")
    assert arguments == f'-P -m pasyans.cli.launch --data "{home.folder / "Мои игры"}"'
    assert Path(icon).read_bytes() == icons.ico()


def test_the_icon_files_say_what_they_hold():
    ico, icns = icons.ico(), icons.icns()
    png = ico[22:]
    assert (png[1:4], struct.unpack(">2I", png[16:24])) == (b"PNG", (256, 256))
    assert (ico[:8], struct.unpack("<2I", ico[14:22])) == (b"\0\0\1\0\1\0\0\0", (len(png), 22))
    assert (struct.unpack(">4sI4sI", icns[:16]), icns[16:]) == ((b"icns", len(icns), b"ic08", len(png) + 8), png)
