"""Every fixture page gives the same text in Blink, Gecko and WebKit."""

import re
from contextlib import closing, suppress

import pytest

import egosnap
from egosnap import Capability, ScriptError
from egosnap_conformance.helpers import lines
from egosnap_conformance.site import PAGES, Site

PATHS = sorted(file.relative_to(PAGES).as_posix() for file in PAGES.rglob("*.html"))

NEEDS = {
    "cases/closed-shadow-banner.html": Capability.CLOSED_SHADOW,
    "cases/listener-only-rows.html": Capability.LISTENERS,
    "cases/replaced-builtins.html": Capability.ISOLATION,
    "refs/watched.html": Capability.LISTENERS,
}
"""The pages that read differently on a backend without some capability."""

EXCEPTIONS = {}
"""The pages on which an engine differs for another reason: path -> (engine, cause)."""


@pytest.fixture(scope="module")
def site():
    with closing(Site()) as started:
        yield started


@pytest.fixture(scope="module")
def engines(chromium, firefox, site):
    blank = site.add("")
    with (
        egosnap.launch("webkit") as webkit,
        closing(chromium.open(blank)) as blink,
        closing(firefox.open(blank)) as gecko,
    ):
        yield {
            "blink": (chromium, blink),
            "gecko": (firefox, gecko),
            "webkit": (webkit, webkit.open(blank)),
        }


def text_of(page, url):
    page.goto(url)
    snapshot = page.snapshot(urls=True)
    return [snapshot.title, *(re.sub(r":\d{4,5}/", "/", line) for line in lines(snapshot))]


@pytest.mark.parametrize("path", PATHS)
def test_a_page_reads_the_same_in_every_engine(engines, site, path):
    excused = [
        name
        for name, (browser, _) in engines.items()
        if (path in NEEDS and NEEDS[path] not in browser.capabilities)
        or (path in EXCEPTIONS and EXCEPTIONS[path][0] == name)
    ]
    url = site.url(path)
    texts = {name: text_of(page, url) for name, (_, page) in engines.items() if name not in excused}
    first, *others = texts
    assert others
    for name in others:
        assert texts[name] == texts[first], f"{name} differs from {first}"
    for name in excused:
        with suppress(ScriptError):
            text = text_of(engines[name][1], url)
            assert text != texts[first], f"{name} now agrees: delete its exception"


def test_exceptions_name_real_pages_and_touch_at_most_one_in_twenty():
    assert NEEDS.keys() | EXCEPTIONS.keys() <= set(PATHS)
    assert len(EXCEPTIONS) <= 0.05 * len(PATHS)
