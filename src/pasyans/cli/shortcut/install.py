"""Puts the shortcut on the desktop and in the menu, or takes it away. An error in one does not stop the other."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_applications_path, user_data_path, user_desktop_path

from pasyans.cli.instance import check_folder
from pasyans.cli.output import report_error, tr
from pasyans.cli.shortcut.linux import Linux
from pasyans.cli.shortcut.macos import MacOS
from pasyans.cli.shortcut.system import LAUNCHER, System
from pasyans.cli.shortcut.windows import Windows
from pasyans.core.errors import PasyansError

SYSTEM: System = {"win32": Windows(), "darwin": MacOS()}.get(sys.platform, Linux())
# Control characters, and bytes that are not UTF-8.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def add(data: Path | None) -> bool:
    """Returns whether it was added in both places."""
    command = _command(data)
    errors: list[PasyansError] = []
    desktop, menu = user_desktop_path(), user_applications_path()
    with _reporting_errors(desktop, errors):
        # xdg-user-dirs names the home folder to say that there is no desktop.
        if not desktop.is_dir() or desktop == Path.home():
            raise PasyansError("not_found", "no_desktop", path=str(desktop))
        shortcut = _put(desktop, command)
        print(tr("cli.shortcut_on_desktop", path=shortcut))
        if not SYSTEM.trust(shortcut):
            print(tr("cli.shortcut_untrusted"))
    with _reporting_errors(menu, errors):
        menu.mkdir(parents=True, exist_ok=True)
        print(tr("cli.shortcut_in_menu", path=_put(menu, command)))
    return not errors


def remove() -> bool:
    """Returns whether all of ours are gone."""
    errors: list[PasyansError] = []
    shortcuts = [*_our_shortcuts_in(user_desktop_path()), *_our_shortcuts_in(user_applications_path())]
    for shortcut in shortcuts:
        with _reporting_errors(shortcut.parent, errors):
            _delete(shortcut)
            print(tr("cli.shortcut_removed", path=shortcut))
    if not shortcuts:
        print(tr("cli.no_shortcut"))
    if not errors:
        shutil.rmtree(_icons(), ignore_errors=True)
    return not errors


def _command(data: Path | None) -> list[str]:
    # This very Python, with its links unresolved: they are what ties it to its environment.
    # -P keeps it from importing whatever lies in the folder where the desktop starts it.
    command = [sys.executable, "-P", "-m", LAUNCHER]
    if data is not None:
        command += ["--data", os.path.realpath(data)]
    for part in (*command, str(_icons())):
        if _NOT_TEXT.search(part):
            raise PasyansError("unavailable", "shortcut_bad_path", path=_NOT_TEXT.sub("?", part))
    if data is not None:
        check_folder(data)  # Better refused now than at the player's first click.
    return command


def _icons() -> Path:
    """Not in the data folder, which people move away to restore a copy."""
    return user_data_path("pasyans-shortcut", appauthor=False)


@contextmanager
def _reporting_errors(folder: Path, errors: list[PasyansError]) -> Iterator[None]:
    try:
        yield
    except PasyansError as error:
        errors.append(error)
    except OSError as error:
        errors.append(PasyansError("unavailable", "shortcut_unwritable", path=str(folder), detail=error.strerror))
    else:
        return
    report_error(errors[-1], as_json=False)


def _put(folder: Path, command: list[str]) -> Path:
    shortcut, earlier = folder / SYSTEM.name(), _our_shortcuts_in(folder)
    if os.path.lexists(shortcut) and shortcut not in earlier:
        raise PasyansError("unavailable", "shortcut_taken", path=str(shortcut))
    # Written aside, so that a failure leaves the earlier one working.
    draft = folder / f".pasyans-{os.getpid()}{SYSTEM.SUFFIX}"
    try:
        SYSTEM.write(draft, command, _icons())
        for old in earlier:
            _delete(old)
        return draft.rename(shortcut)
    finally:
        with suppress(OSError):
            _delete(draft)


def _our_shortcuts_in(folder: Path) -> list[Path]:
    found = []
    for name in SYSTEM.names():
        with suppress(OSError):
            if SYSTEM.is_ours(folder / name):
                found.append(folder / name)
    return found


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()
