"""Replies that the BiDi specification allows, and that ordinary use seldom brings."""

import contextlib
import threading

import pytest

from egosnap import NavigationError
from egosnap_conformance.site import Site


@pytest.fixture
def page(chromium, tmp_path):
    (path := tmp_path / "page.html").write_text("<p>Hello")
    opened = chromium.open(path)
    yield opened
    assert "Hello" in str(opened.snapshot())
    opened.close()


def test_an_error_with_no_id_goes_to_the_command_that_waits(page):
    with pytest.raises(NavigationError, match="unable to parse"):
        page._backend.navigate(page._reader.tab, "http://127.0.0.1/\ud800", 20)


def test_an_object_that_occurs_twice_has_its_content_twice(page):
    script = "{ const shared = {n: 1}; shared.self = shared; [shared, [shared]] }"
    assert page.evaluate(script) == [{"n": 1, "self": None}, [{"n": 1, "self": None}]]


def test_a_download_that_is_announced_late_is_still_reported(chromium, monkeypatch):
    connection = chromium._backend._link.connection
    announce = connection._on_event
    delays = {"browsingContext.downloadWillBegin": 0.3, "browsingContext.downloadEnd": 0.6}

    def late(event, params):
        def run():
            with connection.changed:
                announce(event, params)

        if event in delays:
            threading.Timer(delays[event], run).start()
        else:
            run()

    monkeypatch.setattr(connection, "_on_event", late)
    with contextlib.closing(Site()) as site:
        file = site.add(b"late", headers={"Content-Disposition": "attachment"})
        with contextlib.closing(chromium.open(site.add(f'<a href="{file}">Get</a>'))) as page:
            [path] = page.click("a").downloads
    assert path.read_bytes() == b"late"
    path.unlink()
