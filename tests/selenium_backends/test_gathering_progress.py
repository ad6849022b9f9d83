"""Gathering rows shows its progress on a terminal, and nowhere else."""

import io
import re

import pytest

SLOW_FEED = """<ul id=feed style="height: 100px; overflow: auto"></ul><script>let n = 0;
const more = () => { for (const end = n + 10; n < end; ) feed.innerHTML += `<li>Post ${n++}` };
feed.onscrollend = () => n < 20 && feed.scrollTop && more(); more()</script>"""


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_one_line_that_is_wiped(chromium, tmp_path, monkeypatch, terminal):
    (path := tmp_path / "feed.html").write_text(SLOW_FEED)
    page, stream = chromium.open(path), io.StringIO()
    monkeypatch.setattr("egosnap._act.verbs.gathering._PROGRESS_EVERY", 0)
    monkeypatch.setattr(stream, "isatty", lambda: terminal)
    monkeypatch.setattr("sys.stderr", stream)
    assert len(page.rows("#feed", scroll=True)) == 20
    page.close()
    assert bool(re.fullmatch(r"(\r\d+ rows *)+\r +\r", stream.getvalue())) == terminal
    assert terminal or not stream.getvalue()
