"""A profile that the user names outlives the browser."""

import contextlib

import pytest

import egosnap
from egosnap_conformance.site import Site


@pytest.mark.parametrize("name", ["chrome", "firefox"])
def test_a_named_profile_keeps_a_login(name, tmp_path):
    with contextlib.closing(Site()) as site:
        login = site.add("<p>In</p>", headers={"Set-Cookie": "user=asha; Max-Age=999; Path=/"})
        for url in (login, site.add("<p>Back</p>")):
            with egosnap.launch(name, profile=tmp_path / "profile") as browser:
                assert browser.open(url).evaluate("document.cookie") == "user=asha"
