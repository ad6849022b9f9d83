"""The page changes after the last check and before the input arrives. Nothing else may be hit.

Each page springs its trap from the input's own first events, so no test depends on timing.
"""

import contextlib

import pytest

from egosnap import Capability, NotActionableError, StaleRefError, UnknownResultError
from egosnap_conformance.helpers import HITS, frame, hits, ref, refused, run

pytestmark = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)

REFUSALS = (StaleRefError, NotActionableError, UnknownResultError)
ROWS = HITS + (
    '<button id="park">Park</button><table style="margin: 99px">'
    '<tr><td>#1001<td><input aria-label="Note"><td><button data-probe="1001">Delete</button>'
    '<tr><td>#1002<td><input aria-label="Note"><td><button data-probe="1002">Delete</button>'
    "</table>"
)
RECYCLE = "$('td').textContent = '#2001'; $('td button').dataset.probe = 2001"
COVER = "document.body.insertAdjacentHTML('beforeend', '<p style=\"position:fixed;inset:0\">')"


def trapped(show, selector, event, change):
    page = show(ROWS)
    page.hover("#park")
    run(page, f"$({selector!r}).addEventListener({event!r}, () => {{ {change} }}, {{once: true}})")
    return page


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(RECYCLE, id="recycled", marks=pytest.mark.quick),
        pytest.param("$('tr').remove()", id="removed"),
        pytest.param(COVER, id="covered"),
        pytest.param("$('td button').disabled = true", id="disabled"),
    ],
)
def test_a_change_as_the_pointer_arrives_stops_the_click(show, change):
    page = trapped(show, "td button", "pointermove", change)
    with refused(page, REFUSALS):
        page.click(ref(page, "Delete"))
    assert hits(page) == []


def test_a_row_that_moves_as_the_pointer_arrives_is_followed(show):
    page = trapped(show, "td button", "pointermove", "$('tbody').prepend($$('tr')[1])")
    page.click(ref(page, "Delete"))
    assert hits(page) == ["1001"]


@pytest.mark.parametrize("event", ["pointerdown", "mousedown", "pointerup"])
@pytest.mark.parametrize(
    "change",
    ["$('tbody').prepend($$('tr')[1])", "$('tbody').append(...$$('tr'))"],
    ids=["swapped", "put-back"],
)
def test_rows_sorted_during_the_press_do_not_pass_for_a_click(show, event, change):
    page = trapped(show, "td button", event, change)
    try:
        page.click(ref(page, "Delete"))
    except REFUSALS:
        assert "1002" not in hits(page)
    else:
        assert hits(page) == ["1001"]


@pytest.mark.parametrize("change", ["$('tr').remove()", RECYCLE], ids=["removed", "recycled"])
def test_the_second_half_of_a_double_click_hits_no_other_record(show, change):
    page = trapped(show, "td button", "click", f"hit('first'); {change}")
    with contextlib.suppress(UnknownResultError):
        page.click(ref(page, "Delete"), count=2)
    assert hits(page)[0] == "first"
    assert len(hits(page)) == 2


def test_a_page_that_swallows_events_at_the_window_still_gets_one_click(show):
    swallow = "addEventListener('click', (e) => (hit('first'), e.stopImmediatePropagation()), true)"
    page = show(f'{HITS}<script>{swallow}</script><button id="go">Go</button>')
    with contextlib.suppress(UnknownResultError):
        page.click("#go")
    assert hits(page) == ["first"]


@pytest.mark.needs(Capability.FRAMES)
def test_a_frame_that_slides_over_the_target_does_not_pass_for_a_click(show, site):
    style = "position: fixed; inset: 0; width: 100%; height: 100%; visibility: hidden"
    page = show(ROWS + frame(site.url("frames/inner.html"), style=style))
    page.hover("#park")
    run(page, "$('td button').onpointermove = () => ($('iframe').style.visibility = 'visible')")
    with refused(page, REFUSALS):
        page.click(ref(page, "Delete"))
    assert "1001" not in hits(page)


@pytest.mark.parametrize(
    "change", [RECYCLE, "$$('input')[1].focus()"], ids=["recycled", "focus-stolen"]
)
@pytest.mark.parametrize("action", ["fill", "press"])
def test_a_change_as_a_field_takes_focus_sends_text_to_no_other_record(show, action, change):
    page = show(ROWS)
    note = ref(page, "Note")
    run(page, f"$('input').onfocus = () => {{ {change} }}")
    with refused(page, REFUSALS):
        page.fill(note, "x") if action == "fill" else page.press("x", note)
    assert page.evaluate("$$('input').map((field) => field.value)") == ["", ""]


def test_a_refusal_leaves_the_page_open_to_the_next_click(show):
    page = trapped(show, "td button", "pointermove", RECYCLE)
    with refused(page, REFUSALS):
        page.click(ref(page, "Delete"))
    page.click(ref(page, "Delete", nth=1))
    assert hits(page) == ["1002"]


OUTSIDE_LISTS = {
    "pane": (
        "<h2>Profile</h2><p>Name <b>Asha</b></p><button data-probe=meant>Delete</button>",
        "$('b').textContent = 'Ben'",
    ),
    "outer-heading": (
        "<h1>Asha</h1><h2>Danger</h2><button data-probe=meant>Delete</button>",
        "$('h1').textContent = 'Ben'",
    ),
    "grid-without-rows": (
        "<p><b>Asha</b> <button data-probe=meant>Delete</button> <b>Ben</b> <button>Delete",
        "$$('b')[0].textContent = 'Ben'; $$('b')[1].textContent = 'Asha'",
    ),
    "values": (
        "<table><tr><td><input value=Asha><td><button data-probe=meant>Delete</button>"
        "<tr><td><input value=Ben><td><button>Delete</button></table>",
        "$('input').value = 'Chen'",
    ),
}


@pytest.mark.parametrize("event", ["pointermove", "mousedown"])
@pytest.mark.parametrize("layout", OUTSIDE_LISTS)
def test_the_text_near_a_control_is_compared_as_the_input_arrives(show, layout, event):
    html, change = OUTSIDE_LISTS[layout]
    page = show(f'{HITS}<a id="park" href="#park">Park</a><hr>{html}')
    page.hover("#park")
    run(
        page, f"$('[data-probe]').addEventListener({event!r}, () => {{ {change} }}, {{once: true}})"
    )
    with refused(page, REFUSALS):
        page.click(ref(page, "Delete"))
    assert hits(page) == []


def test_a_harmless_change_as_the_pointer_arrives_is_judged_and_let_through(show):
    status = "$('td').after(Object.assign(document.createElement('td'), {textContent: 'Paid'}))"
    page = trapped(show, "td button", "pointermove", status)
    page.click(ref(page, "Delete"))
    assert hits(page) == ["1001"]


@pytest.mark.needs(Capability.LISTENERS)
def test_a_cancelled_click_is_known_not_to_have_happened(show):
    page = trapped(show, "tbody", "mousedown", RECYCLE)
    run(page, "$('td button').addEventListener('click', () => {})")
    with refused(page, StaleRefError, "got no click"):
        page.click(ref(page, "Delete"))
    assert hits(page) == []


def test_it_is_unknown_what_a_control_that_listens_for_the_press_has_done(show):
    page = trapped(show, "td button", "mousedown", RECYCLE)
    with refused(page, UnknownResultError):
        page.click(ref(page, "Delete"))
