"""Filtering requests over BiDi: the browser holds each one until it is told to send or drop it."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from egosnap import EgosnapError, UnsupportedError, printable
from egosnap.backend import Blocked, Request
from egosnap_selenium._bidi_spaces import BidiSpaces
from egosnap_selenium._connection import Connection, Message, ProtocolError, SocketAddress

Judge = Callable[[Request], EgosnapError | None]
_KEPT = 1000
_ANSWERING_THREADS = 4
_NO_CONTENT = {"statusCode": 204, "reasonPhrase": "No Content", "headers": []}
"""A navigation that fails leaves an error page. One that is answered so leaves the page it had."""


class _Filter:
    """It has a socket of its own, so that requests do not queue behind captures."""

    def __init__(self, address: SocketAddress) -> None:
        self.judges: list[Judge] = []
        self.blocked: deque[tuple[str, Blocked]] = deque(maxlen=_KEPT)
        """Each with its frame."""
        self.exempt: set[str] = set()
        """The tabs whose requests the backend answers itself."""
        self._intercept: Message = {}
        self._subscription = ""
        self._pool = ThreadPoolExecutor(_ANSWERING_THREADS, "egosnap-filter")
        self._connection = Connection(address, self._on_event)

    def start(self) -> None:
        send = self._connection.send
        events = {"events": ["network.beforeRequestSent"]}
        self._subscription = send("session.subscribe", events)["subscription"]
        self._intercept = send("network.addIntercept", {"phases": ["beforeRequestSent"]})

    def close(self, restore: bool) -> None:
        if restore:
            with contextlib.suppress(EgosnapError, ProtocolError):
                self._connection.send("network.removeIntercept", self._intercept)
                self._connection.send(
                    "session.unsubscribe", {"subscriptions": [self._subscription]}
                )
        self._connection.close()
        self._pool.shutdown(cancel_futures=True)

    def _on_event(self, method: str, params: Message) -> None:
        held = method == "network.beforeRequestSent" and params["isBlocked"]
        if held and params["context"] not in self.exempt:
            self._pool.submit(self._answer, params)

    def _answer(self, event: Message) -> None:
        sent = event["request"]
        navigation = event["navigation"] is not None
        request = Request(method=sent["method"], url=sent["url"], navigation=navigation)
        error = next(filter(None, (judge(request) for judge in self.judges)), None)
        command, params = "continueRequest", {}
        if error:
            self.blocked.append((event["context"], Blocked(request=request, error=error)))
            command, params = (
                ("provideResponse", _NO_CONTENT) if navigation else ("failRequest", {})
            )
        elif len(event.get("intercepts", ())) > 1:
            return  # The owner of an attached driver has a handler, which will answer.
        # A request goes away with its page.
        with contextlib.suppress(EgosnapError, ProtocolError):
            self._connection.send(f"network.{command}", {"request": sent["request"], **params})


class BidiNetwork(BidiSpaces):
    _filter: _Filter | None = None

    def filter_requests(self, judge: Judge) -> None:
        if self._filter:
            self._filter.judges.append(judge)
            return
        assert self._session.socket_url
        self._filter = _Filter(self._session.socket_url)
        self._filter.judges.append(judge)
        try:
            self._filter.start()
        except ProtocolError as error:
            raise UnsupportedError(
                f"This browser cannot filter requests ({printable(error.code)}). Use a newer one."
            ) from error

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
        if context.parent:
            return self._concerns(tab, context.parent)
        return context.opener in self._contexts.known and self._concerns(tab, context.opener or "")

    def _visit_blank(self, tab: str, origin: str) -> None:
        if self._filter:
            self._filter.exempt.add(tab)
        super()._visit_blank(tab, origin)

    def _stop_filtering(self) -> None:
        ending, self._filter = self._filter, None
        if ending:
            ending.close(restore=not self._session.owned)
