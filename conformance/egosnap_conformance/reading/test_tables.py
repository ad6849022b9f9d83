"""Tables and lists: spans, windows that draw only some rows, and rows as data."""

import json
import warnings

import pytest

from egosnap import Capability, EgosnapWarning, UsageError
from egosnap_conformance.helpers import lines, run

SHIFTS = """<table><thead><tr><th rowspan=2>Crew<th rowspan=2>Name<th colspan=2>Hours
    <tr><th>Day<th>Night</thead>
    <tr><td rowspan=3>Dock<td>Pia<td>7<td>1 <tr hidden><td>Old<td>0<td>0
    <tr><td>Ugo<td style="visibility: hidden">9<td>2 <tr><td colspan=2>Away<td>3
    <tbody><tr><td>Yard<td>Lev<td rowspan=0>5<td>4</tbody> <tr><td>Gate<td>Noor<td>6<td>8</table>"""
LIVE = pytest.mark.needs(Capability.INPUT, Capability.LAYOUT)


@pytest.mark.quick
def test_spans_keep_their_columns(show):
    page = show(SHIFTS)
    assert lines(page.snapshot())[1:] == [
        "  | Crew | Name | Hours",
        "  | [above] | [above] | Day | Night",
        "  | Dock | Pia | 7 | 1",
        "  | [above] | Ugo | | 2",
        "  | [above] | Away | [left] | 3",
        "  | Yard | Lev | 5 | 4",
        "  | Gate | Noor | 6 | 8",
    ]
    assert "| (above) | Away | (left) | 3 |" in page.text()


def test_a_search_brings_the_rows_that_a_span_joins(show):
    page = show(SHIFTS)
    assert "Dock" in str(page.snapshot(search="Ugo"))
    found = str(page.snapshot(search="Dock"))
    assert "Away" in found
    assert "Lev" not in found


def test_rows_resolves_spans_and_headers(show):
    rows = show(SHIFTS).rows("table")
    assert list(rows[0]) == ["Crew", "Name", "Hours / Day", "Hours / Night"]
    assert [list(row.values()) for row in rows[:3]] == [
        ["Dock", "Pia", "7", "1"], ["Dock", "Ugo", "", "2"], ["Dock", "Away", "Away", "3"],
    ]  # fmt: skip


def test_rows_reads_what_cells_show_and_keeps_every_column(show):
    page = show("""<div id=box><table><tr><th><th>Tea<th>Tea<th>Stock<th>Pin</table>
        <table><tr><td><input type=checkbox checked><td><a href=/a>Assam</a> <button>Edit</button>
        <td><s>9</s> 7<td><i class="icon-check"></i><td><input type=password value=4412>
        <td>x</table>
        </div><ul><li>Rice<p>Long grain</p><li>Salt</ul><p>Prose</p>""")
    assert page.rows("#box") == [
        {
            "column 1": "checked", "Tea": "Assam", "Tea (2)": '[struck] "9" 7', "Stock": "check",
            "Pin": "(hidden)", "column 6": "x",
        }
    ]  # fmt: skip
    assert page.rows("ul") == [{"text": "Rice\nLong grain"}, {"text": "Salt"}]
    with pytest.raises(UsageError, match="no table, grid or list"):
        page.rows("body > p")


def test_rows_does_not_choose_among_tables(show):
    with pytest.raises(UsageError, match="holds 2 tables"):
        show(SHIFTS * 2).rows("body")


def grid(count, *indexes):
    cell = "<span role={} aria-colindex={}>{}</span>".format
    row = "<div role=row aria-rowindex={}>{}</div>".format
    head = row(1, cell("columnheader", 1, "No") + cell("columnheader", 4, "Sum"))
    rows = "".join(row(n, cell("cell", 4, n * 2) + cell("cell", 1, n) * (n % 2)) for n in indexes)
    return f"<div role=table aria-rowcount={count} aria-colcount=6>{head}{rows}</div>"


def test_a_table_says_how_many_of_its_declared_rows_it_draws(show):
    page = show(grid(2001, 52, 51, 53))
    drawn = "3 of 2,000 rows, more above and below; 2 of 6 columns"
    assert lines(page.snapshot()) == [
        f'[table] drawn="{drawn}"', "  | No | Sum", "  | 51 | 102", "  | | 104", "  | 53 | 106",
    ]  # fmt: skip
    assert drawn in page.text()
    assert page.inspect("[role=table]").details["drawn"] == drawn
    assert f"not searched: the rest of the table that draws {drawn}" in str(
        page.snapshot(search="77")
    )
    with pytest.warns(EgosnapWarning, match="3 of 2,000 rows"):
        assert len(page.rows("[role=table]")) == 3


@pytest.mark.parametrize(
    ("count", "indexes", "drawn"),
    [
        (9, (8, 9), "2 of 8 rows, more above; "),
        (-1, (2, 3), "2 rows, more below; "),
        (3, (2, 3), ""),
    ],
)
def test_the_direction_of_the_undrawn_rows(show, count, indexes, drawn):
    assert (
        lines(show(grid(count, *indexes)).snapshot())[0] == f'[table] drawn="{drawn}2 of 6 columns"'
    )


def test_a_list_says_how_many_of_its_set_it_draws(show):
    items = "".join(f"<li aria-setsize=900 aria-posinset={n}>Seed {n}" for n in (1, 2))
    assert (
        lines(show(f"<ul>{items}</ul>").snapshot())[0]
        == '[list] drawn="2 of 900 items, more below"'
    )


WINDOW = """<h1>Log</h1><div id=pane style="%s"><div id=room style="position: relative"></div></div>
    <p>End</p><script>
    const all = %s, height = 24, scroller = pane.style.overflow ? pane : document.documentElement;
    room.style.height = all.length * height + "px";
    function draw() {
      const top = scroller === pane ? pane.scrollTop : -room.getBoundingClientRect().top;
      const first = Math.max(0, Math.floor(top / height) - 2);
      const count = Math.ceil(scroller.clientHeight / height) + 5;
      const rows = all.slice(first, first + count).map((text, n) =>
        `<div style="position: absolute; top: ${(first + n) * height}px">${text}</div>`);
      room.innerHTML = (first %% 2 ? rows.reverse() : rows).join("");
    }
    (scroller === pane ? pane : window).onscroll = () => setTimeout(draw, 10); draw()</script>"""
PANE = "height: 240px; overflow: auto"
ENTRIES = ["retry" if 20 <= n < 45 else f"entry {n}" for n in range(120)]


@LIVE
@pytest.mark.parametrize("style", [PANE, ""], ids=["pane", "page"])
def test_a_window_that_declares_nothing_is_known_by_its_empty_room_and_gathered(show, style):
    page = show(WINDOW % (style, json.dumps(ENTRIES)))
    assert 'drawn="some rows, more below"' in str(page.snapshot())
    assert "not searched" in str(page.snapshot(search="entry 119"))
    assert [row["text"] for row in page.rows("#pane", scroll=True)] == ENTRIES
    page.scroll("#pane" if style else None, "bottom")
    assert 'drawn="some rows, more above"' in str(page.snapshot())


@pytest.mark.needs(Capability.LAYOUT)
def test_a_pane_that_draws_all_it_has_is_no_window(show):
    rows = "".join(f"<p>Line {n}</p>" for n in range(80))
    page = show(f"""<div style="{PANE}">{rows}</div>
        <div style="min-height: 3000px">{rows[:90]}</div>
        <div style="{PANE}"><p>Top</p><canvas height=2000 style="display: block"></canvas></div>""")
    assert "drawn=" not in str(page.snapshot())


WIDE_GRID = """<div id=g role=grid aria-rowcount=91 aria-colcount=9
    style="width: 300px; height: 200px; overflow: auto"><div id=room
    style="position: relative; width: 900px; height: 1820px"></div></div><script>
    const range = (from, count, end) =>
      Array.from({length: Math.min(count, end - from)}, (_, n) => from + n);
    function draw(ready) {
      const [top, left] = [Math.floor(g.scrollTop / 20), Math.floor(g.scrollLeft / 100)];
      const row = (r, role, text) => `<div role=row aria-rowindex=${r + 1}
        style="position: absolute; top: ${r * 20}px">` + range(left, 4, 9).map((c) =>
        `<span role=${role} aria-colindex=${c + 1}
        style="position: absolute; left: ${c * 100}px">${text(c)}</span>`).join("") + "</div>";
      room.innerHTML = row(0, "columnheader", (c) => `c${c}`) + range(Math.max(1, top - 3), 18, 91)
        .map((r) => row(r, "gridcell", (c) => ready ? `${r}:${c}` : "")).join("");
    }
    g.onscroll = () => { draw(false); setTimeout(draw, 30, true) }; draw(true)</script>"""


@LIVE
def test_a_grid_is_gathered_across_its_rows_and_columns_once_they_have_loaded(show):
    page = show(WIDE_GRID)
    run(page, "g.scrollTo(250, 700)")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        rows = page.rows("#g", scroll=True)
    assert rows == [{f"c{c}": f"{r}:{c}" for c in range(9)} for r in range(1, 91)]


LIGHT_WHILE_MOVING = """<div id=g %s style="height: 200px; overflow: auto"><div id=room
    style="position: relative; height: 800px"></div></div><script>
    let rest;
    function draw(moving) {
      const first = Math.max(0, Math.floor(g.scrollTop / 20) - 2);
      room.innerHTML = [...Array(40).keys()].slice(first, first + 15).map((n) =>
        `<div ${g.role ? `role=row aria-rowindex=${n + 1}` : ""}
        style="position: absolute; top: ${n * 20}px"><span ${g.role && "role=cell"}>Crate ${n}
        ${moving ? "" : "sealed"}</span></div>`).join("");
    }
    g.onscroll = () => { draw(true); clearTimeout(rest); rest = setTimeout(draw, 150) };
    draw()</script>"""


@LIVE
@pytest.mark.parametrize("declared", ["role=table aria-rowcount=40", ""], ids=["table", "boxes"])
def test_rows_that_hold_less_while_they_move_are_gathered_whole(show, declared):
    rows = show(LIGHT_WHILE_MOVING % declared).rows("#g", scroll=True)
    assert [[*row.values()] for row in rows] == [[f"Crate {n} sealed"] for n in range(40)]


@LIVE
def test_gathering_says_when_declared_rows_are_never_drawn(show):
    page = show(grid(31, 2, 3))
    with pytest.warns(EgosnapWarning, match="28 of the rows that it declares were never drawn"):
        assert len(page.rows("[role=table]", scroll=True)) == 2


@LIVE
def test_a_feed_that_grows_is_gathered_to_its_end(show):
    page = show(f"""<ul id=feed style="{PANE}"></ul><script>let n = 0;
        const more = () => {{ for (const end = n + 20; n < Math.min(end, 60); )
          feed.innerHTML += `<li>Post ${{n++}}` }};
        feed.onscroll = () => feed.scrollTop + 250 > feed.scrollHeight &&
          setTimeout(more, 80); more()</script>""")
    assert page.rows("#feed", scroll=True) == [{"text": f"Post {n}"} for n in range(60)]


@LIVE
def test_a_pane_that_starts_at_its_end_has_more_above(show):
    page = show(f"""<div id=chat style="{PANE}; display: flex; flex-direction: column-reverse">
        {"<p>Hello</p>" * 20}</div>""")
    assert set(page.inspect("#chat").details) == {"above"}
    assert "above=0.0x" in page.scroll("#chat", "top").summary
    assert set(page.inspect("#chat").details) == {"below"}


def test_rows_joins_pinned_columns_and_leaves_out_handles_between_cells(show):
    cell = "<b role={} aria-colindex={}>{}</b>".format
    row = "<div role=row aria-rowindex={}>{}</div>".format
    pinned = row(2, cell("cell", 1, "Al")) + row(1, cell("columnheader", 1, "Name"))
    rest = row(2, cell("cell", 2, "3")) + row(1, cell("columnheader", 2, "Qty"))
    assert show(f"<div role=table>{pinned}{rest}</div>").rows("div >> nth=0") == [
        {"Name": "Al", "Qty": "3"}
    ]
    page = show("""<div role=table><div role=row><div role=columnheader>2031
        <b role=columnheader>Q1</b> <b role=columnheader>Q2</b></div><b role=columnheader>Sum</b>
        </div><div role=row><b role=cell>1</b><button>Resize</button><b role=cell>2</b>
        <b role=cell>3</b></div></div>""")
    assert page.rows("[role=table]") == [{"2031 / Q1": "1", "2031 / Q2": "2", "Sum": "3"}]


@LIVE
def test_gathering_waits_for_rows_that_say_that_they_are_loading(show):
    page = show(WINDOW % (PANE, json.dumps(ENTRIES[:15] + ["Loading…"] * 30)))
    run(page, "setTimeout(() => { all.fill('late', 15); draw() }, 1200)")
    assert [row["text"] for row in page.rows("#pane", scroll=True)] == ENTRIES[:15] + ["late"] * 30


def test_a_header_may_begin_with_a_plain_cell_for_a_checkbox(show):
    page = show("""<table><thead><tr><td><label for=all
        style="position: absolute; width: 1px; height: 1px; overflow: hidden">All</label>
        <input id=all type=checkbox><th>Author</thead><tr><td><td>Noor</table>""")
    assert [row["Author"] for row in page.rows("table")] == ["Noor"]
