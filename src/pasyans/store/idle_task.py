"""Work that waits for a pause in the writing."""

import threading
from collections.abc import Callable

QUIET_SECONDS = 1.5
MAX_WAITS = 20  # A busy server never pauses.


class IdleTask:
    def __init__(self, work: Callable[[], bool]) -> None:
        """`work` returns whether it is done. If not, it is tried again."""
        self._work = work
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        self._was_scheduled_again = False

    def schedule(self) -> None:
        """Runs the work once these calls pause."""
        with self._lock:
            self._was_scheduled_again = self._timer is not None
            if not self._timer:
                self._wait(1)

    def cancel(self) -> None:
        """Waits for work that has begun."""
        with self._lock:
            timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
            timer.join()

    def _wait(self, waits: int) -> None:
        self._timer = threading.Timer(QUIET_SECONDS, self._wake, [waits])
        self._timer.daemon = True
        self._timer.start()

    def _wake(self, waits: int) -> None:
        with self._lock:
            is_due, self._was_scheduled_again = not self._was_scheduled_again or waits >= MAX_WAITS, False
        is_done = is_due and self._work()
        with self._lock:
            if self._timer is not threading.current_thread():
                return
            self._timer = None
            if not is_done or self._was_scheduled_again:
                self._wait(1 if is_due else waits + 1)
