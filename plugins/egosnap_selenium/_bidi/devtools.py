"""What Chromium's BiDi cannot do, done by its DevTools protocol through the same socket."""

from __future__ import annotations

import contextlib
from typing import Any

from egosnap import PageTimeoutError
from egosnap_selenium._bidi.contexts import Contexts
from egosnap_selenium._wire.connection import Connection, ProtocolError

_TIMEOUT = 5.0


class DevTools:
    def __init__(self, connection: Connection, contexts: Contexts) -> None:
        self._connection = connection
        self._contexts = contexts

    def tell(self, frame: str, *methods: str) -> None:
        """Send commands that take no parameters, and that may well fail."""
        with contextlib.suppress(ProtocolError, PageTimeoutError):
            session = self._session_of(frame)
            for method in methods:
                command: dict[str, Any] = {"method": method, "params": {}, "session": session}
                self._connection.send("goog:cdp.sendCommand", command, _TIMEOUT)

    def crash(self, frame: str) -> None:
        """End the process that draws a frame. The command never gets an answer."""
        command: dict[str, Any] = {
            "method": "Page.crash",
            "params": {},
            "session": self._session_of(frame),
        }
        with contextlib.suppress(ProtocolError, PageTimeoutError):
            self._connection.send("goog:cdp.sendCommand", command, 0)
        self._connection.wait(lambda: command["session"] in self._contexts.crashes, _TIMEOUT)
        self.mark_crashes()

    def mark_crashes(self) -> None:
        """Find the frames of the sessions that have crashed."""
        crashes = self._contexts.crashes
        if not crashes:
            return
        sessions = set(crashes)
        for frame, context in list(self._contexts.known.items()):
            with contextlib.suppress(ProtocolError):
                context.crashed |= self._session_of(frame) in sessions
        crashes -= sessions

    def _session_of(self, frame: str) -> str | None:
        found = self._connection.send("goog:cdp.getSession", {"context": frame}, _TIMEOUT)
        return found.get("session")
