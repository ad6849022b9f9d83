"""egosnap and Playwright, which run in the benchmark's own process."""

import contextlib
from collections.abc import Iterator
from importlib.metadata import version

import egosnap
from benchmarks.chromium import ARGUMENTS, VIEWPORT, can_sandbox
from benchmarks.peers.interface import Peer, Venue, timed
from benchmarks.peers.webdriver import options_at


@contextlib.contextmanager
def egosnap_page(venue: Venue, *arguments: str) -> Iterator[egosnap.Page]:
    """Yield a blank page in a new browser, which is given *arguments* besides the usual ones."""
    options = options_at(venue)
    for argument in arguments:
        options.add_argument(argument)
    with egosnap.launch(
        venue.browser, remote=venue.remote, viewport=VIEWPORT, options=options
    ) as browser:
        yield browser.open("about:blank")


def as_peer(page: egosnap.Page) -> Peer:
    return Peer(
        version=version("egosnap"),
        evaluate=page.evaluate,
        errors=(egosnap.EgosnapError,),
        snapshot=lambda: timed(page.snapshot),
        step=lambda ref: timed(lambda: page.click(ref)),
        button_pattern=r'(@\d+) \[button\] "%s"',
    )


@contextlib.contextmanager
def open_egosnap(venue: Venue) -> Iterator[Peer]:
    with egosnap_page(venue) as page:
        yield as_peer(page)


@contextlib.contextmanager
def open_playwright(venue: Venue) -> Iterator[Peer]:
    from playwright.sync_api import Error, sync_playwright

    width, height = VIEWPORT
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=venue.chromium, args=ARGUMENTS, chromium_sandbox=can_sandbox()
        ) as browser,
    ):
        page = browser.new_page(viewport={"width": width, "height": height})

        def step(ref: str) -> str:
            page.locator(f"aria-ref={ref}").click()
            return page.aria_snapshot(mode="ai")

        yield Peer(
            version=version("playwright"),
            evaluate=page.evaluate,
            errors=(Error,),
            snapshot=lambda: timed(lambda: page.aria_snapshot(mode="ai")),
            step=lambda ref: timed(lambda: step(ref)),
        )
