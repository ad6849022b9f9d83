"""A browser: its tabs and its lifetime."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Sequence
from types import TracebackType

from egosnap._addresses import url_of
from egosnap._page import Page
from egosnap._reader import Reader, Session
from egosnap.backend import ONLY_TAB, Capability, Tabs
from egosnap.errors import EgosnapError


class Browser:
    """Get one from `launch` or `attach`, and close it, or use it in a `with` block."""

    def __init__(self, session: Session, timeout: float, spare_tab: bool) -> None:
        self._session = session
        self._backend = session.backend
        self._timeout = timeout
        self._spare_tab = spare_tab
        """Whether the blank tab that a browser starts with has yet to be used."""
        self._pages: dict[str, Page] = {}
        self._current: str | None = None
        self._lock = threading.RLock()

    @property
    def backend(self) -> str:
        """The name of the backend in use."""
        return self._backend.name

    @property
    def capabilities(self) -> frozenset[Capability]:
        return self._backend.capabilities

    @property
    def pages(self) -> list[Page]:
        """The open tabs."""
        with self._lock:
            self._spare_tab = False
            tabs = self._tabs()
            for closed in self._pages.keys() - set(tabs):
                del self._pages[closed]
                self._session.refs.retire_tab(closed, "its tab has been closed")
            return [self._page_of(tab) for tab in tabs]

    @property
    def page(self) -> Page:
        """The tab last opened with `open`, else the first. One that a page opens is not current."""
        with self._lock:
            pages = self.pages
            if self._current in self._pages:
                return self._pages[self._current]
            return pages[0] if pages else self._page_of(self._new_tab())

    def open(self, url_or_path: str | os.PathLike[str]) -> Page:
        """Open a URL or a file in a new tab, which becomes the current one."""
        url = url_of(url_or_path)
        page = self._page_of(self._new_tab())
        try:
            page.goto(url)
        except BaseException:
            with contextlib.suppress(EgosnapError):
                page.close()
            raise
        self._current = page._reader.tab
        return page

    def close(self) -> None:
        """Quit a launched browser, or let go of an attached one."""
        self._backend.close()

    def _tabs(self) -> Sequence[str]:
        return self._backend.tabs() if isinstance(self._backend, Tabs) else [ONLY_TAB]

    def _new_tab(self) -> str:
        with self._lock:
            spare, self._spare_tab = self._spare_tab, False
        if isinstance(self._backend, Tabs) and not (spare and self._tabs()):
            return self._backend.open_tab()
        return self._tabs()[0]

    def _page_of(self, tab: str) -> Page:
        with self._lock:
            if tab not in self._pages:
                self._pages[tab] = Page(self, Reader(self._session, tab), self._timeout)
            return self._pages[tab]

    def __enter__(self) -> Browser:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()
