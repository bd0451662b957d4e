"""A .desktop file, by the freedesktop.org Desktop Entry specification."""

import re
import subprocess
from hashlib import sha256
from pathlib import Path

from pasyans.cli.shortcut.icons import keep, svg
from pasyans.cli.shortcut.system import LAUNCHER, System
from pasyans.texts import LANGUAGES, text

_GIO_SECONDS = 5


class Linux(System):
    SUFFIX = ".desktop"

    def name(self) -> str:
        """The same in every language: the name that people see is inside the file."""
        return "pasyans" + self.SUFFIX

    def names(self) -> list[str]:
        return [self.name()]

    def write(self, path: Path, command: list[str], icons: Path) -> None:
        entry = {
            "Type": "Application",
            **_translated("Name", "app.name"),
            **_translated("Comment", "app.tagline"),
            "Exec": _command_line(command),
            "Icon": str(keep(icons / "icon.svg", svg())),
            "Terminal": "false",
            "StartupNotify": "false",  # The window is the browser's, so a busy pointer would wait for ours in vain.
            "Categories": "Game;CardGame;",
        }
        lines = [f"{key}={value}\n".replace("\\", "\\\\") for key, value in entry.items()]
        path.write_text("".join(["[Desktop Entry]\n", *lines]), encoding="utf-8")
        path.chmod(0o755)

    def is_ours(self, path: Path) -> bool:
        return path.is_file() and LAUNCHER.encode() in path.read_bytes()

    def trust(self, path: Path) -> bool:
        # The first is for GNOME, the second for Xfce.
        marks = {"trusted": "true", "xfce-exe-checksum": sha256(path.read_bytes()).hexdigest()}
        try:
            for mark, value in marks.items():
                command = ["gio", "set", str(path), f"metadata::{mark}", value]
                subprocess.run(command, capture_output=True, timeout=_GIO_SECONDS, check=True)
        except (OSError, subprocess.SubprocessError):
            return False
        path.chmod(0o755)  # GNOME does not watch the marks, but looks again when a file's mode is set.
        return True


def _translated(field: str, key: str) -> dict[str, str]:
    return {field if language == "en" else f"{field}[{language}]": text(language, key) for language in LANGUAGES}


def _command_line(command: list[str]) -> str:
    # A program's path may not hold "=", and GLib looks for the program before it turns "%%" into "%".
    if re.search("[=%]", command[0]):
        command = ["/bin/sh", "-c", 'exec "$@"', "sh", *command]
    return " ".join(map(_quoted, command)).replace("%", "%%")


def _quoted(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument, re.ASCII):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"'
