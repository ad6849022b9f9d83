"""Tabs and navigation over plain WebDriver, which reports no events."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from typing import Any

from selenium.webdriver.remote.command import Command

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    NavigationError,
    PageClosedError,
    PageTimeoutError,
    ScriptError,
    printable,
    without_credentials,
)
from egosnap_selenium._connection import ProtocolError
from egosnap_selenium._load_errors import explained
from egosnap_selenium._session import Session
from egosnap_selenium._wire import cause_of

_POLL = 0.03
_LOAD_GRACE = 3.0
"""How long to wait for a readable page's images and frames."""
_LEAVING_GRACE = {"firefox": 5.0}
"""How long to wait for a page that began to leave, as it also does for a download. Other drivers
hold their commands back until the new page has come."""
_HISTORY_GRACE = 1.0
_HISTORY = {
    -1: (Command.GO_BACK, "go back"),
    1: (Command.GO_FORWARD, "go forward"),
    0: (Command.REFRESH, "reload"),
}


class ClassicTabs:
    """Implements `Tabs`, `Navigation`, `History` and `close`."""

    def __init__(self, session: Session, viewport: tuple[int, int] | None) -> None:
        self._session = session
        self._wire = session.wire
        self._frames = session.frames
        self._size = viewport
        self._opened: list[str] = []
        self._order: list[str] = []
        with contextlib.suppress(ProtocolError):
            self._order.append(self._wire.send(Command.W3C_GET_CURRENT_WINDOW_HANDLE))
        for tab in self._order:
            self._fit(tab)

    def close(self) -> None:
        try:
            while self._opened and not self._session.owned:
                with contextlib.suppress(EgosnapError):
                    self.close_tab(self._opened.pop())
        finally:
            self._session.close()

    def tabs(self) -> Sequence[str]:
        try:
            handles = self._wire.send(Command.W3C_GET_WINDOW_HANDLES)
        except ProtocolError as error:
            raise EgosnapError(f"The browser did not list its tabs: {cause_of(error)}.") from error
        self._order = [tab for tab in dict.fromkeys(self._order + handles) if tab in handles]
        return self._order

    def open_tab(self) -> str:
        with self._frames.held():
            opener = self._frames.tab if self._frames.tab in self.tabs() else self.tabs()[0]
            # A tab with a dialog open refuses the command.
            for candidate in dict.fromkeys([opener, *self.tabs()]):
                try:
                    with self._frames.inside(candidate):
                        tab: str = self._wire.send(Command.NEW_WINDOW, {"type": "tab"})["handle"]
                except DialogOpenError as error:
                    refusal = error
                    continue
                self._opened.append(tab)
                self._fit(tab)
                return tab
        raise refusal

    def close_tab(self, tab: str) -> None:
        with self._frames.held(), contextlib.suppress(PageClosedError):
            with self._frames.in_tab(tab):
                if self._frames.prompts.look(tab):
                    self._frames.prompts.answer(False, None)
            if self.tabs() == [tab]:
                # Closing the last tab would end the session.
                self.open_tab()
            with self._frames.inside(tab):
                self._wire.send(Command.CLOSE)
                self._frames.forget_tab()
            if len(left := self.tabs()) == 1:
                # The tab bar may have gone with it.
                self._fit(left[0])

    def _fit(self, tab: str) -> None:
        """Size the window so that the viewport is as was asked. A phone's window has one size."""
        if self._size is None:
            return
        deadline = time.monotonic() + 2
        with contextlib.suppress(DialogOpenError, DocumentGoneError), self._frames.inside(tab):
            previous = None
            while (size := tuple(self._frames.call(tab, "size"))) != self._size:
                if time.monotonic() > deadline:
                    return
                if size == previous:
                    time.sleep(_POLL)
                    continue
                previous = size
                with contextlib.suppress(ProtocolError):
                    window = self._wire.send(Command.GET_WINDOW_RECT)
                    sides = zip(("width", "height"), self._size, size, strict=True)
                    wanted = {side: window[side] + goal - now for side, goal, now in sides}
                    self._wire.send(Command.SET_WINDOW_RECT, wanted)

    def navigate(self, tab: str, url: str, timeout: float) -> None:
        self._load(tab, Command.GET, {"url": url}, timeout, f"open {url[:200]}")

    def traverse(self, tab: str, delta: int, timeout: float) -> None:
        command, doing = _HISTORY[delta]
        self._frames.call(tab, "watchHistory")
        self._load(tab, command, {}, timeout, doing)
        deadline = time.monotonic() + _HISTORY_GRACE
        with contextlib.suppress(DialogOpenError, DocumentGoneError):
            while delta and not self._frames.call(tab, "hasMoved"):
                if time.monotonic() > deadline:
                    raise NavigationError(f"Cannot {doing}: there is no such page in the history.")
                time.sleep(_POLL)

    def _load(
        self, tab: str, command: str, params: dict[str, Any], timeout: float, doing: str
    ) -> None:
        doing = printable(without_credentials(doing))
        silence = NavigationError(f"Cannot {doing}: no response in {timeout:g} s.")
        with self._frames.inside(tab):
            if self._frames.prompts.look(tab):
                raise ProtocolError("unexpected alert open", "")
            try:
                self._wire.send(command, params, timeout + 5)
            except PageTimeoutError:
                raise silence from None
            except ProtocolError as error:
                if error.code == "timeout":
                    raise silence from error
                if error.code == "no such window":
                    raise
                if error.code != "unexpected alert open":
                    raise NavigationError(f"Cannot {doing}: {explained(error)}.") from error
            if self._frames.prompts.look(tab):
                return
        self.wait_for_load(tab, [tab], timeout)
        with contextlib.suppress(DialogOpenError, DocumentGoneError, ScriptError):
            if failure := self._frames.call(tab, "loadFailure"):
                raise NavigationError(f"Cannot {doing}: {explained(ProtocolError('', failure))}.")

    def wait_for_load(self, tab: str, frames: Sequence[str], timeout: float) -> None:
        start = time.monotonic()
        patience = {
            "leaving": _LEAVING_GRACE.get(self._session.browser, 0.2),
            "interactive": _LOAD_GRACE,
            "loading": timeout,
        }
        with contextlib.suppress(DialogOpenError, PageTimeoutError, ScriptError):
            for frame in frames:
                since: dict[str, float] = {}
                while (now := time.monotonic()) < start + timeout:
                    state = self._load_state(frame, frame == tab, timeout)
                    if now >= since.setdefault(state, now) + patience.get(state, 0):
                        if state == "leaving":
                            self._load_state(frame, False, timeout, last=True)
                        break
                    time.sleep(_POLL)

    def _load_state(self, frame: str, lasting: bool, timeout: float, last: bool = False) -> str:
        try:
            return str(self._frames.call(frame, "loadState", last, timeout=timeout))
        except DocumentGoneError:
            return "loading" if lasting else "removed"
