"""A request on a bare socket, which a test can hold up or cut off anywhere."""

import json
import socket
import struct
from http.client import HTTPResponse


class Wire:
    def __init__(self, client):
        self._cookie = "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())
        self._socket = socket.create_connection(("127.0.0.1", client.port), timeout=30)

    def begin(self, path, body):
        """Returns once the application is waiting for the body."""
        self._body = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self._cookie}\r\nExpect: 100-continue\r\n"
        self._socket.sendall(f"{head}Content-Length: {len(self._body)}\r\n\r\n".encode())
        assert self._socket.recv(100).startswith(b"HTTP/1.1 100")
        return self

    def finish(self, short_by=0):
        self._socket.sendall(self._body[: len(self._body) - short_by])
        return self

    def reply(self):
        with HTTPResponse(self._socket) as reply:
            reply.begin()
            return reply.status, json.load(reply)

    def wait(self):
        """For a reply, which stays unread. False if the server closes the connection instead."""
        return bool(self._socket.recv(1, socket.MSG_PEEK))

    def cut(self):
        """With a reset, as when a phone changes networks."""
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self._socket.close()
