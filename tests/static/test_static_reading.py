import re
from pathlib import Path

import pytest

import egosnap
from egosnap_conformance.helpers import lines

PAGES = Path(__file__).parent / "pages"
TIDY = """<!doctype html>
<html><head><meta charset="utf-8"><title>Café</title></head><body>
<p>Crème – “brûlée”</p>
<ul><li><a href="a.html">thé</a></li><li>lait</li></ul>
<pre>a
b</pre>
<table><tr><td>1</td><td>2</td></tr></table>
</body></html>"""
UNDECLARED = TIDY.replace('<meta charset="utf-8">', "")
HEAD_AND_ENDS = r"</?(html|head|body)>|</(p|li|td|tr)>"
EXPECTED = ["Crème – “brûlée”", '@ [link] "thé"', "lait", "a", "b", "[table]", "  | 1 | 2"]
SAVED = {
    "tidy": TIDY.encode(),
    "windows-1252": TIDY.replace("utf-8", "windows-1252").encode("cp1252"),
    "latin-1 label": TIDY.replace("utf-8", "ISO-8859-1").encode("cp1252"),
    "gb18030": TIDY.replace("utf-8", "gb18030").encode("gb18030"),
    "utf-8 mark": UNDECLARED.encode("utf-8-sig"),
    "utf-16 mark": TIDY.encode("utf-16"),
    "undeclared utf-8": UNDECLARED.encode(),
    "crlf": TIDY.replace("\n", "\r\n").encode(),
    "cr": TIDY.replace("\n", "\r").encode(),
    "no doctype": TIDY.partition("\n")[2].encode(),
    "xml declaration": f'<?xml version="1.0" encoding="utf-8"?>\n{TIDY}'.encode(),
    "upper case": re.sub(r"</?\w+|href", lambda tag: tag[0].upper(), TIDY).encode(),
    "omitted tags": re.sub(HEAD_AND_ENDS, "", TIDY).encode(),
    "entities": TIDY.encode("ascii", "xmlcharrefreplace"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_page_reads_the_same_however_it_was_saved(static, tmp_path, form):
    (path := tmp_path / "my page #1 é.HTM").write_bytes(SAVED[form])
    taken = static.open(path).snapshot()
    assert taken.title == "Café"
    assert lines(taken) == EXPECTED


def test_the_servers_charset_beats_the_pages(show):
    html = "<meta charset=utf-8><p>чай".encode("koi8-r")
    page = show(html, headers={"Content-Type": "text/html; charset=KOI8-R"})
    assert lines(page.snapshot()) == ["чай"]


@pytest.mark.parametrize("name", ["page", "index.php", "page.xhtml"])
def test_a_saved_page_may_have_another_ending(static, tmp_path, name):
    (tmp_path / name).write_text("\n<html><button>Go</button></html>")
    assert lines(static.open(tmp_path / name).snapshot()) == ['@ [button] "Go"']


def test_xhtml_may_close_any_tag_at_once(show):
    html = '<html><head><script src="a.js"/></head><body><p>a<br/>b</p></body></html>'
    page = show(html, headers={"Content-Type": "application/xhtml+xml"})
    assert lines(page.snapshot()) == ["a", "b"]


def test_the_snapshot_says_that_no_scripts_ran(show):
    taken = show("<p>Before<script>document.write('After')</script>").snapshot()
    assert str(taken).split("\n")[2].startswith("note: no scripts ran")
    assert lines(taken) == ["Before"]


def test_secrets_are_masked_in_values_and_names(show):
    page = show(
        "<input type=password id=p value=hunter2><input autocomplete=one-time-code value=hunter2>"
        "<button aria-labelledby=p>Go</button>"
    )
    taken = page.snapshot()
    assert str(taken).count("value=(hidden)") == 2
    assert "hunter2" not in str(taken.to_dict())


def test_hidden_content_is_left_out_and_can_be_inspected(static):
    page = static.open(PAGES / "hidden.html")
    assert "Gone" not in str(page.snapshot())
    assert "hidden" in page.inspect("details a").states


def test_an_icon_link_is_kept_though_only_a_style_sheet_would_draw_it(show):
    page = show('<a href="/x"><i class="fa fa-trash"></i></a>')
    assert lines(page.snapshot()) == ['@ [link] hint="trash"']


def test_selectors_search_a_shadow_root_only_from_its_host(show):
    page = show("<div><template shadowrootmode=closed><button id=b>In</button></template></div>")
    with pytest.raises(egosnap.TargetNotFoundError):
        page.inspect("#b")
    assert page.inspect("loc=css:div >> css:#b").name == "In"
    assert page.inspect("loc=text:In").name == "In"


def test_selectors_see_the_tree_that_a_browser_builds(static):
    page = static.open(PAGES / "careless.html")
    assert page.inspect("a > table > tbody > tr > td").text == "In a link"
    assert page.inspect("xpath=//ul/li[2]").text == "Second"


@pytest.mark.parametrize("target", ["a[", "a::before", "a:nope", "xpath=//a[", "xpath=count(//a)"])
def test_a_bad_selector_is_malformed(show, target):
    with pytest.raises(egosnap.MalformedTargetError):
        show("<a href=x>x</a>").inspect(target)


@pytest.mark.parametrize("tag", ["<div>", "<font>", "<ul><li>", "<div role=button>", "<section>x"])
def test_a_very_deep_page_is_read(show, tag):
    page = show(tag * 1500 + "<a href=x id=end>End</a>")
    text = str(page.snapshot())
    assert '[link] "End"' in text or "nested too deeply" in text
    assert page.inspect("#end").name == "End"


ENDLESS = {
    "blocks": lambda: "<div>" * 200_000,
    "lists": lambda: "<ul><li>" * 100_000,
    "labels": lambda: "<label>" * 200_000,
    "formatting": lambda: "".join(f"<b id={n}>" for n in range(200_000)),
    "reopened formatting": lambda: "".join(f"<p><b id={n}></p>" for n in range(50_000)),
    "ignored end tags": lambda: "<span><div></span></div>" * 50_000,
    "end tags in comments": lambda: "<div><!--</div>-->" * 100_000,
    "brackets in attributes": lambda: '<div title="<">' * 100_000,
    "after the body": lambda: "<div></body>" * 100_000,
    "astray in a table": lambda: "<table>" + "<div>" * 200_000,
    "in a template": lambda: "<template>" + "<div>" * 200_000,
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_endless_nesting_is_cut_short_and_marked(show, kind):
    page = show(f"<h1>Start</h1>{ENDLESS[kind]()}<p id=end>End")
    text = str(page.snapshot())
    assert "Start" in text
    assert "the rest is left out" in text
    assert "End" not in text


@pytest.mark.parametrize("row", ["<li><span><b>a</b>", "<p>a<br><script>a<b>c</script>"])
def test_a_long_page_that_omits_end_tags_is_not_taken_for_a_deep_one(show, row):
    assert show(f"<ul>{row * 15_000}</ul><a href=x id=end>End</a>").inspect("#end").name == "End"
