"""HTTP for a busy server: httptools takes half the time of h11, but lacks two things that h11 has."""

import asyncio
from itertools import chain

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_HEAD = 64 * 1024


class QuickProtocol(HttpToolsProtocol):
    _unparsed = 0  # Bytes since the last head or piece of a body. httptools would hold any amount.

    def data_received(self, data: bytes) -> None:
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

    def _hand_over(self) -> asyncio.Protocol:
        protocol = H11Protocol(self.config, self.server_state, self.app_state, self.loop)
        self._unset_keepalive_if_required()
        self.connections.discard(self)
        protocol.connection_made(self.transport)
        self.transport.set_protocol(protocol)
        return protocol
