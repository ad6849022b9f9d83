"""The accessible-name cases of web-platform-tests, read from EGOSNAP_WPT_DIR."""

import os
from collections import Counter
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

MISSES = {
    "comp_label.html": 1,  # `inspect` names a hidden button.
    "comp_name_from_content.html": 29,  # 27 need a style sheet; in 2, aria-labelledby crosses.
    "basic.html": 2,  # A script attaches the shadow roots, here and in the next.
    "slot.html": 4,
}


def test_only_the_known_cases_are_missed(static):
    if not (folder := os.environ.get("EGOSNAP_WPT_DIR")):
        pytest.skip("EGOSNAP_WPT_DIR does not name a copy of web-platform-tests")
    total, misses = 0, Counter()
    for path in sorted(Path(folder, "accname", "name").rglob("*.html")):
        page = static.open(path)
        cases = LexborHTMLParser(path.read_text("utf-8")).css("[data-expectedlabel]")
        for index, case in enumerate(cases):
            name = page.inspect(f"loc=css:[data-expectedlabel] >> nth={index}").name
            total += 1
            if name.split() != (case.attributes["data-expectedlabel"] or "").split():
                misses[path.name] += 1
    print(f"static: {total - misses.total()} of {total}")
    assert (total, misses) == (378, MISSES)
