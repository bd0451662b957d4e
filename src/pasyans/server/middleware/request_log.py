"""A line in the log for every request."""

from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pasyans.server.logs import log, request_fields


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                milliseconds = round(1000 * (perf_counter() - began), 1)
                log("request", **request_fields(scope), status=message["status"], ms=milliseconds)
            await send(message)

        await self._app(scope, receive, send_and_log)
