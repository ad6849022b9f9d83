"""The tools that are compared, behind one interface.

To add one, write a context manager that takes Chromium's path and yields a `Peer`, and list it in
`PEERS`. Each imports its own library, so a run needs only the tools that take part in it.
"""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version

from benchmarks.chromium import ARGUMENTS, VIEWPORT, can_sandbox


@dataclass(frozen=True, kw_only=True)
class Peer:
    """One tool, with one tab open in a browser of its own."""

    version: str
    goto: Callable[[str], object]
    evaluate: Callable[[str], object]
    """Run an expression in the page's own realm and return its value."""
    snapshot: Callable[[], str]
    """Return the text that an agent would be given. This is the call that is timed."""


@contextlib.contextmanager
def open_egosnap(chromium: str) -> Iterator[Peer]:
    from selenium.webdriver import ChromeOptions

    import egosnap

    options = ChromeOptions()
    options.binary_location = chromium
    for argument in ARGUMENTS:
        options.add_argument(argument)
    if not can_sandbox():
        options.add_argument("--no-sandbox")
    with egosnap.launch("chrome", viewport=VIEWPORT, options=options) as browser:
        page = browser.open("about:blank")
        yield Peer(
            version=version("egosnap"),
            goto=page.goto,
            evaluate=page.evaluate,
            snapshot=lambda: str(page.snapshot()),
        )


@contextlib.contextmanager
def open_playwright(chromium: str) -> Iterator[Peer]:
    from playwright.sync_api import sync_playwright

    width, height = VIEWPORT
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=chromium, args=ARGUMENTS, chromium_sandbox=can_sandbox()
        ) as browser,
    ):
        page = browser.new_page(viewport={"width": width, "height": height})
        yield Peer(
            version=version("playwright"),
            goto=page.goto,
            evaluate=page.evaluate,
            snapshot=lambda: page.aria_snapshot(mode="ai"),
        )


PEERS: dict[str, Callable[[str], contextlib.AbstractContextManager[Peer]]] = {
    "egosnap": open_egosnap,
    "playwright": open_playwright,
}
