"""Limits on the size of a request's address and headers, and on the wait for them. Uvicorn has neither."""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.web import limits


class _Parser(h11.Connection):
    is_too_large = False

    def next_event(self) -> h11.Event | type[h11.NEED_DATA] | type[h11.PAUSED]:
        try:
            event = super().next_event()
            # h11 measures only a head that is unfinished, so a large one that comes all at once would get through.
            if isinstance(event, h11.Request) and _size(event) > limits.HEAD_BYTES:
                raise h11.RemoteProtocolError("The head is too large", error_status_hint=431)
        except h11.RemoteProtocolError as error:
            self.is_too_large = error.error_status_hint == 431
            raise
        return event


def _size(request: h11.Request) -> int:
    return len(request.target) + sum(len(name) + len(value) + len(b": \r\n") for name, value in request.headers)


class LimitedHeads(H11Protocol):
    conn: _Parser

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn = _Parser(h11.SERVER, limits.HEAD_BYTES)
        self._waiting: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_a_head()

    def on_response_complete(self) -> None:
        # Uvicorn's own timer between requests stops for good at the next byte.
        if not self.transport.is_closing():
            self._wait_for_a_head()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        too_large = f"A request's address and headers are at most {limits.HEAD_BYTES // 1024} kB."
        super().send_400_response(too_large if self.conn.is_too_large else msg)

    def _wait_for_a_head(self) -> None:
        self._stop_waiting()
        self._waiting = self.loop.call_later(limits.PATIENCE_SECONDS, self._give_up)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    def _give_up(self) -> None:
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            return
        # A browser opens spare connections, and might take an answer on a silent one for its next request's.
        if self.conn.our_state is h11.IDLE and self.conn.trailing_data[0]:
            text = f"A request's headers must arrive within {limits.PATIENCE_SECONDS} seconds.".encode()
            headers = [("content-type", "text/plain"), ("content-length", str(len(text))), ("connection", "close")]
            head = h11.Response(status_code=408, headers=headers, reason="Request Timeout")
            self.transport.write(self.conn.send(head) + self.conn.send(h11.Data(text)))
        self.transport.close()
