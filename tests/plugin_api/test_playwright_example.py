"""What the conformance suite cannot see of the Playwright example: its start, end and relay."""

import pytest

import egosnap
from egosnap_playwright._backend import PlaywrightBackend


def test_a_missing_chromium_is_reported(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(egosnap.BrowserNotFoundError, match="PATH"):
        egosnap.launch(backend="playwright")


def test_a_grid_is_refused_rather_than_ignored():
    with pytest.raises(egosnap.UsageError, match="bidi"):
        egosnap.launch(backend="playwright", remote="http://127.0.0.1:9")


def test_a_page_that_goes_away_is_no_receipt_and_a_closed_browser_says_so(monkeypatch, tmp_path):
    def reload_instead(backend, frame, strokes):
        if any(stroke.kind == "down" for stroke in strokes):
            backend.traverse(frame, 0, 30)

    (tmp_path / "page.html").write_text('<button onclick="location.reload()">Go</button>')
    with egosnap.launch(backend="playwright", timeout=20) as browser:
        page = browser.open(tmp_path / "page.html")
        assert page.click("button").navigated
        monkeypatch.setattr(PlaywrightBackend, "send_input", reload_instead)
        with pytest.raises(egosnap.UnknownResultError):
            page.click("button")
    browser.close()
    with pytest.raises(egosnap.BrowserGoneError):
        page.snapshot()
