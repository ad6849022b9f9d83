"""The fixtures that conformance tests are written against."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from egosnap import Browser, Capability, EgosnapError, Page
from egosnap_conformance._plugin import RUN, marked
from egosnap_conformance._run import PATIENCE
from egosnap_conformance.site import Site


@pytest.fixture(scope="session")
def site(pytestconfig: pytest.Config) -> Iterator[Site]:
    run = pytestconfig.stash[RUN]
    try:
        started = Site(run.listen, run.hosts)
    except (OSError, OverflowError) as error:
        pytest.exit(f"Cannot listen on {run.listen}: {error}. Choose another --listen.", 1)
    with contextlib.closing(started):
        yield started


@pytest.fixture(scope="session")
def browser(pytestconfig: pytest.Config) -> Iterator[Browser]:
    try:
        started = pytestconfig.stash[RUN].launch()
    except EgosnapError as error:
        pytest.exit(str(error), 1)
    with started:
        yield started


@pytest.fixture
def launch(pytestconfig: pytest.Config) -> Iterator[Callable[..., Browser]]:
    """Start another browser like the shared one, given more arguments of `egosnap.launch`."""
    run = pytestconfig.stash[RUN]
    with contextlib.ExitStack() as stack:

        def start(**options: Any) -> Browser:
            return stack.enter_context(run.launch(**options))

        yield start


@pytest.fixture(autouse=True)
def _capabilities(request: pytest.FixtureRequest, browser: Browser) -> None:
    declared = browser.capabilities
    request.node.user_properties.append(
        ("capabilities", " ".join(sorted(c.value for c in declared)))
    )
    if missing := [c.value for c in marked(request.node, "needs") if c not in declared]:
        pytest.skip(f"needs {', '.join(missing)}")
    if present := [c.value for c in marked(request.node, "lacks") if c in declared]:
        pytest.skip(f"only for a backend without {', '.join(present)}")


@pytest.fixture
def _visit(
    request: pytest.FixtureRequest, browser: Browser, _capabilities: None
) -> Iterator[Callable[[str], Page]]:
    """Load pages in one tab. It is reused from test to test, as a new one costs far more."""
    page: Page | None = None

    def visit(url: str) -> Page:
        nonlocal page
        if page:
            page.goto(url)
        else:
            page = _begin(browser, url, bool(request.node.get_closest_marker("fresh_tab")))
        return page

    yield visit
    if Capability.DIALOGS in browser.capabilities:
        for each in browser.pages:
            with contextlib.suppress(EgosnapError):
                each.dismiss_dialog()


def _begin(browser: Browser, url: str, fresh: bool) -> Page:
    """Return the only tab, at `url`, whatever state the last test left."""
    before = browser.pages
    page = None
    if before and not fresh:
        with contextlib.suppress(EgosnapError):
            dialog = browser.page.goto(url).dialog
            if not dialog or dialog.kind != "beforeunload":
                page = browser.page
    page = page or browser.open(url)
    for other in before:
        if other is not page:
            other.close()
    page.timeout = PATIENCE
    return page


@pytest.fixture
def open_page(_visit: Callable[[str], Page], site: Site) -> Callable[[str], Page]:
    """Open a page of the folder `pages`. A second call in one test navigates the same tab."""
    return lambda path: _visit(site.url(path))


@pytest.fixture
def show(_visit: Callable[[str], Page], site: Site) -> Callable[[str], Page]:
    """Serve a document and open it. A second call in one test navigates the same tab."""
    return lambda html: _visit(site.add(html))
