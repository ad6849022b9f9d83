"""Replies that the BiDi specification allows, and that ordinary use seldom brings."""

import pytest

from egosnap import NavigationError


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
