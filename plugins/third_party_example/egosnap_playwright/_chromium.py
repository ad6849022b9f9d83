"""Playwright's Chromium, behind blocking calls.

Playwright's sync API gives `evaluate` no deadline, hangs while a dialog is open and is tied to one
thread. So its async API runs on a thread of our own.
"""

import asyncio
import os
import shutil
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import wait
from typing import Any, TypeVar

from playwright.async_api import Error, async_playwright

import egosnap
from egosnap.backend import LaunchRequest

T = TypeVar("T")
_COMMANDS = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def cause_of(error: Error) -> str:
    """Return Playwright's message without the name of the call and the log."""
    line = error.message.partition("\n")[0].split(": ", 1)[-1]
    return egosnap.printable(egosnap.without_credentials(line)).rstrip(".")


class Chromium:
    def __init__(self, request: LaunchRequest) -> None:
        if request.remote or request.options:
            raise egosnap.UsageError("remote and options are Selenium's. Use the bidi backend.")
        path = next(filter(None, map(shutil.which, _COMMANDS)), None)
        if path is None:
            raise egosnap.BrowserNotFoundError("No Chromium is on PATH. Install it, or Chrome.")
        offline = os.environ.get("EGOSNAP_OFFLINE", "").lower() in ("1", "true", "yes")
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._playwright = self.call(async_playwright().start(), 60)
        launching = self._playwright.chromium.launch(
            executable_path=path,
            headless=request.headless,
            args=_OFFLINE if offline else [],
            ignore_default_args=["--hide-scrollbars"],
            chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,
        )
        try:
            self.browser = self.call(launching, 200)
        except Error as error:
            self.close()
            raise egosnap.LaunchError(f"Cannot start {path}: {cause_of(error)}.") from error

    def call(
        self,
        work: Coroutine[Any, Any, T],
        timeout: float = 30,
        check: Callable[[], None] = lambda: None,
    ) -> T:
        """Wait for `work`. If `check` raises meanwhile, the work is left to finish by itself."""
        try:
            if self._loop.is_closed():
                raise egosnap.BrowserGoneError("The browser has been closed. Launch another.")
            check()
        except egosnap.EgosnapError:
            work.close()
            raise
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        deadline = time.monotonic() + timeout
        while not wait([future], 0.02).done:
            check()
            if time.monotonic() > deadline:
                future.cancel()
                raise egosnap.PageTimeoutError(f"No answer came in {timeout:g} s. Try again.")
        return future.result()

    def close(self) -> None:
        if not self._loop.is_closed():
            self.call(self._playwright.stop(), 60)  # Its driver ends the browser as it goes.
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
