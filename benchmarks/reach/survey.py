"""Comparing egosnap's reading of one page with the browser's, and trying its locators."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from selenium.webdriver import Chrome
from selenium.webdriver.support.wait import WebDriverWait

import egosnap
from benchmarks.reach.oracle import reachable_controls
from egosnap.backend import Backend, Captured, CaptureRequest, Document, Query

_UNVEILED = "return !document.querySelector('.preloader, .tab-loading')?.offsetHeight"
_STOP_TIMERS = "for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)"


@dataclass(frozen=True)
class Hint:
    path: str
    element: int
    line: str


@dataclass
class Tally:
    """Counts over many pages. Each list describes what fell short."""

    controls: int = 0
    without_ref: list[str] = field(default_factory=list)
    disagreeing: list[str] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    without_hint: list[str] = field(default_factory=list)
    locators: int = 0
    astray: list[str] = field(default_factory=list)
    astray_after_reload: list[str] = field(default_factory=list)
    counted: list[str] = field(default_factory=list)


class StillPage:
    """A plugin that reads each frame once per load, so that thousands of look-ups take seconds."""

    backend: Backend
    top: str

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}

    @egosnap.hookimpl
    def egosnap_capture(self, backend: Backend, request: CaptureRequest) -> Document | None:
        if request.root:
            return None
        if not self.documents:
            self.backend, self.top = backend, request.frame
        if request.frame not in self.documents:
            self.documents[request.frame] = backend.capture(request)
        return self.documents[request.frame]

    def elements(self) -> list[int | None]:
        """Return the element of each control in reading order, or None for one in a frame."""
        every = self.backend.resolve(Query(scheme="css", body="*", frame=self.top)) or ()
        index = {element.handle: at for at, element in enumerate(every)}
        controls = self._controls(self.top, self.documents[self.top].root)
        return [index.get(handle) if frame == self.top else None for frame, handle in controls]

    def _controls(self, frame: str, node: Captured) -> Iterator[tuple[str, int]]:
        if node.control:
            yield frame, node.handle
        if node.frame in self.documents:
            yield from self._controls(node.frame, self.documents[node.frame].root)
        for child in node.children:
            if isinstance(child, Captured):
                yield from self._controls(frame, child)


@dataclass
class Surveyor:
    driver: Chrome
    page: egosnap.Page
    still: StillPage
    site_url: str
    tally: Tally = field(default_factory=Tally)

    def load(self, path: str) -> None:
        """Load a page, wait for its veil to lift, and stop its carousels and live charts."""
        self.driver.get(self.site_url + path)
        WebDriverWait(self.driver, 20, 0.05).until(lambda driver: driver.execute_script(_UNVEILED))
        self.driver.execute_script(_STOP_TIMERS)
        self.still.documents.clear()

    def survey(self, path: str) -> None:
        tally = self.tally
        self.load(path)
        nodes = list(self.page.snapshot().refs.values())
        self._compare(path, dict(zip(self.still.elements(), nodes, strict=True)))

        locators = [node.loc for node in nodes]
        tally.locators += len(locators)
        tally.counted += [f"{path}: {loc}" for loc in locators if " >> nth=" in loc]
        tally.astray += self._astray(path, locators, nodes)
        self.load(path)
        tally.astray_after_reload += self._astray(path, locators, nodes)

    def _compare(self, path: str, nodes: dict[int | None, egosnap.Node]) -> None:
        tally = self.tally
        for control in reachable_controls(self.driver):
            tally.controls += 1
            described = f"{path}: {control.role} {control.name!r}"
            node = nodes.get(control.element)
            if node is None:
                tally.without_ref.append(described)
                continue
            difference = f"{described} is {node.role} {node.name!r}"
            if (node.role, node.name) != (control.role, control.name):
                tally.disagreeing.append(difference)
            if not node.name and node.hint:
                tally.hints.append(Hint(path, control.element, f"[{node.role}] {node.hint}"))
            elif not node.name:
                tally.without_hint.append(described)

    def _astray(self, path: str, locators: list[str], first: list[egosnap.Node]) -> list[str]:
        """Return the locators that do not find the control that stands where theirs first did."""
        refs = list(self.page.snapshot().refs)
        failures = []
        for at, (locator, original) in enumerate(zip(locators, first, strict=True)):
            try:
                found = self.page.inspect(locator)
            except egosnap.EgosnapError as error:
                failures.append(f"{path}: {locator}: {error.code}")
                continue
            if [found.ref] != refs[at : at + 1] or found.name != original.name:
                failures.append(f"{path}: {locator} finds {found}")
        return failures
