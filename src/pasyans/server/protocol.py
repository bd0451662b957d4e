"""HTTP for a busy server. Uvicorn's h11 would add a third to a move's cost, but httptools needs two guards."""

from itertools import chain

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_LONGEST_HEAD = 64 * 1024


class GuardedHttpTools(HttpToolsProtocol):
    """By itself, httptools holds headers of any length, and drops the body of a request that offers HTTP/2."""

    _unparsed = 0  # Bytes since the last head or piece of a body.

    def data_received(self, data: bytes) -> None:
        is_between_requests = not self._unparsed and (not self.cycle or self.cycle.response_complete)
        if is_between_requests and b"\r\nupgrade:" in data.lower():
            self._switch_to_h11(data)
            return
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > _LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        if self._unparsed > _LONGEST_HEAD and sum(map(len, chain([self.url], *self.headers))) > _LONGEST_HEAD:
            raise ValueError("The head is too long")  # The reply is a 400.
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self.scope["body_has_arrived"] = True  # type: ignore[typeddict-unknown-key]
        super().on_message_complete()

    def _switch_to_h11(self, data: bytes) -> None:
        protocol = H11Protocol(self.config, self.server_state, self.app_state, self.loop)
        self._unset_keepalive_if_required()
        self.connections.discard(self)
        protocol.connection_made(self.transport)
        self.transport.set_protocol(protocol)
        protocol.data_received(data)
