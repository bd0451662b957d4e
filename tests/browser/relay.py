"""What lies between a phone and its server. Unlike the browser's own throttling, it holds for a service worker too."""

import asyncio
import threading
from contextlib import suppress

# Loopback under a name that a browser does not trust, so that it offers only what it does over plain HTTP.
HOME_NETWORK = "pasyans.test"

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nContent-Length: 8\r\n\r\n<h1>502\n"


class Relay:
    """Its `state` is "open", "cut", "stalled" (it takes requests and says nothing) or "502"."""

    def __init__(self, server, name="127.0.0.1"):
        self.server, self.state, self.latency = server, "open", 0
        self.requests = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.url = f"http://{name}:{self._listener.sockets[0].getsockname()[1]}"

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def close(self):
        async def stop():
            self._listener.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self._run(stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _carry(self, from_phone, to_phone):
        server = self.server
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
            replies = asyncio.create_task(_pour(from_server, to_phone))
            try:
                await self._pass_requests(from_phone, to_phone, to_server, server)
            finally:
                replies.cancel()
                to_server.close()
        to_phone.close()

    async def _pass_requests(self, from_phone, to_phone, to_server, server):
        while (data := await from_phone.read(1 << 20)) and self.state != "cut" and self.server is server:
            is_start = data.startswith((b"GET ", b"POST ", b"PUT ", b"PATCH "))
            if self.state == "stalled":
                while self.state == "stalled":
                    await asyncio.sleep(0.05)
                return
            if self.state == "502":
                to_phone.write(_BAD_GATEWAY * is_start)
                continue
            if is_start:
                self.requests.append(data.split(b" HTTP/")[0].decode())
                await asyncio.sleep(self.latency)
            to_server.write(data)


async def _pour(source, sink):
    with suppress(OSError):
        while data := await source.read(1 << 20):
            sink.write(data)
    sink.close()
