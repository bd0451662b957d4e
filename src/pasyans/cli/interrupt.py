"""Ctrl+C for work that Python cannot interrupt."""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pasyans.cli.main import INTERRUPTED


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Ends the process with no tidying up.

    A KeyboardInterrupt would wait seconds for the compiler, whose callbacks may then swallow it. So a thread listens.
    """
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        yield
        return
    listener, bell = socket.socketpair()
    bell.setblocking(False)
    threading.Thread(target=_exit_when_rung, args=(listener,), daemon=True).start()
    with bell:
        earlier_bell = signal.set_wakeup_fd(bell.fileno())
        earlier_handler = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, earlier_handler)
            signal.set_wakeup_fd(earlier_bell)


def _exit_when_rung(listener: socket.socket) -> None:
    with listener:
        while signals := listener.recv(64):
            if signal.SIGINT in signals:
                os._exit(INTERRUPTED)
