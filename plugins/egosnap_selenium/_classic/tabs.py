"""Tabs, with their size, dialogs and screenshots, over plain WebDriver."""

import base64
import contextlib
from collections.abc import Sequence

from selenium.webdriver.remote.command import Command

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    PageClosedError,
    UnsupportedError,
)
from egosnap.backend import Dialog
from egosnap_selenium._classic.frames import Frames
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._wire.errors import ProtocolError, browser_gone, cause_of
from egosnap_selenium._wire.polling import attempts

_POLL = 0.03


class Tabs:
    def __init__(self, driver: Driver, frames: Frames, viewport: tuple[int, int] | None) -> None:
        self._driver = driver
        self._wire = driver.wire
        self._frames = frames
        self._size = viewport
        self._opened: list[str] = []
        self._order: list[str] = []
        with contextlib.suppress(ProtocolError):
            self._order.append(self._wire.send(Command.W3C_GET_CURRENT_WINDOW_HANDLE))
        for tab in self._order:
            self._fit(tab)

    def close_opened(self) -> None:
        """Close the tabs that we opened, to leave an attached browser as it was."""
        while self._opened:
            with contextlib.suppress(EgosnapError):
                self.close_tab(self._opened.pop())

    def tabs(self) -> Sequence[str]:
        try:
            handles = self._wire.send(Command.W3C_GET_WINDOW_HANDLES)
        except ProtocolError as error:
            raise EgosnapError(f"The browser did not list its tabs: {cause_of(error)}.") from error
        self._order = [tab for tab in dict.fromkeys(self._order + handles) if tab in handles]
        return self._order

    def open_tab(self) -> str:
        # WebKitGTK never brings a tab to the front, and a hidden one takes no input.
        kind = "window" if self._driver.browser == "minibrowser" else "tab"
        refusal: EgosnapError = browser_gone("The browser has no window.")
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
                # Closing the last tab would end the WebDriver session.
                self.open_tab()
            with self._frames.inside(tab):
                self._wire.send(Command.CLOSE)
                self._frames.forget_tab()

    def dialog(self, tab: str) -> Dialog | None:
        prompts = self._frames.prompts
        with contextlib.suppress(PageClosedError), self._frames.in_tab(tab):
            return prompts.look(tab) or prompts.answered.pop(tab, None)
        return None

    def answer_dialog(self, tab: str, accept: bool, text: str | None) -> None:
        with self._frames.in_tab(tab):
            self._frames.prompts.answer(accept, text)

    def screenshot(self, tab: str, full_page: bool) -> bytes:
        if full_page:
            raise UnsupportedError(
                "The classic backend can capture only the viewport. Scroll and take several, "
                "or use the bidi backend."
            )
        with self._frames.inside(tab):
            return base64.b64decode(self._wire.send(Command.SCREENSHOT))

    def _fit(self, tab: str) -> None:
        """Size the window so that the viewport is as was asked. Give up if it cannot be resized."""
        if self._size is None:
            return
        with contextlib.suppress(DialogOpenError, DocumentGoneError), self._frames.inside(tab):
            previous = None
            for _ in attempts(2, _POLL):
                if (size := tuple(self._frames.call(tab, "size"))) == self._size:
                    return
                if size == previous:
                    continue
                previous = size
                with contextlib.suppress(ProtocolError):
                    window = self._wire.send(Command.GET_WINDOW_RECT)
                    sides = zip(("width", "height"), self._size, size, strict=True)
                    wanted = {side: window[side] + goal - now for side, goal, now in sides}
                    self._wire.send(Command.SET_WINDOW_RECT, wanted)
