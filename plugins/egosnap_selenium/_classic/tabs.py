"""Tabs and their size, over plain WebDriver."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence

from selenium.webdriver.remote.command import Command

from egosnap import (
    BrowserGoneError,
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    PageClosedError,
)
from egosnap_selenium._driver.driver import Session
from egosnap_selenium._wire.connection import ProtocolError
from egosnap_selenium._wire.http import cause_of

_POLL = 0.03


class ClassicTabs:
    """Implements `Tabs` and `close`."""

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
        # WebKitGTK never brings a tab to the front, and a hidden one takes no input.
        kind = "window" if self._session.browser == "minibrowser" else "tab"
        refusal: EgosnapError = BrowserGoneError("The browser has no window. Launch a new one.")
        with self._frames.held():
            # A tab with a dialog open refuses the command.
            for candidate in sorted(self.tabs(), key=lambda tab: tab != self._frames.tab):
                try:
                    with self._frames.inside(candidate):
                        tab: str = self._wire.send(Command.NEW_WINDOW, {"type": kind})["handle"]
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
