"""Navigating over BiDi, and knowing when a page can be read."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    NavigationError,
    PageClosedError,
    PageCrashedError,
    PageTimeoutError,
    ScriptError,
    printable,
    without_credentials,
)
from egosnap_selenium._bidi.link import BidiLink
from egosnap_selenium._wire.connection import Message, ProtocolError
from egosnap_selenium._wire.load_errors import explained

_LOAD_GRACE = 3.0
"""How long to wait for a readable page's images and frames."""
_STUCK = 3.0
"""A script that keeps a page from answering for this long is stopped, if the page is being left."""
_RELAPSE = 0.5
"""The time in which a timer may start it again."""


class BidiLoading(BidiLink):
    def navigate(self, tab: str, url: str, timeout: float) -> None:
        params = {"url": url, "wait": "interactive"}
        self._load(tab, "navigate", params, timeout, f"open {without_credentials(url)[:200]}")

    def traverse(self, tab: str, delta: int, timeout: float) -> None:
        if delta:
            doing = "go back" if delta < 0 else "go forward"
            self._load(tab, "traverseHistory", {"delta": delta}, timeout, doing)
        else:
            self._load(tab, "reload", {"wait": "interactive"}, timeout, "reload")

    def _load(self, tab: str, method: str, params: Message, timeout: float, doing: str) -> None:
        self._raise_if_blocked(tab)
        started, contexts = time.monotonic(), self._contexts
        earlier = len(contexts.downloads_of(tab))
        cannot = f"Cannot {printable(doing)}"
        try:
            self._free(tab)
            self._send_to(
                tab, f"browsingContext.{method}", {"context": tab, **params}, timeout, True
            )
        except DialogOpenError:
            return
        except PageTimeoutError:
            context = contexts.known.get(tab)
            if context and context.replaced > started:
                return
            self._stop_loading(tab)
            raise NavigationError(
                f"{cannot}: no response in {timeout:g} s. Try again later, or in a new tab."
            ) from None
        except DocumentGoneError:
            pass
        except ProtocolError as error:
            # A page that redirects while it loads cancels our navigation with its own.
            redirected = any(word in error.message for word in ("concurrent", "interrupted"))
            patience = 1.0 if "ABORTED" in error.message else 0
            if not (
                redirected
                or self._connection.wait(
                    lambda: len(contexts.downloads_of(tab)) > earlier, patience
                )
            ):
                raise NavigationError(f"{cannot}: {explained(error)}.") from error
        self.wait_for_load(tab, [tab], timeout)

    def _free(self, tab: str) -> None:
        """Let a tab navigate though it has crashed, or is in an endless loop.

        Firefox stops such a loop by itself. Chromium cannot, once the navigation has begun.
        """
        devtools, context = self._devtools, self._contexts.known.get(tab)
        if not (devtools and context):
            return
        with contextlib.suppress(PageCrashedError):
            if self._is_stuck(tab):
                devtools.tell(tab, "Runtime.terminateExecution")
                time.sleep(_RELAPSE)
                if self._is_stuck(tab):
                    devtools.crash(tab)
        context.crashed = False

    def _is_stuck(self, tab: str) -> bool:
        context = self._contexts.known.get(tab)
        if not (context and (context.replaced or context.realm)):
            return False
        if context.navigation:
            self._stop_loading(tab)
        try:
            self.run_script(tab, '{"command": "receipt"}', _STUCK, (), False)
        except (PageTimeoutError, DocumentGoneError, ScriptError) as error:
            return isinstance(error, PageTimeoutError)
        return False

    def _stop_loading(self, tab: str) -> None:
        """Keep a page that has been given up on from arriving later."""
        if self._devtools:
            self._devtools.tell(tab, "Page.stopLoading")
            return
        with contextlib.suppress(PageTimeoutError, DocumentGoneError, ScriptError):
            self._call(tab, "() => window.stop()", timeout=2)

    def wait_for_load(self, tab: str, frames: Sequence[str], timeout: float) -> None:
        """`timeout` runs from when each began to load, so that one wait is not repeated."""
        contexts = self._contexts
        deadline = time.monotonic() + timeout
        readable_since = None
        while time.monotonic() < deadline and not contexts.open_dialog(tab):
            watched = {
                frame: context
                for frame in frames
                if (context := contexts.known.get(frame))
                and context.began + timeout > time.monotonic()
            }
            seen = contexts.events_seen
            if not any(context.navigation for context in watched.values()):
                states = {
                    self._ready_state(f) for f, context in watched.items() if not context.loaded
                }
                readable_since = None if "loading" in states else readable_since or time.monotonic()
                if readable_since and (
                    "interactive" not in states or time.monotonic() > readable_since + _LOAD_GRACE
                ):
                    for context in watched.values():
                        context.loaded = True
                    return
            self._connection.wait(lambda seen=seen: contexts.events_seen != seen, 0.1)  # type: ignore[misc]

    def _ready_state(self, frame: str) -> str:
        try:
            return str(self._call(frame, "() => document.readyState", timeout=5)["value"])
        except (DocumentGoneError, DialogOpenError, PageTimeoutError):
            return "loading"
        except (ScriptError, PageClosedError):
            return "complete"
