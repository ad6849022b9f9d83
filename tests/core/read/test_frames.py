"""Frames are read in place, and one that cannot be read leaves a mark."""

import pytest

import egosnap
from egosnap.backend import ONLY_TAB
from tests.core.memory_backend import control, lines, node, page_of


def frame(name):
    return node("frame", name=name, frame=name)


def body(page):
    return str(page.snapshot()).split("\n")[2:]


@pytest.mark.parametrize("parallel", [False, True], ids=["in-turn", "at-once"])
def test_frames_are_read_in_place_and_numbered_in_reading_order(parallel):
    page, backend = page_of(frame("Pay"), frame("Help"), control("button", "Leave"))
    backend.capabilities |= {egosnap.Capability.PARALLEL} if parallel else set()
    backend.show(frame("Card"), lines("Secure"), frame="Pay")
    backend.show(control("button", "Scan"), frame="Card")
    backend.show(control("button", "Ask"), frame="Help")
    assert body(page) == [
        '[frame] "Pay"',
        '  [frame] "Card"',
        '    @1 [button] "Scan"',
        "  Secure",
        '[frame] "Help"',
        '  @2 [button] "Ask"',
        '@3 [button] "Leave"',
    ]


def test_the_same_handle_in_two_documents_is_two_elements():
    inner = control("button", "Inner", handle=7)
    page, backend = page_of(control("button", "Outer", handle=7), frame("Pay"))
    backend.show(inner, frame="Pay")
    assert list(page.snapshot().refs) == ["@1", "@2"]
    assert [page.inspect(ref).name for ref in ("@1", "@2")] == ["Outer", "Inner"]


def test_a_frames_navigation_ends_its_own_refs_only():
    ask = control("button", "Ask")
    page, backend = page_of(control("button", "Leave"), frame("Help"))
    backend.show(ask, frame="Help")
    page.snapshot()
    backend.show(ask, frame="Help", identity="two")
    with pytest.raises(egosnap.StaleRefError, match="navigated"):
        page.inspect("@2")
    assert list(page.snapshot().refs) == ["@1", "@3"]


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (egosnap.PageTimeoutError("Stuck."), "no answer in 3 s"),
        (egosnap.DocumentGoneError("Gone."), "it was navigating"),
        (egosnap.PageCrashedError("It crashed."), "It crashed."),
    ],
    ids=["stuck", "navigating", "crashed"],
)
def test_a_frame_that_fails_is_marked_and_the_rest_is_read(error, reason):
    page, backend = page_of(frame("Advert"), control("button", "Leave"))
    backend.documents["Advert"] = error
    marked, rest = body(page)
    assert marked.startswith(f'[frame] "Advert" unread: {reason}')
    assert rest == '@1 [button] "Leave"'


def test_a_dead_browser_is_not_passed_off_as_an_unread_frame():
    page, backend = page_of(frame("Advert"))
    backend.documents["Advert"] = egosnap.BrowserGoneError("Gone.")
    with pytest.raises(egosnap.BrowserGoneError):
        page.snapshot()


def test_frames_are_read_eight_deep():
    page, backend = page_of(frame("1"))
    for depth in range(1, 12):
        backend.show(lines(f"Depth {depth}"), frame(str(depth + 1)), frame=str(depth))
    *_, deepest, marked = (line.strip() for line in body(page))
    assert (deepest, marked) == ("Depth 8", '[frame] "9" unread: frames nested too deeply')


def test_256_frames_are_read():
    names = [f"Advert {n}" for n in range(258)]
    page, backend = page_of(*map(frame, names))
    for name in names:
        backend.show("Buy", frame=name)
    text = str(page.snapshot())
    assert (text.count("Buy"), text.count("unread: too many frames")) == (256, 2)


def test_slow_frames_share_the_pages_30_seconds(clock):
    class Stuck:
        @egosnap.hookimpl
        def egosnap_capture(self, request):
            if request.frame != ONLY_TAB:
                clock.sleep(request.timeout)
                raise egosnap.PageTimeoutError("Stuck.")

    page, _ = page_of(*(frame(f"Advert {n}") for n in range(20)), plugins=[Stuck()])
    assert body(page)[-1].endswith("unread: no time was left")
    assert 30 <= clock.now <= 33


def test_a_page_that_navigates_while_it_is_read_is_read_again(clock):
    page, backend = page_of()
    backend.documents[ONLY_TAB] = egosnap.DocumentGoneError("Gone.")
    clock.after(0.05, lambda: backend.show("Arrived", identity="two"))
    assert body(page) == ["Arrived"]


def test_a_page_that_never_stops_navigating_is_an_error(clock):
    page, backend = page_of()
    backend.documents[ONLY_TAB] = egosnap.DocumentGoneError("Gone.")
    with pytest.raises(egosnap.DocumentGoneError):
        page.snapshot()
