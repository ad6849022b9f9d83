"""While a modal really blocks the page, the snapshot is what lies in front."""

import pytest

from egosnap import Capability, NotActionableError
from egosnap_conformance.helpers import frame, lines, ref, refused, run

pytestmark = pytest.mark.needs(Capability.LAYOUT)

PAGE = "<h1>Orders</h1><button>Export</button>"
VEIL = '<div id=veil style="position: fixed; inset: 0; z-index: 5; background: #0008"></div>'
BOX = "position: fixed; top: 200px; left: 200px; width: 300px; height: 200px; z-index: 6"
DIALOG = f'<div role=dialog aria-label=Confirm style="{BOX}"><button>Yes</button></div>'
CONFIRM = ['[dialog] "Confirm"', '  @ [button] "Yes"']
BEHIND = "[behind] 1 control, blocked until what is in front closes"


@pytest.mark.parametrize(
    "html",
    [
        pytest.param(PAGE + VEIL + DIALOG, id="beside-its-veil", marks=pytest.mark.quick),
        pytest.param(PAGE + VEIL.replace("</div>", f"{DIALOG}</div>"), id="in-its-veil"),
        pytest.param(
            f'<div style="position: relative">{PAGE}{DIALOG}</div>{VEIL}', id="in-the-page"
        ),
        pytest.param(f"<div inert>{PAGE}</div>{DIALOG}", id="by-inert"),
        pytest.param(
            f"""{PAGE}<dialog aria-label=Confirm><button>Yes</button></dialog><script>
            document.querySelector("dialog").showModal(); document.activeElement.blur()</script>""",
            id="native",
        ),
        pytest.param(
            f"<x-app><template shadowrootmode=open>{PAGE}{VEIL}{DIALOG}</template></x-app>",
            id="all-in-a-shadow-root",
        ),
    ],
)
def test_a_modal_stands_for_the_page(show, html):
    assert lines(show(html).snapshot()) == [*CONFIRM, BEHIND]


@pytest.mark.parametrize(
    "html",
    [
        pytest.param(PAGE + DIALOG.replace("role=", "aria-modal=true role="), id="aria-modal"),
        pytest.param(PAGE + VEIL.replace("inset", "pointer-events: none; inset"), id="tint"),
        pytest.param(f'<div style="position: fixed; inset: 0">{PAGE}</div>', id="shell"),
        pytest.param(
            f"""<div style="position: fixed; inset: 0; z-index: -1"></div>
            <p style="pointer-events: none">Untouchable</p>
            <div style="position: relative">{PAGE}</div>""",
            id="wallpaper",
        ),
    ],
)
def test_what_blocks_nothing_hides_nothing(show, html):
    snapshot = show(html).snapshot()
    assert ref(snapshot, "Export")
    assert "[behind]" not in str(snapshot)


def test_options_and_toasts_on_top_of_a_modal_are_kept(show):
    page = show(f"""{PAGE}{VEIL}{DIALOG}
        <div style="position: absolute; top: 250px; left: 220px; z-index: 7; height: 0">
          <div role=listbox><div role=option>Today</div></div></div>
        <div style="position: fixed; inset: 0; z-index: 8; pointer-events: none">
          <button style="pointer-events: auto">Undo</button></div>""")
    assert lines(page.snapshot()) == [
        *CONFIRM,
        "[listbox]",
        '  @ [option] "Today"',
        '@ [button] "Undo"',
        BEHIND,
    ]


def test_a_live_region_behind_a_modal_is_read_but_cannot_be_worked(show):
    page = show(f"""<div role=alert>Payment failed <button>Retry</button></div>
        <div aria-live=polite>3 results</div>{VEIL}{DIALOG}""")
    assert lines(page.snapshot()) == [
        "[alert] Payment failed Retry",
        "[status] 3 results",
        *CONFIRM,
        BEHIND,
    ]


def test_a_second_modal_blocks_the_first(show):
    second = (VEIL + DIALOG).replace("z-index: ", "z-index: 1").replace("Yes", "Really")
    assert [node.name for node in show(PAGE + VEIL + DIALOG + second).snapshot().refs.values()] == [
        "Really"
    ]


def test_a_dialogs_header_is_no_banner_and_its_title_is_said_once(show):
    page = show("""<div role=dialog aria-labelledby=title>
        <header><h2 id=title>Confirm</h2></header><footer><button>Yes</button></footer></div>""")
    assert lines(page.snapshot()) == CONFIRM


@pytest.mark.needs(Capability.FRAMES)
def test_a_frames_modal_hides_only_that_frame(show, site):
    inner = frame(site.add(PAGE + VEIL + DIALOG), style="width: 600px; height: 500px")
    assert lines(show(f"<button>Outside</button>{inner}").snapshot()) == [
        '@ [button] "Outside"',
        '[frame] "Inner"',
        *(f"  {line}" for line in [*CONFIRM, BEHIND]),
    ]


@pytest.mark.needs(Capability.INPUT)
def test_a_ref_behind_a_modal_is_blocked_and_works_again_afterwards(show):
    page = show(f"{PAGE}<div id=modal hidden>{VEIL}{DIALOG}</div>")
    export = ref(page, "Export")
    run(page, "modal.hidden = false")
    assert export not in page.snapshot().refs
    with refused(page, NotActionableError):
        page.click(export)
    run(page, "modal.hidden = true")
    assert ref(page, "Export") == export
