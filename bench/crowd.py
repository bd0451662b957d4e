"""Many players at once, over loopback. The client is as light as it can be, since it shares the server's cores."""

import asyncio
import json
import random
import re
import secrets
from collections import Counter
from dataclasses import dataclass, field
from time import perf_counter

from pasyans import Record
from tests.support.games import WINS, opening_of

_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: ([^;]+)")


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._cookie = b""

    async def open(self) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)

    def close(self) -> None:
        self._writer.close()

    async def post(self, path: str, body: object) -> tuple[int, bytes]:
        content = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        self._writer.write(b"%sContent-Length: %d\r\n%s\r\n%s" % (head.encode(), len(content), self._cookie, content))
        head = await self._reader.readuntil(b"\r\n\r\n")
        if cookie := _COOKIE.search(head):
            self._cookie = b"Cookie: %s\r\n" % cookie[1]
        length = _LENGTH.search(head)
        reading = self._reader.readexactly(int(length[1])) if length else self._reader.readuntil(b"\r\n0\r\n\r\n")
        return int(head[9:12]), await reading


class Player(Connection):
    """Plays a winning line of some variant from some point, and then deals it again. Dealing is timed with the move."""

    def __init__(self, port: int, seed: int, *, is_bare: bool) -> None:
        super().__init__(port)
        self._is_bare = is_bare
        self._chance = random.Random(seed)
        self._line = self._chance.choice(list(WINS.values()))
        self._game: str | None = None

    async def sit_down(self) -> None:
        await self.open()
        if not self._game:
            await self._deal(self._chance.randrange(len(self._line.moves)))

    async def _deal(self, made: int) -> None:
        self._game, self._made, self._version = "bare", made, 0
        if not self._is_bare:
            self._game = json.loads((await self.post("/api/games", opening_of(self._line, made)))[1])["id"]

    async def move(self, tally: Tally, due: float) -> None:
        """Timed from when it was due, so that a slow reply cannot hide the wait of the moves behind it."""
        try:
            if self._made == len(self._line.moves):
                await self._deal(0)
            step = {"move": self._line.moves[self._made], "version": self._version, "request_id": secrets.token_hex(10)}
            status, _ = await self.post(f"/api/games/{self._game}/moves", step | {"elapsed_ms": 2000})
        except (OSError, EOFError, KeyError):
            status = 0
        if status != 200:
            tally.errors += 1
            return
        tally.latencies.append(perf_counter() - due)
        self._made, self._version = self._made + 1, self._version + 1

    async def play(self, tally: Tally, until: float, pause: float) -> None:
        due = perf_counter() + self._chance.uniform(0, pause)
        while due < until:
            if (early := due - perf_counter()) > 0:
                await asyncio.sleep(early)
            await self.move(tally, due)
            due = due + pause if pause else perf_counter()


async def play(players: list[Player], tally: Tally, seconds: float, pause: float = 0) -> None:
    """With no `pause`, each moves again as soon as it is answered."""
    for first in range(0, len(players), 20):
        await asyncio.gather(*(player.sit_down() for player in players[first : first + 20]))
    began = perf_counter()
    await asyncio.gather(*(player.play(tally, began + seconds, pause) for player in players))
    tally.seconds += perf_counter() - began
    for player in players:
        player.close()


async def pester(port: int, question: str, deals: list[Record], outcomes: Counter[str]) -> None:
    """One player who asks about deal after deal until cancelled, and soon asks again when told `busy`."""
    asker = Connection(port)
    await asker.open()
    try:
        for record in deals:
            game = json.loads((await asker.post("/api/games", opening_of(record)))[1])["id"]
            for _ in range(50 if question == "hint" else 1):
                while b'"busy"' in (reply := await asker.post(f"/api/page/advice/{question}", _about(game)))[1]:
                    outcomes["busy"] += 1
                    await asyncio.sleep(1)
                outcomes["answered" if b'"answer"' in reply[1] else "failed"] += 1
    finally:
        asker.close()


def _about(game: str) -> dict[str, object]:
    return {"game": game, "moves": []}
