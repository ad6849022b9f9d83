"""Past a limit on size, depth or frames, a snapshot still comes, and says what it left out."""

import pytest

from egosnap import Capability
from egosnap_conformance.helpers import lines

TOO_LARGE = "[group] unread: the page is too large, so the rest is left out: snapshot within a part"


def test_markup_nested_5000_deep(show):
    page = show(f"{'<div>' * 5000}<button>Deep</button>{'</div>' * 5000}<button>After</button>")
    assert [node.name for node in page.snapshot().find("button")] == ["Deep", "After"]


@pytest.mark.needs(Capability.SCRIPTS, Capability.LAYOUT)
def test_a_tree_that_a_script_made_deeper_than_markup_can(show):
    page = show("""<main></main><button>After</button><script>
        let el = document.querySelector("main");
        for (let n = 0; n < 1000; n++) el = el.appendChild(document.createElement("span"));
        el.innerHTML = "<button>Deep</button>"</script>""")
    assert lines(page.snapshot()) == ["[group] unread: nested too deeply", '@ [button] "After"']


def test_controls_inside_controls(show):
    page = show('<div role="button" aria-label="Layer">' * 400 + "Core")
    assert lines(page.snapshot())[-1].lstrip() == "[group] unread: nested too deeply"


@pytest.mark.heavy
def test_a_text_of_10_megabytes(show):
    page = show(f'<p style="contain: strict; height: 2em">{"teapot " * 1_500_000}</p><p>After')
    text = str(page.snapshot())
    assert 1_000_000 < len(text) < 4_200_000
    # WebKit's parser splits a long text into many nodes.
    assert text.endswith(("teapot t… (9500000 more characters left out)\nAfter", TOO_LARGE))


def test_a_name_of_a_megabyte(show):
    page = show(f'<button aria-label="{"x" * 1_000_000}">Go</button>')
    (button,) = page.snapshot().find("button")
    assert button.name == "x" * 100_000 + "… (900000 more characters left out)"


def test_one_long_label_that_thousands_of_controls_share(show):
    buttons = '<button aria-labelledby="long">Go</button>' * 2000
    page = show(f'<p id="long" hidden>{"x" * 90_000}</p>{buttons}<footer>End</footer>')
    snapshot = page.snapshot()
    assert lines(snapshot)[-1] == TOO_LARGE
    assert 4_000_000 < len(str(snapshot)) < 4_200_000
    assert "End" in str(page.snapshot(within="loc=css:footer"))


@pytest.mark.heavy
def test_a_quarter_of_a_million_elements(show):
    page = show(f"<p>Before</p>{'<wbr hidden>' * 251_000}<p>After")
    assert lines(page.snapshot()) == ["Before", TOO_LARGE]


@pytest.mark.needs(Capability.FRAMES)
@pytest.mark.heavy
def test_200_frames(show, browser):
    page = show("".join(f'<iframe srcdoc="<button>B{n}</button>"></iframe>' for n in range(200)))
    snapshot = page.snapshot()
    names = [node.name for node in snapshot.find("button")]
    # A backend that reads one frame at a time may run out of time.
    assert len(names) >= (200 if Capability.PARALLEL in browser.capabilities else 10)
    assert names == [f"B{n}" for n in range(len(names))]
    assert str(snapshot).count("unread: no time was left") == 200 - len(names)


@pytest.mark.needs(Capability.FRAMES)
def test_frames_nested_too_deeply(show, site):
    url = site.add("Innermost")
    for level in range(9, 0, -1):
        url = site.add(f'Level {level}<iframe src="{url}" style="width: 99%"></iframe>')
    text = str(show(f'<iframe src="{url}" width="900"></iframe>').snapshot())
    assert "Level 8" in text
    assert text.endswith("unread: frames nested too deeply")
