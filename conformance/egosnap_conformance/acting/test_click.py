"""Clicking and hovering: real input, at a point that belongs to the target."""

import pytest

from egosnap import Capability, NotActionableError, TargetNotFoundError
from egosnap_conformance.helpers import HITS, frame, hits, ref, refused, run, until

pytestmark = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)

GO = '<button id="go">Go</button>'
GAP = '<div style="height: 3000px"></div>'
VEIL = '<div id="veil" style="position: fixed; inset: 0"></div>'
LOG = """
  window.events = [];
  for (const type of %s)
    addEventListener(type, (e) => events.push(e.isTrusted ? %s : 'untrusted'));
"""


@pytest.mark.quick
def test_a_click_is_a_persons_events_once_each(show):
    page = show(HITS + GO)
    types = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]
    run(page, LOG % (types, "type"))
    page.click(ref(page, "Go"))
    assert page.evaluate("[events, document.activeElement.id]") == [types, "go"]


@pytest.mark.parametrize(
    ("options", "event"),
    [
        ({"count": 2}, "dblclick 0 false"),
        ({"button": "right"}, "contextmenu 2 false"),
        ({"modifiers": ["Shift"]}, "click 0 true"),
    ],
    ids=["double", "right", "shift"],
)
def test_other_kinds_of_click(show, options, event):
    page = show(HITS + '<button id="go" oncontextmenu="return false">Go</button>')
    run(page, LOG % (["click", "dblclick", "contextmenu"], "`${type} ${e.button} ${e.shiftKey}`"))
    page.click("#go", **options)
    assert event in page.evaluate("events")
    page.click("#go")
    assert page.evaluate("events.at(-1)") == "click 0 false"


REACHABLE = {
    "below-the-fold": GAP + GO,
    "far-to-the-right": f'<div style="margin-left: 4000px">{GO}</div>',
    "in-nested-panes": GAP + '<div style="height: 200px; overflow: auto">' * 2 + GAP + GO,
    "with-smooth-scrolling": "<style>html { scroll-behavior: smooth }</style>" + GAP + GO,
    "under-a-fixed-header": '<div style="position: fixed; top: 0; width: 100%; height: 60%"></div>'
    + (GAP + GO + GAP),
    "covered-in-the-middle": '<button id="go" style="width: 300px">Go</button>'
    '<div style="position: absolute; top: 0; left: 100px; width: 120px; height: 60px"></div>',
    "under-a-veil-that-lets-clicks-through": GO + VEIL.replace("0", "0; pointer-events: none"),
    "taller-than-the-window": '<button id="go" style="height: 4000px">Go</button>',
    "rotated": '<button id="go" style="margin: 99px; width: 200px; rotate: 45deg">Go</button>',
    "with-another-control-at-its-centre": '<div id="go" role="button" aria-label="Go" '
    'style="width: 200px; text-align: center"><button id="inner">Delete</button></div>',
    "drawn-only-by-its-children": '<a id="go" href="#" style="display: contents"><b>Go</b></a>',
    "in-svg": '<svg><a id="go" href="#"><text x="20" y="40">Go</text></a></svg>',
}


@pytest.mark.needs(Capability.LAYOUT)
@pytest.mark.parametrize("html", REACHABLE.values(), ids=REACHABLE)
def test_a_click_reaches_a_control(show, html):
    page = show(HITS + html)
    page.click(ref(page, "Go"))
    assert hits(page) == ["go"]


OBSTACLES = {
    "covered": (f"document.body.insertAdjacentHTML('beforeend', '{VEIL}')", "covered"),
    "disabled": ("go.disabled = true", "disabled"),
    "aria-disabled": ("go.setAttribute('aria-disabled', 'true')", "disabled"),
    "in-a-disabled-fieldset": ("$('fieldset').disabled = true", "disabled"),
    "hidden": ("go.hidden = true", "hidden"),
    "invisible": ("go.style.visibility = 'hidden'", "hidden"),
    "inert": ("$('fieldset').inert = true", "inert"),
    "deaf-to-the-pointer": ("go.style.pointerEvents = 'none'", "pointer"),
    "off-the-page": ("go.style.cssText = 'position: fixed; left: -999px'", "view|hidden"),
    "behind-a-modal": ("$('dialog').showModal()", "covered|inert"),
}


@pytest.mark.needs(Capability.LAYOUT)
@pytest.mark.parametrize(("change", "cause"), OBSTACLES.values(), ids=OBSTACLES)
def test_a_click_is_refused_and_says_why(show, change, cause):
    page = show(f"{HITS}<fieldset>{GO}</fieldset><dialog>Wait</dialog>")
    go = ref(page, "Go")
    run(page, change)
    with refused(page, NotActionableError, cause):
        page.click(go)
    assert hits(page) == []


def test_a_selector_for_part_of_a_disabled_button_is_refused(show):
    page = show(HITS + "<button disabled><span>Go</span></button>")
    with refused(page, NotActionableError, "disabled"):
        page.click("span")


def test_a_click_waits_for_an_obstacle_to_go(show):
    page = show(HITS + '<button id="go" disabled>Go</button>' + VEIL)
    run(page, "setTimeout(() => veil.remove(), 100); setTimeout(() => (go.disabled = false), 250)")
    page.click("#go")
    assert hits(page) == ["go"]


def test_a_click_reaches_into_shadow_roots(open_page):
    page = open_page("basics/shadow.html")
    page.click(ref(page, "Add to basket"))
    assert hits(page) == ["add"]


@pytest.mark.quick
@pytest.mark.needs(Capability.FRAMES)
def test_a_click_reaches_its_own_frame_among_look_alikes(open_page):
    page = open_page("frames/outer.html")
    for pay in reversed(page.snapshot().find("button", "Pay")):
        page.click(pay)
    until(page, "hits.length >= 3")
    assert sorted(hits(page)) == ["inner", "middle", "outer"]


FRAME_STYLES = {
    "below-the-fold": "margin-top: 3000px",
    "padded": "border: 30px solid; padding: 40px",
    "scaled": "transform: scale(0.5)",
    "rotated": "margin: 150px; transform: rotate(120deg)",
    "zoomed": "zoom: 1.5",
}


@pytest.mark.needs(Capability.FRAMES, Capability.LAYOUT)
@pytest.mark.parametrize("origin", ["url", "other_url"], ids=["same-origin", "cross-site"])
@pytest.mark.parametrize("style", FRAME_STYLES.values(), ids=FRAME_STYLES)
def test_a_click_reaches_one_of_many_buttons_in_a_frame(show, site, origin, style):
    keypad = site.add(HITS + "".join(f'<button id="k{n}">{n}</button>' for n in range(30)))
    page = show(HITS + frame(getattr(site, origin)(keypad), style=style))
    page.click(ref(page, "23"))
    assert until(page, "hits.length && hits") == ["k23"]


@pytest.mark.needs(Capability.FRAMES, Capability.LAYOUT)
def test_a_veil_over_a_frame_is_seen_from_inside_it(show, site):
    page = show(HITS + frame(site.other_url("frames/inner.html")))
    pay = ref(page, "Pay")
    run(page, f"document.body.insertAdjacentHTML('beforeend', {VEIL!r})")
    with refused(page, NotActionableError, "covered"):
        page.click(pay)
    with refused(page, TargetNotFoundError, "modal is in front"):
        page.click('loc=role:button[name="Pay"]')
    assert hits(page) == []


@pytest.mark.quick
@pytest.mark.fresh_tab
@pytest.mark.needs(Capability.LAYOUT)
def test_hovering_opens_a_menu_whose_item_can_be_clicked(show):
    page = show(
        HITS + "<style>#go { display: none } div:hover #go { display: block }</style>"
        f'<div style="margin: 200px"><button>Menu</button>{GO}</div>'
    )
    assert page.snapshot().find(name="Go") == []
    page.hover(ref(page, "Menu"))
    assert hits(page) == []
    page.click(ref(page, "Go"))
    assert hits(page) == ["go"]


@pytest.mark.parametrize("verb", ["click", "hover"])
def test_a_menu_that_opens_after_a_pause_is_in_the_outcome(show, verb):
    page = show("""<button id="go" aria-haspopup="menu" aria-expanded="false"
        style="margin: 300px 0 0 300px">Export</button>
        <div id="menu" role="menu" hidden><p role="menuitem">As text</div><script>
        const unfold = () => { go.ariaExpanded = true; menu.hidden = false; };
        go.onpointermove = () => setTimeout(unfold, 250);</script>""")
    if verb == "click":
        run(page, "go.onclick = go.onpointermove; go.onpointermove = null")
    assert '[menuitem] "As text"' in str(getattr(page, verb)(ref(page, "Export")))


def test_hovering_twice_succeeds_twice(show):
    page = show(HITS + GAP + GO)
    page.hover("#go")
    page.hover("#go")
    assert page.evaluate("go.matches(':hover')")


@pytest.mark.needs(Capability.LAYOUT)
def test_hovering_over_a_covered_control_is_refused(show):
    page = show(GO + VEIL)
    with refused(page, NotActionableError, "covered"):
        page.hover("#go")
