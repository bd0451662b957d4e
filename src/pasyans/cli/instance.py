"""One server for a data folder: finds the one that runs, or claims the folder and a port."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pasyans.rules.errors import PasyansError

HOST = "127.0.0.1"
USUAL_PORT = 8452
_PORTS_TO_TRY = 20


@dataclass(frozen=True, slots=True)
class Instance:
    port: int
    listener: socket.socket | None  # None if another process is serving.


@contextmanager
def claim(folder: Path, port: int | None) -> Iterator[Instance]:
    """The system frees the locks when a process dies, so a killed server never blocks the next."""
    with ExitStack() as held:
        try:
            instance = _claim(folder, port, held)
        except OSError as error:
            raise _unwritable(folder, error) from None
        yield instance


def check_folder(folder: Path) -> None:
    """Makes the data folder, or refuses it as `claim` would."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "start.lock"):
            pass
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> PasyansError:
    detail = os.strerror(errno.ENOTDIR) if isinstance(error, FileExistsError) else error.strerror
    return PasyansError("unavailable", "folder_unwritable", path=str(folder), detail=detail)


def _claim(folder: Path, port: int | None, held: ExitStack) -> Instance:
    folder.mkdir(parents=True, exist_ok=True)
    port_file = folder / "port"
    # Starts take turns, so that a second one never reads the port before the first has written it.
    with FileLock(folder / "start.lock"):
        last_port = _read_port(port_file)
        try:
            held.enter_context(FileLock(folder / "server.lock", blocking=False))
        except Timeout:
            return Instance(last_port, None)
        listener = held.enter_context(_listen_near(last_port) if port is None else _listen(port))
        port = listener.getsockname()[1]
        port_file.write_text(str(port))
        return Instance(port, listener)


def _read_port(port_file: Path) -> int:
    with suppress(FileNotFoundError, ValueError):
        if 0 < (port := int(port_file.read_bytes())) < 2**16:
            return port
    return USUAL_PORT


def _listen_near(last_port: int) -> socket.socket:
    """The last port comes first: open tabs look for the server there, and their unsent moves are kept by address."""
    for port in (last_port, *range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY)):
        with suppress(PasyansError):
            return _listen(port)
    return _listen(0)


def _listen(port: int) -> socket.socket:
    # asyncio turns off Nagle's delay, 40 ms a reply, only where the protocol is named.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows this option would share a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((HOST, port))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = "port_busy" if error.errno == errno.EADDRINUSE else "port_refused"
        raise PasyansError("unavailable", cause, port=port, detail=error.strerror) from None
    return listener
