"""HTTP for a busy server: httptools takes half the time of h11, but lacks two things that h11 has."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_HEAD = 64 * 1024


class QuickProtocol(HttpToolsProtocol):
    _unparsed = 0  # Bytes since the last head or piece of a body. httptools would hold any amount.

    def data_received(self, data: bytes) -> None:
        # Some clients offer HTTP/2 with every request, and httptools then drops the body.
        if not self.scope and b"\r\nupgrade:" in data.lower():
            self._hand_over().data_received(data)
            return
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def _hand_over(self) -> asyncio.Protocol:
        protocol = H11Protocol(self.config, self.server_state, self.app_state, self.loop)
        self.connections.discard(self)
        protocol.connection_made(self.transport)
        self.transport.set_protocol(protocol)
        return protocol
