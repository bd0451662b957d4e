"""HTTP for a busy server: httptools takes half the time of h11, but lacks two things that h11 has.

A crowd's requests are also read in bursts. One that is read by itself finds the processor's caches cold, and has no
others to share a transaction with.
"""

import asyncio
import math
from itertools import chain
from time import monotonic

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_HEAD = 64 * 1024
BURST_SECONDS = 0.05
_EAGER_SECONDS = 0.2  # A client that is back so soon is waiting for nothing but us, and is never held.


class _Bursts:
    """Holds the requests that come soon after another, until the next burst."""

    def __init__(self) -> None:
        self.held: dict[QuickProtocol, bytes] = {}
        self._last = 0.0

    def hold(self, protocol: "QuickProtocol", data: bytes, now: float) -> bool:
        if not self.held:
            if (wait := self._last + BURST_SECONDS - now) <= 0:
                self._last = now
                return False
            protocol.loop.call_later(wait, self._release)
        self.held[protocol] = data
        return True

    def _release(self) -> None:
        held, self.held, self._last = self.held, {}, monotonic()
        for protocol, data in held.items():
            if data and not protocol.transport.is_closing():
                protocol.read(data)


_bursts = _Bursts()


class QuickProtocol(HttpToolsProtocol):
    _unparsed = 0  # Bytes since the last head or piece of a body. httptools would hold any amount.
    _heard_at = math.inf

    def data_received(self, data: bytes) -> None:
        now = monotonic()
        was_idle, self._heard_at = now - self._heard_at > _EAGER_SECONDS, now
        if (earlier := _bursts.held.get(self)) and len(earlier) + len(data) < LONGEST_HEAD:
            _bursts.held[self] += data
        elif earlier or not (was_idle and _bursts.hold(self, data, now)):
            self.read(self._take_held() + data)
        else:
            self._unset_keepalive_if_required()

    def shutdown(self) -> None:
        if data := self._take_held():
            self.read(data)
        super().shutdown()

    def _take_held(self) -> bytes:
        if data := _bursts.held.get(self, b""):
            _bursts.held[self] = b""
        return data

    def read(self, data: bytes) -> None:
        # Some clients offer HTTP/2 with every request, and httptools then drops the body.
        is_between_requests = not self._unparsed and (not self.cycle or self.cycle.response_complete)
        if is_between_requests and b"\r\nupgrade:" in data.lower():
            self._hand_over().data_received(data)
            return
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        if self._unparsed > LONGEST_HEAD and sum(map(len, chain([self.url], *self.headers))) > LONGEST_HEAD:
            raise ValueError("The head is too long")  # The reply is a 400.
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self.scope["body_is_in"] = True  # type: ignore[typeddict-unknown-key]
        super().on_message_complete()

    def _hand_over(self) -> asyncio.Protocol:
        protocol = H11Protocol(self.config, self.server_state, self.app_state, self.loop)
        self._unset_keepalive_if_required()
        self.connections.discard(self)
        protocol.connection_made(self.transport)
        self.transport.set_protocol(protocol)
        return protocol
