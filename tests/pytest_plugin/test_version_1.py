"""A snapshot that was stored in version 1 still matches its page, and no other."""

import pytest

import egosnap
from egosnap_pytest import SnapshotAssertion

PAGE = """<title>Crew</title><nav><a href=#a class=active>Crew</a><a href=#b>Not chosen</a></nav>
<table aria-rowcount=90><tr><th>Name<th>Admin<th>Day<th>Team
<tr class=selected><td>Ira<td><i class=icon-check></i><td style="cursor: pointer">4<td rowspan=2>Red
<tr><td>Tom<td><i class=icon-x></i><td style="cursor: pointer">5</table>
<ul><li><i class=icon-check></i> Paid<li><p>Free</p><i class=icon-cross></i></ul>
<div class=skeleton></div><svg width=90 height=90><circle r=9 /></svg>
<p>The chosen one [icon]</p>"""
STORED = """egosnap snapshot 1
title: Crew
url: file:.../page.html
[navigation]
  @ [link] "Crew"
  @ [link] "Not chosen"
[table]
  | Name | Admin | Day | Team
  | Ira | | @ [clickable] "4" | Red
  | Tom | | @ [clickable] "5"
- Paid
- Free
The chosen one [icon]
"""
"""What the release that wrote version 1 stored for `PAGE`."""


@pytest.fixture
def check(tmp_path):
    (tmp_path / "page.snap").write_text(STORED)
    with egosnap.launch(backend="static") as browser:

        def run(html):
            (tmp_path / "page.html").write_text(html)
            page = browser.open(tmp_path / "page.html")
            SnapshotAssertion(page, folder=tmp_path, test_id="page", update=False)(timeout=0)

        yield run


def test_the_marks_that_version_1_lacked_make_no_difference(check):
    check(PAGE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (">4<", ">6<"),
        ("Not chosen", "Not"),
        ("The chosen one", "The one"),
        (" [icon]", ""),
        ("class=active", "aria-current=page"),
        ("<td>Tom<td><i class=icon-x></i>", "<td>Tom"),
        ("width=90 height=90", "width=900 height=900"),
    ],
)
def test_all_that_version_1_could_say_is_still_compared(check, old, new):
    with pytest.raises(pytest.fail.Exception, match="does not match"):
        check(PAGE.replace(old, new))
