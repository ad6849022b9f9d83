"""Tabs, the frames in them, and their history."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from egosnap_static._dom.tree import Node
from egosnap_static._fetch.addresses import origin_of
from egosnap_static._fetch.fetcher import Fetched, Fetcher, FetchError
from egosnap_static._page import Page, load

_MAX_HISTORY = 50


def _token() -> str:
    return uuid.uuid4().hex


@attrs.define(eq=False)
class Visit:
    """A page at one address. Visits that differ only by fragment share the page and its frames."""

    url: str
    page: Page
    frames: dict[Node, Frame] = attrs.field(factory=dict)


def blank() -> Visit:
    return Visit("about:blank", Page(Fetched("about:blank", "")))


class _Step(NamedTuple):
    frame: Frame
    before: Visit
    after: Visit


@attrs.define(eq=False)
class Frame:
    """A tab's top frame, or one that `element` of its parent's page holds."""

    parent: Frame | None = None
    element: Node | None = None
    visit: Visit | None = None
    """None until it is first read."""
    id: str = attrs.field(factory=_token)
    _showing: str = attrs.field(factory=_token)
    _failure: str = ""
    _lock: threading.Lock = attrs.field(factory=threading.Lock)
    _steps: list[_Step] = attrs.field(factory=list)
    _undone: list[_Step] = attrs.field(factory=list)

    @property
    def top(self) -> Frame:
        return self.parent.top if self.parent else self

    @property
    def identity(self) -> str:
        """It changes whenever this frame, or one around it, shows another document."""
        return (self.parent.identity if self.parent else "") + self._showing

    def inner(self, element: Node) -> Frame:
        """Return the frame that an element of its page holds."""
        assert self.visit
        frame = Frame(self, element, id=f"{self.id}/{element.handle}")
        return self.visit.frames.setdefault(element, frame)

    def named(self, target: str) -> Frame | None:
        """Return the frame in which its link with this `target` opens; None for a new tab."""
        relatives = {"": self, "_self": self, "_parent": self.parent or self, "_top": self.top}
        named = (f for f in self.top._family() if f.element and f.element.get("name") == target)
        return relatives.get(target.lower()) or next(named, None)

    def _family(self) -> Iterator[Frame]:
        """Yield it and the frames that are now inside it."""
        yield self
        for inner in list(self.visit.frames.values()) if self.visit else ():
            yield from inner._family()

    def current(self, fetcher: Fetcher, timeout: float) -> Visit:
        """Return what it shows, loading that if need be. A failure is not tried again."""
        with self._lock:
            if self.visit is None and not self._failure:
                try:
                    page = self._first_page(fetcher, timeout)
                    self.visit = Visit(page.url, page)
                except FetchError as error:
                    self._failure = str(error)
            if self.visit is None:
                raise FetchError(self._failure)
            return self.visit

    def _first_page(self, fetcher: Fetcher, timeout: float) -> Page:
        assert self.parent
        assert self.element
        outer, element = self.parent.current(fetcher, timeout).page, self.element
        if element.tag == "iframe" and element.has("srcdoc"):
            return Page(Fetched("about:srcdoc", element.get("srcdoc")), outer)
        source = element.get("data" if element.tag == "object" else "src").strip()
        if not source or source.lower().startswith("javascript:"):
            return blank().page
        page = load(fetcher, outer.absolute(source), timeout, outer.is_local)
        foreign = outer.url != "about:srcdoc" and origin_of(page.url) != origin_of(outer.url)
        if page.frame_options == "deny" or (page.frame_options == "sameorigin" and foreign):
            raise FetchError("its site does not allow it to be framed")
        return page

    def go(self, visit: Visit) -> None:
        """Show `visit`, as a new step in the tab's history."""
        top, before = self.top, self.visit
        if before and before.url not in ("about:blank", visit.url):
            top._steps = [*top._steps[1 - _MAX_HISTORY :], _Step(self, before, visit)]
            top._undone = []
        elif before:
            self.replace(visit)
            return
        self._show(visit)

    def replace(self, visit: Visit) -> None:
        """Show `visit` in place of the current step."""
        assert self.visit
        if visit.page is not self.visit.page:
            self._showing = _token()
        self.visit.url, self.visit.page, self.visit.frames = visit.url, visit.page, visit.frames

    def traverse(self, back: bool) -> bool:
        """Take one step in this tab's history, and return whether there was one."""
        source, sink = (self._steps, self._undone) if back else (self._undone, self._steps)
        if not source:
            return False
        sink.append(step := source.pop())
        step.frame._show(step.before if back else step.after)
        return True

    def _show(self, visit: Visit) -> None:
        if not self.visit or visit.page is not self.visit.page:
            self._showing = _token()
        self.visit = visit
