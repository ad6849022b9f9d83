"""Navigation over plain WebDriver, which reports no events."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from typing import Any

from selenium.webdriver.remote.command import Command

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    NavigationError,
    PageTimeoutError,
    ScriptError,
    printable,
    without_credentials,
)
from egosnap_selenium._classic.tabs import ClassicTabs
from egosnap_selenium._wire.connection import ProtocolError
from egosnap_selenium._wire.load_errors import explained

_POLL = 0.03
_LOAD_GRACE = 3.0
"""How long to wait for a readable page's images and frames."""
_LEAVING_GRACE = 3.0
"""How long to wait for a page that has begun to leave. For a download it begins, and stays."""
_SHORT_GRACE = 0.2
"""The same, where the driver holds commands back until the next page has come."""
_HISTORY = {
    -1: (Command.GO_BACK, "go back"),
    1: (Command.GO_FORWARD, "go forward"),
    0: (Command.REFRESH, "reload"),
}


class ClassicLoading(ClassicTabs):
    """Implements `Navigation` and `History`."""

    _saving = False
    """Whether a page has asked for a download that has yet to be looked for."""

    @property
    def _driver_waits(self) -> bool:
        return self._session.driver.capabilities.get("pageLoadStrategy") != "none"

    def navigate(self, tab: str, url: str, timeout: float) -> None:
        cannot = f"Cannot open {printable(without_credentials(url)[:200])}"
        moved = self._load(tab, Command.GET, {"url": url}, timeout, cannot)
        with contextlib.suppress(DialogOpenError, DocumentGoneError, ScriptError):
            if moved and (failure := self._frames.call(tab, "loadFailure", url)):
                raise NavigationError(f"{cannot}: {explained(ProtocolError('', failure))}.")

    def traverse(self, tab: str, delta: int, timeout: float) -> None:
        command, doing = _HISTORY[delta]
        if not self._load(tab, command, {}, timeout, f"Cannot {doing}") and delta:
            raise NavigationError(f"Cannot {doing}: there is no such page in the history.")

    def _load(
        self, tab: str, command: str, params: dict[str, Any], timeout: float, cannot: str
    ) -> bool:
        """Return whether the tab went anywhere."""
        frames = self._frames
        silence = NavigationError(f"{cannot}: no response in {timeout:g} s.")
        is_mute = True
        with frames.inside(tab):
            with contextlib.suppress(DocumentGoneError, ScriptError):
                frames.call(tab, "expectMove", not self._driver_waits)
                is_mute = False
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
                    raise NavigationError(f"{cannot}: {explained(error)}.") from error
        grace = timeout if command == Command.REFRESH else self._leaving_grace()
        with contextlib.suppress(DialogOpenError, DocumentGoneError, ScriptError):
            if is_mute and not self._driver_waits:
                self._outlast(tab)
            if self._wait_for(tab, True, timeout, grace) == "requested":
                raise silence
            return bool(frames.call(tab, "hasMoved"))
        return True

    def _outlast(self, tab: str) -> None:
        """A page that breaks the driver's own script cannot say that it is leaving."""
        deadline = time.monotonic() + _LEAVING_GRACE
        while time.monotonic() < deadline:
            with contextlib.suppress(ScriptError):
                self._state(tab, True, _LEAVING_GRACE)
                return
            time.sleep(_POLL)

    def wait_for_load(self, tab: str, frames: Sequence[str], timeout: float) -> None:
        with contextlib.suppress(DialogOpenError, PageTimeoutError, ScriptError):
            for frame in frames:
                self._wait_for(frame, frame == tab, timeout, self._leaving_grace())

    def _leaving_grace(self) -> float:
        # geckodriver waits after its navigation commands, but not after input.
        waits = self._driver_waits and self._session.browser != "firefox"
        return _SHORT_GRACE if waits else _LEAVING_GRACE

    def _wait_for(self, frame: str, is_tab: bool, timeout: float, grace: float) -> str:
        """Wait until a frame can be read, and return the state in which it was last seen."""
        deadline = time.monotonic() + timeout
        patience = {"leaving": grace, "interactive": _LOAD_GRACE}
        patience |= dict.fromkeys(("requested", "loading"), timeout)
        since: dict[str, float] = {}
        while True:
            state, now = self._state(frame, is_tab, timeout), time.monotonic()
            if state == "requested":
                patience["leaving"] = _SHORT_GRACE
                since.pop("leaving", None)
            if now >= min(deadline, since.setdefault(state, now) + patience.get(state, 0)):
                break
            time.sleep(_POLL)
        if state in ("leaving", "requested"):
            with contextlib.suppress(DocumentGoneError):
                self._frames.call(frame, "stay")
        return state

    def _state(self, frame: str, is_tab: bool, timeout: float) -> str:
        try:
            with self._frames.inside(frame):
                state, url, saving = self._frames.call(frame, "loadState", timeout=timeout)
                self._saving |= saving
                # WebKit gives the address that it is waiting for, until that comes or does not.
                asks = state == "leaving" and is_tab
                if asks and self._wire.send(Command.GET_CURRENT_URL, timeout=timeout) != url:
                    return "requested"
                return str(state)
        except DocumentGoneError:
            return "loading" if is_tab else "removed"
