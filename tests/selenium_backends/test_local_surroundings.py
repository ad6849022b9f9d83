"""Launching on machines that differ from ours."""

import pytest

import egosnap
from egosnap_selenium import _starting


def test_the_driver_is_not_reached_through_a_proxy(monkeypatch, site):
    monkeypatch.setenv("http_proxy", site.origin)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with egosnap.launch("chrome") as browser:
        assert browser.backend == "bidi"
        assert browser.open(site.add("<title>Direct</title>")).snapshot().title == "Direct"
    assert [
        target for target in site.requests if target.startswith("http") and "/session" in target
    ] == []


def test_a_browser_too_old_for_bidi_gets_the_classic_backend(monkeypatch, site):
    monkeypatch.setitem(_starting._OLDEST, "firefox", 9999)
    with pytest.warns(egosnap.EgosnapWarning, match="needs firefox 9999 or later.*classic"):
        browser = egosnap.launch("firefox")
    with browser:
        page = browser.open(site.add("<button onclick='this.append(`ne`)'>Go</button>"))
        assert '"Gone"' in str(page.click("button"))
