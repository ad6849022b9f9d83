"""The permission to ask for the position, which a browser grants one origin at a time."""

import pytest

from egosnap_selenium._bidi.emulation import Emulator

ASKING = """<script>window.early = new Promise((done) => navigator.geolocation.getCurrentPosition(
  ({coords}) => done(coords.latitude), ({message}) => done(message)))</script>"""


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_page_that_asks_before_its_navigation_is_heard_of_gets_the_position(
    name, request, site, monkeypatch
):
    browser, permission_for = request.getfixturevalue(name), Emulator._permission_for

    def deaf_to_events(self, visit):
        return None if "navigation" in visit else permission_for(self, visit)

    monkeypatch.setattr(Emulator, "_permission_for", deaf_to_events)
    with browser.space("paris", geolocation=(48.86, 2.35)) as paris:
        assert paris.open(site.add(ASKING)).evaluate("early") == 48.86
