"""Coordinates, dragging and scrolling."""

import pytest

from egosnap import Capability, NotAcceptedError, TargetNotFoundError
from egosnap_conformance.helpers import HITS, frame, ref, refused, until

pytestmark = pytest.mark.needs(Capability.INPUT)
BOARD = f"""{HITS}<div draggable="true" style="width:90px;height:40px"
      ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
    <div id="done" style="height:90px" ondragover="event.preventDefault()"
      ondrop="event.preventDefault(); hit(event.dataTransfer.getData('text/plain'))">Done</div>
    <div id="wall" style="height:90px">Wall</div>"""
PANE = """<div role="region" aria-label="Log" style="height:100px;overflow:auto">
    <div style="height:500px"><button>In</button></div></div>"""


def test_a_click_at_coordinates(show):
    page = show("""<canvas style="position:fixed;left:100px;top:50px" width="200" height="200"
        onclick="window.at = [event.offsetX, event.offsetY, event.isTrusted]"></canvas>""")
    page.click((130, 90))
    assert page.evaluate("at") == [30, 40, True]
    with refused(page, TargetNotFoundError, match="Nothing is at 9000,5"):
        page.click("xy=9000,5")


@pytest.mark.needs(Capability.FRAMES)
def test_coordinates_reach_into_another_sites_frame(show, site):
    inner = site.add("""<button style="position:fixed;inset:20px"
        onclick="this.textContent = event.clientX + ' ' + event.clientY">Pay</button>""")
    page = show(frame(site.other_url(inner), style="position:fixed;left:200px;top:100px;border:0"))
    outcome = str(page.click((240, 130)))
    assert outcome.startswith('clicked [button] "Pay"')
    assert '"40 30"' in outcome


def test_an_html_drag(show):
    page = show(BOARD)
    page.drag(ref(page, "Card"), "#done")
    assert "card 7" in page.evaluate("hits")


def test_a_drop_that_the_page_does_not_take_is_an_error(show):
    page = show(BOARD)
    with pytest.raises(NotAcceptedError, match="took no drop"):
        page.drag(ref(page, "Card"), "#wall")


def test_a_drag_by_pointer_events_to_a_place_out_of_view(show):
    page = show(f"""{HITS}<button onpointerdown="window.held = true">Handle</button>
        <div style="height:2000px"></div><p onpointerup="window.dropped = held">Bin</p>""")
    page.drag(ref(page, "Handle"), "p")
    assert page.evaluate("dropped") is True


def test_a_slider_dragged_to_coordinates(show):
    page = show(
        '<input type="range" aria-label="Volume" style="position:fixed;left:0;top:0;width:200px">'
    )
    page.drag(ref(page, "Volume"), (400, 10))
    assert page.inspect("input").value == "100"


@pytest.mark.quick
def test_scrolling_the_page_says_where_it_ended(show):
    page = show('<body style="margin:0"><div style="height:300vh">Top</div>')
    assert str(page.scroll()).startswith("scrolled the page down; now above=1.0x below=1.0x")
    page.scroll(direction="bottom")
    assert page.evaluate("scrollY / innerHeight") == pytest.approx(2, abs=0.01)
    assert "did not move" in str(page.scroll("down"))


def test_scrolling_a_pane_leaves_the_page(show):
    page = show(PANE + '<div style="height:300vh"></div>')
    page.scroll(ref(page, "Log"), amount=2)
    page.scroll(ref(page, "In"), "up", 0.5)
    assert page.evaluate("[document.querySelector('div').scrollTop, scrollY]") == [150, 0]


def test_a_page_that_does_not_scroll_scrolls_its_pane(show):
    page = show(f'<body style="overflow:hidden">{PANE}')
    page.scroll()
    assert page.evaluate("document.querySelector('div').scrollTop") == 100


def test_scrolling_into_view_shows_what_it_loaded(show):
    page = show(f"""{HITS}<div style="height:300vh"></div><button>End</button><p></p>
        <script>onscroll = () => $("p").textContent = "More rows"</script>""")
    assert "into view" in str(page.scroll(ref(page, "End")))
    assert until(page, "$('p').textContent") == "More rows"
