"""What the benchmark asks of a tool."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from benchmarks.errors import BenchmarkError


@dataclass(frozen=True)
class Venue:
    """The browser that every tool is given."""

    chromium: str
    browser: str = "chrome"
    remote: str | None = None
    """The address of a Grid."""


class Timed(NamedTuple):
    text: str
    ms: float


@dataclass(frozen=True, kw_only=True)
class Peer:
    """One tool, with one tab open in a browser of its own."""

    version: str
    evaluate: Callable[[str], Any]
    """Run an expression in the page's own realm and return its value."""
    errors: tuple[type[Exception], ...]
    """What `evaluate` raises when the page navigates under it."""
    snapshot: Callable[[], Timed]
    """Return the text that an agent would be given, and the time that it took."""
    step: Callable[[str], Timed] | None = None
    """Click a ref, then read what an agent needs to learn the effect."""
    button_pattern: str = r'button "%s".*?ref=(\w+)'
    """Finds the ref of a named button in the tool's text."""

    def button(self, name: str) -> str:
        """Return the ref that a new snapshot gives the button *name*."""
        found = re.search(self.button_pattern % re.escape(name), self.snapshot().text)
        if found is None:
            raise BenchmarkError(f"The snapshot has no button {name!r}, which is on the page.")
        return found[1]


def timed(read: Callable[[], object]) -> Timed:
    """Time *read*, together with turning its result into text."""
    start = time.perf_counter()
    text = str(read())
    return Timed(text, (time.perf_counter() - start) * 1000)
