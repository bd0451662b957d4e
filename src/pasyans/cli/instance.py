"""One server for a data folder: finds the one that runs, or claims the folder and a port."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pasyans.core.errors import PasyansError, quote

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
        with _start_lock(folder):
            instance = _claim(folder, port, held)
        yield instance


def check_folder(folder: Path) -> None:
    """Makes the data folder, or refuses it as `claim` would."""
    with _start_lock(folder):
        pass


@contextmanager
def _start_lock(folder: Path) -> Iterator[None]:
    """Starts take turns, so that a second one never reads the port before the first has written it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "start.lock"):
            yield
    except OSError as error:
        detail = os.strerror(errno.ENOTDIR) if isinstance(error, FileExistsError) else error.strerror
        raise PasyansError("unavailable", "folder_unwritable", path=str(folder), detail=detail) from None


def _claim(folder: Path, port: int | None, held: ExitStack) -> Instance:
    last_port = _read_port(folder / "port")
    try:
        held.enter_context(FileLock(folder / "server.lock", blocking=False))
    except Timeout:
        return Instance(last_port, None)
    listener = held.enter_context(_listen_near(last_port) if port is None else listen(HOST, port))
    port = listener.getsockname()[1]
    (folder / "port").write_text(str(port))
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
            return listen(HOST, port)
    return listen(HOST, 0)


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise PasyansError("unavailable", "no_such_host", value=quote(host)) from None
    family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
    with ExitStack() as on_failure:
        try:
            # asyncio turns off Nagle's delay, 40 ms a reply, only where the protocol is named.
            listener = on_failure.enter_context(socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP))
            if os.name == "posix":  # On Windows this option would share a port that is in use.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if address[0] == "::":
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            listener.bind(address)
            listener.listen(socket.SOMAXCONN)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise PasyansError("unavailable", "no_such_host", value=quote(host)) from None
            cause = "port_busy" if error.errno == errno.EADDRINUSE else "port_refused"
            raise PasyansError("unavailable", cause, port=port, detail=error.strerror) from None
        on_failure.pop_all()
    return listener
