"""The browsers of one pytest process, and a clean page in them for each test."""

import contextlib
from collections.abc import Iterator
from typing import Any

import pytest

import egosnap
from egosnap import Browser, BrowserGoneError, Capability, Page


class Browsers:
    """Starts each browser on first use. The arguments may hold credentials: never print them."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self._arguments = arguments
        self._running: dict[str, Browser] = {}
        self._failures: dict[str, str] = {}

    @contextlib.contextmanager
    def fresh_page(self, name: str) -> Iterator[Page]:
        with contextlib.ExitStack() as cleanup:
            try:
                page = self._open(name, cleanup)
            except BrowserGoneError:  # It ended during an earlier test.
                self._quit(name)
                page = self._open(name, cleanup)
            yield page
            with contextlib.suppress(BrowserGoneError):
                cleanup.close()

    def close(self) -> None:
        with contextlib.ExitStack() as cleanup:
            for name in self._running:
                cleanup.callback(self._quit, name)

    def _open(self, name: str, cleanup: contextlib.ExitStack) -> Page:
        browser = self._browser(name)
        if Capability.SPACES in browser.capabilities:
            space = browser.space(f"pytest-{id(cleanup)}")
            page = space.page
            cleanup.callback(space.close)
        elif Capability.TABS in browser.capabilities:
            # The first tab stays, because closing the last one ends a WebDriver session.
            kept = browser.pages
            page = browser.open("about:blank")
            cleanup.callback(_close_tabs, browser, kept)
        else:
            page = browser.page
            cleanup.callback(self._quit, name)
        return page

    def _browser(self, name: str) -> Browser:
        if name not in self._running and name not in self._failures:
            try:
                self._running[name] = egosnap.launch(name, **self._arguments)
            except Exception as error:
                cause = egosnap.without_credentials(f"{type(error).__name__}: {error}")
                self._failures[name] = f"egosnap could not start the browser {name!r}. {cause}"
        if name in self._failures:
            # With no traceback and no chained error, since pytest prints each frame's arguments.
            pytest.fail(self._failures[name], pytrace=False)
        return self._running[name]

    def _quit(self, name: str) -> None:
        self._running.pop(name).close()


def _close_tabs(browser: Browser, kept: list[Page]) -> None:
    for page in browser.pages:
        if page not in kept:
            page.close()
