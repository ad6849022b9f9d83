"""A ref's number, and its life across snapshots, pages, frames and tabs."""

import pytest

from egosnap import Capability, StaleRefError, UnknownRefError
from egosnap_conformance.helpers import HITS, frame, hits, ref, run, traverse, until

ACTS = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)
CATALOGUE = "basics/catalogue.html"


@pytest.mark.quick
def test_numbers_are_kept_in_every_snapshot_however_scoped(open_page):
    page = open_page(CATALOGUE)
    first = page.snapshot()
    assert list(page.snapshot(urls=True).refs) == list(first.refs)
    assert list(page.snapshot(within="table").refs) == list(first.refs)[-4:]
    assert page.inspect("#q").ref == ref(first, "Filter")


@pytest.mark.needs(Capability.SCRIPTS)
def test_a_new_control_gets_a_new_number_and_moves_no_other(show):
    page = show("<button>Save</button>")
    save = ref(page, "Save")
    run(page, "document.body.insertAdjacentHTML('afterbegin', '<button>Undo</button>')")
    assert list(page.snapshot().refs) == [f"@{int(save[1:]) + 1}", save]


@pytest.mark.quick
def test_a_reload_kills_every_ref_and_reuses_no_number(open_page):
    page = open_page(CATALOGUE)
    before = page.snapshot().refs
    open_page(CATALOGUE)
    assert not before.keys() & page.snapshot().refs.keys()
    with pytest.raises(StaleRefError, match="navigated"):
        page.inspect(next(iter(before)))


def test_a_ref_that_was_not_given_out_does_not_resolve(open_page):
    page = open_page(CATALOGUE)
    last = list(page.snapshot(within="nav").refs)[-1]
    with pytest.raises(UnknownRefError):
        page.inspect(f"@{int(last[1:]) + 1}")


@pytest.mark.fresh_tab
def test_going_back_revives_no_ref(open_page):
    page = open_page(CATALOGUE)
    save = ref(page, "Save")
    open_page("basics/search.html")
    traverse(page.back)
    with pytest.raises(StaleRefError):
        page.inspect(save)
    assert ref(page, "Save") != save


@pytest.mark.needs(Capability.TABS, Capability.SCRIPTS, Capability.INPUT)
@pytest.mark.quick
def test_a_ref_works_in_its_own_tab_only(show, browser, site):
    html = HITS + '<button id="pay">Pay</button>'
    first = show(html)
    pay = ref(first, "Pay")
    second = browser.open(site.add(html))
    assert ref(second, "Pay") != pay
    with pytest.raises(UnknownRefError, match="another tab"):
        second.click(pay)
    first.click(pay)
    assert (hits(first), hits(second)) == (["pay"], [])


@pytest.mark.needs(Capability.TABS)
def test_a_node_from_another_tab_is_refused(open_page, browser, site):
    [heading] = open_page(CATALOGUE).snapshot().find("heading")
    with pytest.raises(UnknownRefError):
        browser.open(site.url(CATALOGUE)).inspect(heading)


@ACTS
def test_a_ref_outlives_a_change_of_address_within_its_document(show):
    page = show(HITS + '<a href="#terms">Terms</a> <button id="pay">Pay</button>')
    pay = ref(page, "Pay")
    run(page, "history.pushState(null, '', '?step=2'); location.hash = 'end'")
    page.click(pay)
    assert hits(page) == ["pay"]


FORM = """<title>New recipe</title><h1>New recipe</h1><input aria-label="Name" %s>
    <a href="#steps">Steps</a><button id="publish">Publish</button>
    <script>history.replaceState(0, "", "%s");
    function become(title, name) {
      history.replaceState(0, "", "/recipes/34/edit");
      document.title = $("h1").textContent = `Editing ${title}`;
      $("input").value = name;
    }</script>"""


@ACTS
@pytest.mark.parametrize("address", ["/recipes/new", "/add/recipe/3/", "/recipe-new.php"])
def test_a_ref_outlives_the_saving_of_a_new_record_under_what_was_typed(show, address):
    page = show(HITS + FORM % ("", address))
    page.fill("input", "Plum jam")
    publish = ref(page, "Publish")
    run(page, "become('Plum jam', 'Plum jam')")
    assert "/recipes/34/edit" in str(page.click(publish))
    assert hits(page) == ["publish"]
    run(page, "document.title = 'Saved: Plum jam'")
    page.click(publish)
    assert hits(page) == ["publish"] * 2


@ACTS
@pytest.mark.parametrize(
    ("kind", "address", "title", "name"),
    [
        ("", "/recipes/new", "Rye bread", "Rye bread"),
        ("", "/recipes/new", "Rye bread", "Plum jam"),
        ("", "/recipes/new", "Plum jammers", "Plum jam"),
        ("", "/recipes/12/edit", "Plum jam", "Plum jam"),
        ("", "/recipes/34/edit", "Plum jam", "Plum jam"),
        ("", "/recipes/new-york", "Plum jam", "Plum jam"),
        ("type=search", "/recipes/new", "Plum jam", "Plum jam"),
    ],
)
def test_a_ref_does_not_follow_a_form_to_a_record_that_was_not_made_in_it(
    show, kind, address, title, name
):
    page = show(HITS + FORM % (kind, address))
    page.fill("input", "Plum jam")
    publish = ref(page, "Publish")
    run(page, f"become('{title}', '{name}')")
    with pytest.raises(StaleRefError):
        page.click(publish)
    assert hits(page) == []


@ACTS
@pytest.mark.needs(Capability.FRAMES)
def test_a_frames_navigation_kills_its_refs_and_no_others(show, site):
    inner = site.other_url("frames/inner.html")
    page = show(HITS + '<button id="top">Pay</button>' + frame(inner))
    outer, framed = ref(page, "Pay"), ref(page, "Pay", nth=1)
    run(page, "$('iframe').onload = () => (window.loaded = true); $('iframe').src += '?again'")
    until(page, "window.loaded")
    with pytest.raises(StaleRefError):
        page.click(framed)
    page.click(outer)
    assert hits(page) == ["top"]


@ACTS
@pytest.mark.needs(Capability.FRAMES)
def test_a_removed_frames_ref_is_stale(show, site):
    page = show(HITS + frame(site.other_url("frames/inner.html")))
    pay = ref(page, "Pay")
    run(page, "$('iframe').remove()")
    with pytest.raises(StaleRefError):
        page.click(pay)


@pytest.mark.needs(Capability.SCRIPTS)
def test_a_dead_number_stays_dead_when_its_element_changes_back(show):
    page = show(HITS + "<button>Follow</button>")
    follow = ref(page, "Follow")
    run(page, "$('button').textContent = 'Unfollow'")
    assert ref(page, "Unfollow") != follow
    run(page, "$('button').textContent = 'Follow'")
    with pytest.raises(StaleRefError, match="Follow"):
        page.inspect(follow)


@ACTS
def test_a_later_snapshot_does_not_bind_an_old_ref_to_a_new_record(open_page):
    page = open_page("refs/orders.html")
    edit = ref(page, "Edit", nth=4)
    run(page, "showIn(rowOf(1005), 2005)")
    assert edit not in page.snapshot().refs
    with pytest.raises(StaleRefError, match="#1005"):
        page.click(edit)
    assert hits(page) == []


@ACTS
def test_a_ref_and_a_locator_reach_their_row_after_an_insert_above(open_page):
    page = open_page("refs/orders.html")
    edit = page.snapshot().find("button", "Edit")[149]
    locator = edit.loc
    run(page, "addRow(1000, 0)")
    page.click(edit.ref)
    page.click(locator)
    assert hits(page) == ["1150", "1150"]


@ACTS
def test_a_rows_locator_survives_a_reload(open_page):
    page = open_page("refs/orders.html")
    run(page, "addRow(1000, 0)")
    locator = page.snapshot().find("button", "Edit")[150].loc
    open_page("refs/orders.html")
    page.click(locator)
    assert hits(page) == ["1150"]


@ACTS
@pytest.mark.quick
@pytest.mark.parametrize(
    "change", ["rowOf(1150).remove()", "showIn(rowOf(1150), 2150)"], ids=["removed", "reused"]
)
def test_a_ref_whose_row_is_gone_is_refused_with_nothing_clicked(open_page, change):
    page = open_page("refs/orders.html")
    edit = ref(page, "Edit", nth=149)
    run(page, change)
    with pytest.raises(StaleRefError):
        page.click(edit)
    assert hits(page) == []


@ACTS
@pytest.mark.needs(Capability.FRAMES)
def test_a_framed_ref_dies_with_the_record_around_its_frame(show, site):
    inner = frame(site.url("frames/inner.html"))
    page = show(f"{HITS}<table><tr><td>#1001<td>{inner}<tr><td>#1002<td>{inner}</table>")
    pay = ref(page, "Pay")
    run(page, "$('td').textContent = '#2001'")
    with pytest.raises(StaleRefError):
        page.click(pay)


@ACTS
def test_a_rewritten_document_kills_its_refs_and_takes_clicks(show):
    page = show("<button>Pay</button>")
    pay = ref(page, "Pay")
    html = '<button onclick="window.paid = true">Pay</button>'
    run(page, f"document.open(); document.write({html!r}); document.close()")
    with pytest.raises(StaleRefError):
        page.click(pay)
    page.click(ref(page, "Pay"))
    assert page.evaluate("paid")
