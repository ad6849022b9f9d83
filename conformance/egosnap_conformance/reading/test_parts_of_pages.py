"""What a search or a budget keeps, and what it says of the rest."""

import re

import pytest

from egosnap import Capability, NavigationError, NotActionableError
from egosnap_conformance.helpers import lines, refused

LAYOUT = pytest.mark.needs(Capability.LAYOUT)
CLAUSES = "".join(f"<p>Clause {n} has a good many ordinary words in it.</p>" for n in range(90))


@pytest.mark.parametrize(
    ("drawn", "typed"),
    [
        ("It’s “final” – really…", 'it\'s "final" - really...'),
        ("Café ﬁlter", "cafe filter"),
        ("−5&nbsp;°C", "-5 °c"),
        ("40 m<sup>2</sup>", "40 m²"),
    ],
)
def test_a_search_ignores_typography(show, drawn, typed):
    page = show(f"<p>{drawn}</p><p>Other</p>")
    assert "1 match" in str(page.snapshot(search=typed))
    page.wait(text=typed)


def test_a_search_for_a_label_brings_its_control(show):
    page = show("""<div>Language</div><p>Used in mail.</p><div>
        <button aria-label=English role=combobox>
        </button></div><div>Theme</div><h2>Other</h2><input aria-label=Nickname>""")
    assert [n.name for n in page.snapshot(search="language").refs.values()] == ["English"]
    assert not page.snapshot(search="theme").refs


def test_a_search_says_that_it_could_not_look_into_pictures_only_when_it_misses(show):
    page = show("<p>Sales</p><canvas width=300 height=200></canvas>")
    assert "not searched: pictures" in str(page.snapshot(search="March"))
    assert "not searched" not in str(page.snapshot(search="Sales"))


@LAYOUT
@pytest.mark.parametrize(
    "message",
    [
        "<div style='position: fixed; bottom: 0'>Card declined</div>",
        "<p class=field-error style='position: absolute; top: 600px'>Card declined</p>",
        "<p style='position: absolute; top: 600px; color: #c00'>Card declined</p>",
        "<p role=status style='position: absolute; top: 600px'>Card declined</p>",
        "<input aria-label='Card declined' aria-invalid=true style='position: fixed; top: 600px'>",
    ],
    ids=["toast", "class", "red", "status", "invalid"],
)
def test_a_budget_keeps_a_message_that_is_in_view(show, message):
    assert "Card declined" in str(show(f"<main>{CLAUSES}</main>{message}").snapshot(max_tokens=150))


@pytest.mark.parametrize(
    ("content", "noun"),
    [
        (f"<table>{'<tr><td>Order<td>Shipped on Monday' * 90}</table>", "rows"),
        (CLAUSES, "lines"),
    ],
    ids=["rows", "prose"],
)
def test_a_fold_is_not_named_for_the_footer_that_ends_it(show, content, noun):
    page = show(f"{content}<footer><p>Made in Leeds</p><p>All rights kept</p></footer>")
    *shown, fold = lines(page.snapshot(max_tokens=150))
    left = 90 - sum("Order" in line or "Clause" in line for line in shown)
    assert fold.strip() == f"@ [more] {left} {noun}, then contentinfo, 3 lines"


@pytest.mark.parametrize("name", ["", "{} commits"])
def test_a_run_of_alike_cells_folds_under_a_budget(show, name):
    cell = f"<b onclick=go() aria-label='{name}' style='float: left; width: 9px; height: 9px'></b>"
    page = show(
        f"<div>{''.join(cell.format(n) for n in range(300))}</div><p>Wren pushed to main</p>"
    )
    snapshot = page.snapshot(max_tokens=600)
    assert lines(snapshot)[2:] == ["@ [more] 298 controls", "Wren pushed to main"]
    assert len(page.snapshot(within=list(snapshot.refs)[2]).refs) > 20


@pytest.mark.needs(Capability.LAYOUT, Capability.INPUT)
def test_text_under_a_clear_layer_is_read_though_nothing_there_can_be_clicked(show):
    html = """<h1>Seeds</h1><button>Sow</button>
        <div style="position: fixed; inset: 0; background: {}">
        </div><button style="position: fixed; top: 200px">Rename</button>""".format
    page = show(html("none"))
    assert lines(page.snapshot()) == [
        '@ [button] "Rename"', "[behind] 1 control, blocked until what is in front closes",
        "  Seeds", "  Sow",
    ]  # fmt: skip
    assert "Seeds" in page.text()
    with refused(page, NotActionableError):
        page.click("h1 + button")
    assert "Seeds" not in "".join(lines(show(html("#0008")).snapshot()))


def test_a_printed_address_can_be_opened_even_from_a_later_page(show, site):
    far, near = site.url("basics/search.html"), site.add("<title>Near</title>")
    page = show(f"<a href='{far}?q=a b'>Far</a> <a href={near}>Near</a>")
    printed = re.findall(r" url=(\S+)", str(page.snapshot(urls=True)))
    assert not any("://" in address for address in printed)
    assert [page.goto(address).url for address in printed] == [f"{far}?q=a%20b", near]
    with pytest.raises(NavigationError, match="no file"):
        page.goto("never-printed.html")


def test_a_cell_whose_state_sets_it_apart_is_kept_out_of_the_fold(show):
    seats = "".join(
        f"<button aria-pressed={str(n == 70).lower()}>Seat</button>" for n in range(200)
    )
    assert '@ [button] "Seat" pressed' in lines(
        show(f"{seats}<p>Row A</p>").snapshot(max_tokens=300)
    )


def test_headings_that_every_card_has_do_not_take_the_budget(show):
    cards = (f"<p>Job {n} of the night shift<h2>Schedule</h2><p>daily at {n}" for n in range(90))
    assert "Job 9 of" in str(show("".join(cards)).snapshot(max_tokens=300))
