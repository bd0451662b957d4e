"""A worker's process. It reads questions and writes replies, a line of JSON each, and ends when its input does."""

import _thread
import gc
import json
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from types import FrameType
from typing import IO, Any

from pasyans.coach.verdicts import Verdicts
from pasyans.rules.errors import PasyansError
from pasyans.rules.record import Record
from pasyans.server.advice import questions

_NICENESS = 10
_HOSTED_NICENESS = 19
_PLAYERS_REMEMBERED = 4
_INHERITED_FILES = 256
_OBJECTS_BETWEEN_SWEEPS = 50_000  # At Python's own 700, sweeps slow down the loading of Numba.
_REMINDER_SECONDS = 0.005
# A search keeps nothing from one call to the next, and comes back to these modules every few milliseconds.
_SAFE_TO_LEAVE = ("pasyans.solver.engine", "pasyans.solver.run")


class _Cancelled(BaseException):
    pass


class _Worker:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._questions: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        # Each player's apart, or a line could pass through the positions of another's game.
        self._verdicts_of = lru_cache(_PLAYERS_REMEMBERED)(lambda _player: Verdicts())
        self._is_cancelled = False
        self._is_answering = False

    def work(self) -> None:
        signal.signal(signal.SIGINT, self._leave_search)
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            self._tell(self._last_line(**self._questions.get()))

    def _last_line(self, player: str, question: str, record: dict[str, Any]) -> dict[str, Any]:
        try:
            game = Record.from_json(record)
            # A compile is never cut short, as the next question would have to begin it again.
            questions.prepare(question, game, lambda: self._tell({"waiting": "compiling"}))
            self._tell({"waiting": None})
            self._is_answering = True
            if not self._is_cancelled:
                return {"answer": questions.answer(question, game, self._verdicts_of(player), self._tell)}
        except PasyansError as error:
            return {"error": error.to_json()}
        except _Cancelled:
            pass
        finally:
            self._is_answering = False
        return {"answer": None}

    def _listen(self) -> None:
        """The server sends a question only when the one before is answered, so a cancel always means the latest."""
        try:
            for line in self._requests:
                message = json.loads(line)
                self._is_cancelled = "cancel" in message
                if self._is_cancelled:
                    threading.Thread(target=self._interrupt, daemon=True).start()
                else:
                    self._questions.put(message)
        finally:
            os._exit(0)  # The system closes the pipe however the server ends.

    def _interrupt(self) -> None:
        """Again and again, until it finds the main thread at a place that is safe to leave."""
        while self._is_cancelled and self._is_answering:
            _thread.interrupt_main()
            time.sleep(_REMINDER_SECONDS)

    def _leave_search(self, _signal: int, frame: FrameType | None) -> None:
        if self._is_cancelled and self._is_answering and frame and frame.f_globals.get("__name__") in _SAFE_TO_LEAVE:
            raise _Cancelled

    def _tell(self, line: dict[str, Any]) -> None:
        try:
            self._replies.write(json.dumps(line).encode() + b"\n")
            self._replies.flush()
        except OSError:
            os._exit(0)


def _taken_over(descriptor: int, mode: str) -> IO[bytes]:
    """Out of libraries' reach: one might print, and on Windows loading one hangs while standard input is being read."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _give_way(is_hosted: bool) -> None:
    """At a host, to every move. On the player's own machine less so, or any busy program would silence the coach."""
    if sys.platform == "win32":
        return  # The server has seen to it.
    os.nice(_HOSTED_NICENESS if is_hosted else _NICENESS)
    if is_hosted:
        os.closerange(3, _INHERITED_FILES)  # uvloop passes on the listening socket, which would keep the port taken.
        os.setpgid(0, 0)  # Out of reach of Ctrl+C. Not every event loop can start a process so.
        if sys.platform == "linux":
            with suppress(OSError):  # A sandbox may forbid it.
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    _give_way("--hosted" in sys.argv)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start one for each core, and no search uses them.
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    _Worker(_taken_over(0, "rb"), _taken_over(1, "wb")).work()
