"""Filtering requests: the browser holds each one until it is told to send or drop it."""

from __future__ import annotations

import abc
import contextlib
import json
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import urllib3
import websocket

from egosnap import BrowserGoneError, EgosnapError, UnsupportedError, printable
from egosnap.backend import Blocked, Request
from egosnap_selenium._bidi.spaces import BidiSpaces
from egosnap_selenium._driver.driver import Session
from egosnap_selenium._driver.grid_files import is_remote
from egosnap_selenium._wire.connection import (
    Connection,
    Message,
    ProtocolError,
    Route,
    SocketAddress,
)
from egosnap_selenium._wire.socket_address import socket_address

Judge = Callable[[Request], EgosnapError | None]
_KEPT = 1000
_ANSWERING_THREADS = 4
_LOAD_GRACE = 0.5
_NO_LASTING_WORKERS = "delete Navigator.prototype.serviceWorker; delete window.SharedWorker"
"""Firefox does not hold the requests of these two. Pages test for them, and do without."""


class _Filter(abc.ABC):
    """It has a socket of its own, so that requests do not queue behind captures."""

    connection: Connection

    def __init__(self, judge: Judge) -> None:
        self.judges = [judge]
        self.blocked: deque[tuple[str, Blocked]] = deque(maxlen=_KEPT)
        """Each with its frame."""
        self.exempt: set[str] = set()
        """The tabs whose requests the backend answers itself."""
        self.last_stop = "", 0.0
        """The frame whose navigation was last blocked, and when."""
        self._pool = ThreadPoolExecutor(_ANSWERING_THREADS, "egosnap-filter")

    @abc.abstractmethod
    def start(self) -> None: ...

    def close(self) -> None:
        self.connection.close()
        self._pool.shutdown(cancel_futures=True)

    def _blocks(self, frame: str, request: Request) -> bool:
        error = next(filter(None, (judge(request) for judge in self.judges)), None)
        if error and frame not in self.exempt:
            self.blocked.append((frame, Blocked(request=request, error=error)))
            if request.navigation:
                self.last_stop = frame, time.monotonic()
            return True
        return False

    def _tell(self, method: str, params: Message) -> None:
        # A request goes away with its page.
        with contextlib.suppress(EgosnapError, ProtocolError):
            self.connection.send(method, params)


class _BidiFilter(_Filter):
    def __init__(self, judge: Judge, session: Session) -> None:
        super().__init__(judge)
        assert session.socket_url
        self._restores = not session.owned
        self._undo: list[tuple[str, Message]] = []
        self.connection = Connection(session.socket_url, self._on_event)

    def start(self) -> None:
        send = self.connection.send
        subscribed = send("session.subscribe", {"events": ["network.beforeRequestSent"]})
        self._undo.append(("session.unsubscribe", {"subscriptions": [subscribed["subscription"]]}))
        added = send("network.addIntercept", {"phases": ["beforeRequestSent"]})
        self._undo.append(("network.removeIntercept", added))

    def close(self) -> None:
        for command in reversed(self._undo) if self._restores else ():
            self._tell(*command)
        super().close()

    def _on_event(self, method: str, params: Message) -> None:
        if method == "network.beforeRequestSent" and params["isBlocked"]:
            self._pool.submit(self._answer, params)

    def _answer(self, event: Message) -> None:
        sent = event["request"]
        navigation = bool(event["navigation"]) or sent.get("destination") in ("embed", "object")
        held = {"request": sent["request"]}
        request = Request(method=sent["method"], url=sent["url"], navigation=navigation)
        if not self._blocks(event["context"], request):
            # Whoever added another intercept will answer.
            if len(event["intercepts"]) == 1:
                self._tell("network.continueRequest", held)
        elif navigation:
            # A navigation that fails leaves an error page. This one leaves the page as it was.
            nothing = {"statusCode": 204, "reasonPhrase": "No Content", "headers": []}
            self._tell("network.provideResponse", held | nothing)
        else:
            self._tell("network.failRequest", held)


class _DevTools(Connection):
    """In the DevTools protocol an event has no type, and a command may name a session."""

    def _write(self, number: int, method: str, params: Message) -> None:
        session = {"sessionId": params.pop("in")} if "in" in params else {}
        with contextlib.suppress(OSError, websocket.WebSocketException):
            self._socket.send(
                json.dumps({"id": number, "method": method, "params": params} | session)
            )

    def _take(self, message: Message) -> None:
        super()._take(message if "id" in message else message | {"type": "event"})


class _ChromiumFilter(_Filter):
    """Chromium's BiDi lets the first request of a new tab through, and its driver stops relaying
    while a classic command waits for a held navigation. So the whole browser is asked directly."""

    def __init__(self, judge: Judge, session: Session, lifeline: Connection) -> None:
        super().__init__(judge)
        self.connection = _DevTools(_devtools_address(session), self._on_event, lifeline)

    def start(self) -> None:
        send = self.connection.send
        send("Fetch.enable", {})
        # A page that is already loaded is filtered only once its loaders have been made anew.
        for target in send("Target.getTargets", {})["targetInfos"]:
            if target["type"] in ("page", "iframe", "service_worker") and "//" in target["url"]:
                own = send(
                    "Target.attachToTarget", {"targetId": target["targetId"], "flatten": True}
                )
                send("Fetch.enable", {"patterns": [], "in": own["sessionId"]})
                send("Target.detachFromTarget", own)

    def _on_event(self, method: str, params: Message) -> None:
        if method == "Fetch.requestPaused":
            self._pool.submit(self._answer, params)

    def _answer(self, event: Message) -> None:
        sent, navigation = event["request"], event["resourceType"] == "Document"
        held = {"requestId": event["requestId"]}
        request = Request(method=sent["method"], url=sent["url"], navigation=navigation)
        if self._blocks(event["frameId"], request):
            # Any other reason leaves an error page.
            self._tell("Fetch.failRequest", held | {"errorReason": "Aborted"})
        else:
            self._tell("Fetch.continueRequest", held)


def _devtools_address(session: Session) -> SocketAddress:
    given = session.driver.capabilities
    if "se:cdp" in given:
        return socket_address(given["se:cdp"], session.wire)
    options = given.get("goog:chromeOptions") or given.get("ms:edgeOptions") or {}
    if is_remote(session.driver) or "debuggerAddress" not in options:
        raise BrowserGoneError("This session does not offer its DevTools socket.")
    about = urllib3.request("GET", f"http://{options['debuggerAddress']}/json/version", timeout=10)
    return SocketAddress([Route(about.json()["webSocketDebuggerUrl"], {})], {}, lambda: False)


class BidiNetwork(BidiSpaces):
    _filter: _Filter | None = None

    def _preload(self, code: str, **where: str) -> None:
        params = {"functionDeclaration": f"() => {{ {code}; }}", **where}
        added = self._send("script.addPreloadScript", params)
        self._undo.append(("script.removePreloadScript", added))

    def filter_requests(self, judge: Judge) -> None:
        if self._filter:
            self._filter.judges.append(judge)
            return
        try:
            if self._session.browser == "firefox":
                self._filter = _BidiFilter(judge, self._session)
                self._preload(_NO_LASTING_WORKERS)
            else:
                self._filter = _ChromiumFilter(judge, self._session, self._connection)
            self._filter.start()
        except (BrowserGoneError, ProtocolError, urllib3.exceptions.HTTPError) as error:
            raise UnsupportedError(
                f"This browser's requests cannot be filtered: {printable(str(error)).rstrip('.')}. "
                "Use a local Chrome or Firefox, or a Selenium Grid."
            ) from error

    def tabs(self) -> Sequence[str]:
        # Every action begins by asking this, so none runs once the filter has been cut off.
        if self._filter:
            self._filter.connection.raise_if_ended()
        return super().tabs()

    def blocked_requests(self, tab: str) -> Sequence[Blocked]:
        if self._filter is None:
            return ()
        with self._connection.changed:
            told = [each for each in list(self._filter.blocked) if self._concerns(tab, each[0])]
            for each in told:
                self._filter.blocked.remove(each)
        return [blocked for _, blocked in told]

    def _concerns(self, tab: str, frame: str) -> bool:
        context = self._contexts.known.get(frame)
        if frame == tab or context is None:
            return True
        outer = context.parent or context.opener
        return outer is not None and outer in self._contexts.known and self._concerns(tab, outer)

    def _checker(self, frame: str, rides_out: bool = False) -> Callable[[], None]:
        """A page that tries to leave while it loads never finishes loading, if it is kept."""
        check, active, sent = super()._checker(frame, rides_out), self._filter, time.monotonic()
        context = self._contexts.known.get(frame)
        if not (active and context and rides_out):
            return check

        def check_load() -> None:
            check()
            where, when = active.last_stop
            arrived = where == frame and sent < context.replaced
            if arrived and sent < when < time.monotonic() - _LOAD_GRACE:
                raise self._gone(frame)

        return check_load

    def _visit_blank(self, tab: str, origin: str) -> None:
        if self._filter:
            self._filter.exempt.add(tab)
        super()._visit_blank(tab, origin)

    def _stop_filtering(self) -> None:
        ending, self._filter = self._filter, None
        if ending:
            ending.close()
