"""Reading part of a page."""

import pytest

from egosnap import Capability, StaleRefError
from egosnap_conformance.helpers import HITS, lines, ref, run

LONG = "".join(
    f"<p>Paragraph {number} of a long text, to make the page large.</p>" for number in range(300)
)
CARDS = "".join(
    f'<div class="tea" id="{name}"><b>{name}</b> <span><button>Buy</button></span></div>'
    for name in ("Assam", "Nilgiri")
)
SHOP = f"""{HITS}<h1>Shop</h1>{LONG}<div>{LONG}<h2>Order 7</h2></div>
    <div id="tools">Tools <button>Cancel</button></div>{LONG}{CARDS}
    <table><tr><td>#1<td><button>Edit</button>
    <tr><td>#2<td id="cell"><button>Edit</button></table>"""


@pytest.mark.quick
@pytest.mark.parametrize(
    ("within", "shown"),
    [
        ("#tools", ['Tools @ [button] "Cancel"']),
        ("#Nilgiri", ['- Nilgiri @ [button] "Buy"']),
        ("#Nilgiri span", ['@ [button] "Buy"']),
        ("#cell", ['@ [button] "Edit"']),
        ('loc=role:row[has="#2"]', ['| #2 | @ [button] "Edit"']),
    ],
    ids=["plain", "card", "in-card", "cell", "row"],
)
def test_within_shows_one_element_with_the_refs_and_locators_of_the_whole(show, within, shown):
    page = show(SHOP)
    scoped = page.snapshot(within=within)
    assert lines(scoped) == shown
    [(number, node)] = scoped.refs.items()
    assert node.loc == page.snapshot().refs[number].loc
    assert list(page.snapshot(within=within).refs) == [number]


@pytest.mark.needs(Capability.INPUT)
@pytest.mark.parametrize(
    ("within", "change"),
    [
        ("#tools", "$('h2').textContent = 'Order 8'"),
        ("#Nilgiri span", "$('#Nilgiri b').textContent = 'Kangra'"),
        ("#cell", "$('#cell').previousSibling.textContent = '#3'"),
    ],
    ids=["section", "card", "row"],
)
def test_a_ref_from_a_scoped_snapshot_is_bound_to_what_lies_outside(show, within, change):
    page = show(SHOP)
    [number] = page.snapshot(within=within).refs
    run(page, change)
    with pytest.raises(StaleRefError):
        page.click(number)


def test_within_a_select_lists_all_its_options(show):
    options = "".join(f"<option>Size {number}" for number in range(30))
    page = show(f'<select aria-label="Size">{options}</select>')
    assert "Size 29" not in str(page.snapshot())
    assert "Size 29" in str(page.snapshot(within=ref(page, "Size")))


def test_within_a_hidden_element_says_so(show):
    snapshot = show("<div hidden>Secret</div>").snapshot(within="div")
    assert "note: that element is hidden" in str(snapshot)
    assert lines(snapshot) == []


@pytest.mark.quick
@pytest.mark.needs(Capability.LAYOUT, Capability.SCRIPTS)
@pytest.mark.parametrize("options", [{"viewport": True}, {"max_tokens": 300}], ids=str)
def test_what_is_in_view_is_shown_and_the_rest_folded(show, options):
    page = show(HITS + LONG)
    run(page, "$$('p')[150].scrollIntoView()")
    snapshot = page.snapshot(**options)
    before, after = snapshot.find("more")
    assert lines(snapshot)[1].startswith(("Paragraph 149 ", "Paragraph 150 "))
    assert "Paragraph 0 " in str(page.snapshot(within=before))
    assert "Paragraph 299 " in str(page.snapshot(within=after, max_tokens=10_000))


@pytest.mark.needs(Capability.SCRIPTS)
def test_a_late_locator_does_not_follow_a_reused_row(show):
    page = show(SHOP)
    [node] = page.snapshot(within="#cell").refs.values()
    run(page, "$('#cell').previousSibling.textContent = '#3'")
    with pytest.raises(StaleRefError):
        _ = node.loc


@pytest.mark.needs(Capability.LAYOUT)
def test_text_in_view_is_spaced_like_any_other(show):
    page = show('<p>A <code style="display: inline-block">map</code> <b> holds</b> keys</p>')
    assert lines(page.snapshot(viewport=True)) == lines(page.snapshot()) == ["A map holds keys"]
