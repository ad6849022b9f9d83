"""Accessible names, scored against web-platform-tests. EGOSNAP_WPT_DIR names a copy of them."""

import os
from pathlib import Path

import pytest

import egosnap
from benchmarks.server import serve_folder

CASES = """[...document.querySelectorAll("[data-expectedlabel]")]
    .map(({ dataset }) => [dataset.testname, dataset.expectedlabel])"""
CROSSED = "heading with link referencing image using aria-labelledby, that in turn references"
MISSES = {
    "Hidden button's label should be the empty string": (
        "inspect names a hidden element as it would be named if it were shown"
    ),
    f"{CROSSED} text element via aria-labelledby": (
        "its link refers to an id that the page lacks, so the link's own text comes first"
    ),
    f"{CROSSED} itself and another element via aria-labelledby": (
        "it expects an aria-labelledby to be followed from inside another, which accname forbids"
    ),
}
"""The cases that are missed, each with its cause."""


@pytest.fixture(scope="module")
def wpt():
    if not os.environ.get("EGOSNAP_WPT_DIR"):
        pytest.skip("EGOSNAP_WPT_DIR does not name a copy of web-platform-tests")
    folder = Path(os.environ["EGOSNAP_WPT_DIR"])
    files = sorted(folder.glob("accname/name/**/*.html"))
    assert files, f"{folder} has no pages under accname/name"
    with serve_folder(folder) as url:
        yield [url + file.relative_to(folder).as_posix() for file in files]


@pytest.fixture
def webkit():
    with egosnap.launch("webkit") as browser:
        yield browser


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_only_the_listed_cases_are_missed(wpt, engine, request, record_property):
    page = request.getfixturevalue(engine).page
    total, missed = 0, []
    for url in wpt:
        page.goto(url)
        for position, (case, expected) in enumerate(page.evaluate(CASES)):
            total += 1
            name = page.inspect(f"[data-expectedlabel] >> nth={position}").name
            if name != " ".join(expected.split()):
                missed.append(case)
    record_property("summary", f"accname in {engine}: {total - len(missed)} of {total}\n")
    assert sorted(missed) == sorted(MISSES)
    assert len(missed) <= total / 100
