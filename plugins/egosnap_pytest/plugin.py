"""The options, fixtures and hooks that pytest finds through the entry point."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

import pytest

from egosnap_pytest._assertion import SnapshotAssertion

if TYPE_CHECKING:
    from egosnap import Page
    from egosnap_pytest._browsers import Browsers

_BROWSER = "egosnap_browser_name"
_PAGE: pytest.StashKey[Page] = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("egosnap").addoption
    add(
        "--egosnap-browser",
        action="append",
        metavar="NAME",
        help="chrome, edge, firefox, safari or webkit; repeat it to run each test in several",
    )
    add("--egosnap-remote", metavar="URL", help="start the browsers on this Selenium Grid")
    add("--egosnap-backend", metavar="NAME", help="bidi, classic, static or a plugin's")
    add("--egosnap-update", action="store_true", help="write stored snapshots instead of checking")


@pytest.hookimpl(trylast=True)  # Puts the browser last in a test's id, for `_test_id` to remove.
def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    names = metafunc.config.getoption("egosnap_browser")
    if names and _BROWSER in metafunc.fixturenames:
        metafunc.parametrize(_BROWSER, list(dict.fromkeys(names)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and _PAGE in item.stash:
        try:
            text = str(item.stash[_PAGE].snapshot())
        except Exception as error:  # Whatever it is, the test's own failure matters more.
            from egosnap import without_credentials

            text = without_credentials(f"The page could not be read: {error}")
        # A section of the failure itself also reaches JUnit XML.
        if add := getattr(report.longrepr, "addsection", None):
            add("egosnap snapshot", text)
        else:
            report.sections.append(("egosnap snapshot", text))
    return report


@pytest.fixture
def egosnap_browser_name() -> str:
    """The test's value of --egosnap-browser."""
    return "auto"


@pytest.fixture(scope="session")
def egosnap_launch_arguments() -> dict[str, Any]:
    """Override this to give other keyword arguments to `egosnap.launch`."""
    return {}


@pytest.fixture(scope="session")
def _egosnap_browsers(
    pytestconfig: pytest.Config, egosnap_launch_arguments: dict[str, Any]
) -> Iterator[Browsers]:
    from egosnap_pytest._browsers import Browsers

    options = {key: pytestconfig.getoption(f"egosnap_{key}") for key in ("remote", "backend")}
    given = {key: value for key, value in options.items() if value}
    browsers = Browsers(egosnap_launch_arguments | given)
    yield browsers
    browsers.close()


@pytest.fixture
def egosnap_page(
    request: pytest.FixtureRequest, _egosnap_browsers: Browsers, egosnap_browser_name: str
) -> Iterator[Page]:
    """A blank page, in a space of its own if the backend has spaces."""
    with _egosnap_browsers.fresh_page(egosnap_browser_name) as page:
        request.node.stash[_PAGE] = page
        yield page
        del request.node.stash[_PAGE]


@pytest.fixture
def egosnap_assert_snapshot(
    request: pytest.FixtureRequest, egosnap_page: Page
) -> SnapshotAssertion:
    """Call this to wait until the page matches its stored snapshot."""
    return SnapshotAssertion(
        egosnap_page,
        folder=request.path.parent / "__egosnap__" / request.path.stem,
        test_id=_test_id(request.node),
        update=request.config.getoption("egosnap_update"),
    )


def _test_id(item: pytest.Function) -> str:
    """Return the test's id within its file, without the browser."""
    name = item.name
    if item.config.getoption("egosnap_browser"):
        browser = item.callspec.params[_BROWSER]
        name = name.removesuffix(f"[{browser}]")
        if name.endswith(ending := f"-{browser}]"):
            name = name.removesuffix(ending) + "]"
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, name])
