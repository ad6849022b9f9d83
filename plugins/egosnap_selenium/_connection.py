"""WebDriver BiDi on a socket of our own, with a deadline on every command."""

from __future__ import annotations

import contextlib
import itertools
import json
import socket
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs
import websocket

from egosnap import BrowserGoneError, PageTimeoutError, printable, without_credentials

Message = dict[str, Any]
_CONNECT_TIMEOUT = 10.0
_PROBE_INTERVAL = 3.0


@attrs.frozen
class Route:
    url: str
    headers: Mapping[str, str] = attrs.field(repr=False)


@attrs.frozen
class SocketAddress:
    routes: Sequence[Route]
    """The ways to reach the socket, in the order to try them."""
    tls: Mapping[str, Any]
    is_dead: Callable[[], bool]
    """Asks by other means. When a browser behind a Grid dies, its socket stays open and silent."""


class SocketUnreachableError(BrowserGoneError):
    pass


def no_answer(timeout: float) -> PageTimeoutError:
    return PageTimeoutError(
        f"The page did not answer in {timeout:g} s. It may be stuck in a script: "
        "try again, or open it anew."
    )


def _connect(address: SocketAddress) -> websocket.WebSocket:
    failures = []
    for route in address.routes:
        try:
            return websocket.create_connection(
                route.url,
                _CONNECT_TIMEOUT,
                header=dict(route.headers),
                sslopt=dict(address.tls),
                redirect_limit=0,
                suppress_origin=True,
                skip_utf8_validation=True,
            )
        except (OSError, ValueError, websocket.WebSocketException) as error:
            # A refused handshake's message goes on to quote the server's whole answer.
            cause = str(error).partition("\n")[0].partition(" -+-+- ")[0]
            failures.append(f"{route.url.partition('/session/')[0]} ({cause})")
    tried = printable(without_credentials(" or ".join(failures)))
    raise SocketUnreachableError(f"The BiDi socket cannot be reached at {tried}.")


class ProtocolError(Exception):
    """An error reply. `code` is in the protocol's own words, such as "no such frame"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message


class Connection:
    """Safe to use from several threads. Events go to `on_event`, in order, under `changed`."""

    def __init__(self, address: SocketAddress, on_event: Callable[[str, Message], None]) -> None:
        self._socket = _connect(address)
        self._is_dead = address.is_dead
        self._socket.settimeout(None)
        self._on_event = on_event
        self._ids = itertools.count(1)
        self._replies: dict[int, Message | None] = {}
        self._ended: str | None = None
        self.changed = threading.Condition()
        """Notified after each reply and each event."""
        self._reader = threading.Thread(target=self._read, name="egosnap-bidi", daemon=True)
        self._reader.start()

    def send(
        self,
        method: str,
        params: Message,
        timeout: float = 10.0,
        check: Callable[[], None] | None = None,
    ) -> Message:
        """Return a command's result. While it waits, `check` is called, and may raise to stop."""
        number = next(self._ids)
        self._replies[number] = None
        try:
            self.raise_if_ended()
            with contextlib.suppress(OSError, websocket.WebSocketException):
                self._socket.send(json.dumps({"id": number, "method": method, "params": params}))

            def answered() -> bool:
                if self._replies[number] is None and check:
                    check()
                return self._replies[number] is not None

            deadline = time.monotonic() + timeout
            while not self.wait(answered, min(deadline - time.monotonic(), _PROBE_INTERVAL)):
                if time.monotonic() >= deadline:
                    raise no_answer(timeout)
                if self._is_dead():
                    self.end("The browser has closed or crashed.")
            reply = self._replies[number]
        finally:
            del self._replies[number]
        assert reply
        if "error" in reply:
            raise ProtocolError(reply["error"], reply.get("message", ""))
        result: Message = reply["result"]
        return result

    def wait(self, done: Callable[[], bool], timeout: float) -> bool:
        """Return whether `done` came true in time. It is asked at least ten times a second."""
        deadline = time.monotonic() + timeout
        with self.changed:
            while not done():
                self.raise_if_ended()
                left = deadline - time.monotonic()
                if left <= 0:
                    return False
                self.changed.wait(min(left, 0.1))
        return True

    def raise_if_ended(self) -> None:
        if self._ended:
            raise BrowserGoneError(f"{self._ended} Launch a new one.")

    def _read(self) -> None:
        quick_ack = getattr(socket, "TCP_QUICKACK", None)
        with contextlib.suppress(OSError, ValueError, websocket.WebSocketException):
            while True:
                # Firefox holds the end of some replies back for 45 ms, until it gets an ACK.
                if quick_ack and (raw := self._socket.sock):
                    raw.setsockopt(socket.IPPROTO_TCP, quick_ack, 1)
                self._take(json.loads(self._socket.recv_data()[1]))
        self.end("The browser has closed or crashed.")

    def _take(self, message: Message) -> None:
        with self.changed:
            if message.get("type") == "event":
                self._on_event(message["method"], message["params"])
            elif message.get("id") in self._replies:
                self._replies[message["id"]] = message
            self.changed.notify_all()

    def end(self, reason: str) -> None:
        """Fail every waiting and later command at once."""
        with self.changed:
            self._ended = self._ended or reason
            self.changed.notify_all()

    def close(self) -> None:
        self.end("The browser has been closed.")
        with contextlib.suppress(OSError, websocket.WebSocketException):
            self._socket.send_close()
        with contextlib.suppress(OSError):
            self._socket.abort()  # type: ignore[no-untyped-call]
        self._reader.join(2)
        self._socket.shutdown()  # type: ignore[no-untyped-call]
