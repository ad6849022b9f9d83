"""Pages that need no style sheet or script read the same as in a browser."""

from pathlib import Path

import pytest

from egosnap_conformance.helpers import lines

PAGES = Path(__file__).parent / "pages"


@pytest.mark.parametrize("path", sorted(PAGES.glob("*.html")), ids=lambda path: path.stem)
def test_the_text_and_locators_are_chromiums(static, chromium, path):
    page = chromium.open(path)
    try:
        page.evaluate("new Promise(r => document.readyState == 'complete' ? r() : onload = r)")
        expected = page.snapshot(urls=True, locators=True)
    finally:
        page.close()
    taken = static.open(path).snapshot(urls=True, locators=True)
    assert (taken.title, taken.url) == (expected.title, expected.url)
    assert lines(taken) == lines(expected)


@pytest.mark.parametrize("path", sorted(PAGES.glob("*.html")), ids=lambda path: path.stem)
def test_every_locator_finds_its_own_control(static, path):
    page = static.open(path)
    refs = page.snapshot().refs
    assert refs
    assert [page.inspect(node.loc).ref for node in refs.values()] == list(refs)
