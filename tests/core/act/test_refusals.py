"""An action waits for its target, sends its input once, or raises and says why."""

import pytest

import egosnap
from egosnap.backend import ONLY_TAB, Click, Element, Hover, Keys, Obstacle, Receipt
from tests.core.memory_backend import control, lines, node, page_of

SAVE = control("button", "Save", id="save")


@pytest.fixture
def shop():
    page, backend = page_of(SAVE)
    page.snapshot()
    return page, backend


def test_a_selector_waits_for_its_element(clock):
    page, backend = page_of()
    clock.after(4, lambda: backend.add(SAVE))
    page.click("#save")
    assert backend.received == [(SAVE.handle, Click())]


def test_a_selector_that_never_matches_fails_after_the_pages_timeout(clock):
    page, _ = page_of()
    page.timeout = 2
    with pytest.raises(egosnap.TargetNotFoundError, match="#save"):
        page.click("#save")
    assert 2 <= clock.now < 2.2


@pytest.mark.parametrize("kind", ["hidden", "moving", "disabled", "covered"])
def test_an_obstacle_that_lifts_in_time_is_waited_out(shop, clock, kind):
    page, backend = shop
    backend.obstruct(SAVE, Obstacle(kind))
    clock.after(4, lambda: backend.obstruct(SAVE, None))
    page.click("@1")
    assert backend.reached == [SAVE.handle]
    assert clock.now >= 4


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("hidden", "hidden"),
        ("inert", "inert"),
        ("untouchable", "ignores the pointer"),
        ("out-of-view", "into view"),
        ("moving", "moving"),
        ("covered", "covered"),
        ("disabled", "disabled"),
        ("readonly", "read-only"),
        ("unfocusable", "keyboard"),
    ],
)
def test_an_obstacle_that_stays_is_named(shop, clock, kind, words):
    page, backend = shop
    page.timeout = 0.5
    backend.obstruct(SAVE, Obstacle(kind))
    with pytest.raises(egosnap.NotActionableError, match=rf'@1 \[button\] "Save": .*{words}'):
        page.click("@1")
    assert backend.received == []
    assert 0.5 <= clock.now < 0.7


def test_an_unsuited_target_is_refused_without_waiting(shop, clock):
    with pytest.raises(egosnap.NotActionableError, match="is not a text field"):
        shop[0].fill("@1", "tea")
    assert clock.now == 0


@pytest.mark.parametrize("role", ["dialog", "generic"])
def test_a_cover_is_named_with_a_ref_that_removes_it(shop, role):
    page, backend = shop
    accept = control("button", "Accept")
    banner = node(role, lines("Cookies"), accept, name="Cookies" * (role == "dialog"))
    backend.add(banner)
    by = Element(frame=ONLY_TAB, document="one", handle=banner.handle)
    backend.obstruct(SAVE, Obstacle("covered", "<div>", by=by))
    with pytest.raises(egosnap.NotActionableError, match=r'Cookies.*@2 \[button\] "Accept"'):
        page.click("@1")
    page.click("@2")
    assert backend.reached == [accept.handle]


def test_a_disabled_control_can_be_hovered_but_not_clicked(shop):
    page, backend = shop
    backend.edit(SAVE, states=["disabled"])
    page.hover("@1")
    with pytest.raises(egosnap.NotActionableError, match="disabled"):
        page.click("@1")
    assert backend.received == [(SAVE.handle, Hover())]


def test_a_ref_whose_element_is_swapped_as_the_input_arrives_is_stale(shop):
    page, backend = shop
    backend.on_arrival(lambda: backend.replace(SAVE, control("button", "Save", id="save")))
    with pytest.raises(egosnap.StaleRefError, match="removed"):
        page.click("@1")
    assert backend.received == []


def test_a_selector_whose_element_is_swapped_as_the_input_arrives_searches_again(shop):
    page, backend = shop
    twin = control("button", "Save", id="save")
    backend.on_arrival(lambda: backend.replace(SAVE, twin))
    page.click("#save")
    assert backend.reached == [twin.handle]


def test_the_gate_stops_input_to_an_element_that_no_longer_matches_its_selector(shop):
    page, backend = shop
    backend.on_arrival(lambda: backend.edit(SAVE, anchors=()))
    with pytest.raises(egosnap.TargetNotFoundError):
        page.click("#save")
    assert backend.received == []


@pytest.mark.parametrize("status", ["lost", "interrupted"])
def test_input_with_no_full_receipt_is_not_sent_again(shop, status):
    page, backend = shop
    backend.on(SAVE, lambda _: Receipt(status))
    with pytest.raises(egosnap.UnknownResultError):
        page.click("#save")
    assert backend.reached == [SAVE.handle]


FAULTS = [egosnap.BrowserGoneError, egosnap.PageCrashedError, egosnap.PageTimeoutError]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_after_input_was_sent_is_an_unknown_result(shop, fault):
    page, backend = shop

    def fail(_):
        raise fault("It broke.")

    backend.on(SAVE, fail)
    with pytest.raises(egosnap.UnknownResultError) as caught:
        page.click("@1")
    assert isinstance(caught.value.__cause__, fault)
    assert backend.reached == [SAVE.handle]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_before_any_input_is_raised_as_it_is(shop, fault):
    page, backend = shop
    backend.documents[ONLY_TAB] = fault("It broke.")
    with pytest.raises(fault):
        page.click("@1")


def test_a_clicks_arguments_reach_the_backend(shop):
    page, backend = shop
    page.click("@1", button="right", count=2, modifiers=["Shift", "ctrl"])
    click = Click(button="right", count=2, modifiers=("Shift", "Control"))
    assert backend.received == [(SAVE.handle, click)]


def test_a_key_with_no_target_goes_where_the_focus_is():
    field = control("textbox", "Search", value="")
    page, backend = page_of(SAVE, field, focus=field.handle)
    page.press("Control+a")
    assert backend.received == [(field.handle, Keys([("Control", "a")], focus=False))]


@pytest.mark.parametrize(
    "call",
    [
        lambda page: page.click("@1", button="fourth"),
        lambda page: page.click("@1", modifiers=["Enter"]),
        lambda page: page.press("hello"),
        lambda page: page.press("a+b"),
        lambda page: page.fill("@1", 7),
        lambda page: page.type("@1", ""),
        lambda page: page.scroll(direction="sideways"),
    ],
    ids=["button", "modifier", "word", "chord", "number", "no-text", "direction"],
)
def test_a_senseless_argument_sends_nothing(shop, call):
    with pytest.raises(egosnap.UsageError):
        call(shop[0])
    assert shop[1].received == []


@pytest.mark.parametrize(
    "call",
    [
        lambda page: page.back(),
        lambda page: page.evaluate("1"),
        lambda page: page.click((5, 5)),
        lambda page: page.wait(download=True),
    ],
    ids=["History", "Evaluation", "Geometry", "Downloads"],
)
def test_a_protocol_that_the_backend_lacks_is_unsupported(shop, call):
    with pytest.raises(egosnap.UnsupportedError, match="memory backend cannot"):
        call(shop[0])
