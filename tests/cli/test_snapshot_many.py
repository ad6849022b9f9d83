"""The pool, over real static sessions that are made to fail on cue."""

import contextlib
import threading

import pytest

import egosnap

PAGES = [f"data:text/html,<title>{number}</title><p>Text" for number in range(12)]
TITLES = list(map(str, range(12)))


class Launcher:
    """Starts at most `limit` sessions, and calls `on_goto` before each page."""

    def __init__(self, limit=99, on_goto=None):
        self.browsers, self._slots, self._on_goto = [], threading.Semaphore(limit), on_goto

    @egosnap.hookimpl
    def egosnap_before_action(self, action):
        if self._on_goto:
            self._on_goto(action.arguments["url"])

    def __call__(self, browser, **_):
        if not self._slots.acquire(blocking=False):
            raise egosnap.LaunchError("No room.")
        self.browsers.append(started := egosnap.launch(backend="static", plugins=[self]))
        return started

    def assert_all_closed(self):
        assert self.browsers
        for browser in self.browsers:
            with pytest.raises(egosnap.BrowserGoneError):
                browser.open("about:blank")


def run(launcher, jobs=1):
    results = egosnap.snapshot_many(PAGES, jobs=jobs, launcher=launcher)
    ordered = sorted(results, key=lambda result: result.index)
    launcher.assert_all_closed()
    return [result.error.code if result.error else result.snapshot.title for result in ordered]


def test_pages_are_read_at_the_same_time():
    together = threading.Barrier(4, timeout=60)
    launcher = Launcher(on_goto=lambda _: together.wait())
    assert run(launcher, jobs=4) == TITLES
    assert len(launcher.browsers) == 4


def test_a_dead_session_is_replaced_and_its_page_is_read():
    def die_once(url):
        if url == PAGES[3] and len(launcher.browsers) == 1:
            launcher.browsers[0].close()

    launcher = Launcher(on_goto=die_once)
    assert run(launcher) == TITLES
    assert len(launcher.browsers) == 2


def test_when_no_session_can_replace_the_last_the_rest_are_recorded():
    launcher = Launcher(1, lambda url: url == PAGES[3] and launcher.browsers[0].close())
    assert run(launcher) == TITLES[:3] + ["launch"] * 9


def test_a_fault_in_a_plugin_fails_one_page():
    assert run(Launcher(on_goto=lambda url: 1 / (url != PAGES[0]))) == ["error", *TITLES[1:]]


@pytest.mark.filterwarnings("ignore:Going on with fewer sessions")
def test_fewer_sessions_than_jobs_still_read_everything():
    assert run(Launcher(limit=1), jobs=3) == TITLES


def test_no_session_at_all_raises():
    with pytest.raises(egosnap.LaunchError, match="No room"):
        next(egosnap.snapshot_many(["missing.html", *PAGES], jobs=2, launcher=Launcher(limit=0)))


def test_closing_early_ends_every_session():
    launcher = Launcher()
    with contextlib.closing(egosnap.snapshot_many(PAGES, jobs=3, launcher=launcher)) as results:
        next(results)
    launcher.assert_all_closed()


def test_options_reach_the_snapshot(tmp_path):
    (path := tmp_path / "page.html").write_text("<a href=next.html>On</a>")
    [result] = egosnap.snapshot_many([path], backend="static", urls=True)
    assert (result.address, result.error) == (str(path), None)
    assert "next.html" in str(result.snapshot)


def test_no_addresses_start_no_session():
    assert list(egosnap.snapshot_many([], launcher=Launcher(limit=0))) == []


@pytest.mark.parametrize(
    ("addresses", "arguments"), [("page.html", {}), (PAGES, {"jobs": 0}), (PAGES, {"url": True})]
)
def test_wrong_arguments_are_refused_at_the_call(addresses, arguments):
    with pytest.raises(egosnap.UsageError):
        egosnap.snapshot_many(addresses, **arguments)
