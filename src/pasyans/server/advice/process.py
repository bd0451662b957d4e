"""A worker's process, as the server holds it. Waiting for one takes no thread."""

import asyncio
import json
import os
import subprocess
import sys
from asyncio.subprocess import Process
from contextlib import suppress
from typing import Any, TypeAlias

Line: TypeAlias = dict[str, Any]

_SECONDS_TO_STOP = 1
_LONGEST_REPLY = 1 << 20


def encoded(line: Line) -> bytes:
    return json.dumps(line).encode() + b"\n"


def _apart(is_hosted: bool) -> dict[str, Any]:
    """From the terminal, so that Ctrl+C reaches the server alone. `multiprocessing` could not start it so."""
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if is_hosted else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return {"creationflags": subprocess.CREATE_NO_WINDOW | priority}
    # Linux shares the processor evenly between sessions, whatever their priority. So a host's worker stays in ours.
    return {"start_new_session": not is_hosted}


class WorkerProcess:
    """It can be started again after it has stopped or died."""

    def __init__(self, is_hosted: bool) -> None:
        self._is_hosted = is_hosted
        self._process: Process | None = None

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self) -> None:
        await self.stop()
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "pasyans.server.advice.worker"),
            *["--hosted"] * self._is_hosted,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # However the server found its modules.
            limit=_LONGEST_REPLY,
            **_apart(self._is_hosted),
        )

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _SECONDS_TO_STOP)
            except TimeoutError:
                pass
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
            await process.communicate()  # With its output unread, a wait for it might never end.

    def send(self, message: Line) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(encoded(message))

    async def receive(self) -> Line:
        """Raises `ValueError` if it has died, since at its end a pipe gives no JSON."""
        replies = self._process and self._process.stdout
        return dict(json.loads(await replies.readline() if replies else b""))
