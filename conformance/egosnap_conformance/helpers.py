"""Short ways for a test to say what it expects."""

from __future__ import annotations

import contextlib
import itertools
import re
import time
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from egosnap import EgosnapError, Page, Snapshot, UnsupportedError

HITS = '<script src="/hits.js"></script>'
"""Put this in a document to use `hits`. It also defines `$`, `$$` and `hit(what)`."""
CALLS = "<script>var hits = []; const hit = (what) => void hits.push(what)</script>"
"""Like `HITS`, but a click is noted only if the page calls `hit`."""
_SHORT_WAIT = 0.15


def ref(source: Page | Snapshot, name: str, role: str | None = None, nth: int = 0) -> str:
    """Return the ref of the `nth` control with exactly this name, from a new snapshot of a page."""
    snapshot = source.snapshot() if isinstance(source, Page) else source
    refs = [node.ref for node in snapshot.find(role, name) if node.ref]
    assert nth < len(refs), f"{len(refs)} refs have the name {name!r} in:\n{snapshot}"
    return refs[nth]


def lines(snapshot: Snapshot) -> list[str]:
    """Return the lines below the header and notes, with each ref written as a bare `@`."""
    below = str(snapshot).split("\n")[2:]
    body = itertools.dropwhile(lambda line: line.startswith("note: "), below)
    return [re.sub(r"(?<!\\)@\d+", "@", line) for line in body]


@contextlib.contextmanager
def refused(
    page: Page, error: type[EgosnapError] | tuple[type[EgosnapError], ...], match: str | None = None
) -> Iterator[pytest.ExceptionInfo[EgosnapError]]:
    """Expect an action to raise, and do not let it wait long for its target first."""
    patience, page.timeout = page.timeout, _SHORT_WAIT
    try:
        with pytest.raises(error, match=match) as caught:
            yield caught
    finally:
        page.timeout = patience


def until(page: Page, expression: str) -> Any:
    """Wait for an expression to be true in the page, and return its value."""
    deadline = time.monotonic() + page.timeout
    while not (value := page.evaluate(expression)):
        assert time.monotonic() < deadline, f"this never became true: {expression}"
        time.sleep(0.02)
    return value


def run(page: Page, statements: str) -> None:
    """Run statements in the page, for their effect."""
    page.evaluate(f"void (() => {{ {statements} }})()")


def hits(page: Page) -> list[str]:
    """Return what was clicked in a page that includes `HITS`. A frame's clicks may come late."""
    clicked: list[str] = page.evaluate("hits")
    return clicked


def traverse(move: Callable[[], object]) -> None:
    """Call `page.back` or the like. History is optional, and has no capability of its own."""
    try:
        move()
    except UnsupportedError:
        pytest.skip("needs history")


def frame(url: str, title: str = "Inner", style: str = "") -> str:
    return f'<iframe title="{title}" src="{url}" style="{style}"></iframe>'
