"""How long an action waits for what it set off. The limits are those of the actions page."""

import pytest

from tests.core.memory_backend import control, lines, node, page_of


@pytest.fixture
def click(clock):
    """Click a button that calls `reaction(backend)`, and return the outcome."""

    def click(reaction):
        button = control("button", "Go")
        page, backend = page_of(button)
        backend.on(button, lambda _: reaction(backend))
        return page.click("loc=role:button")

    return click


def test_a_still_page_has_settled_after_50_ms(click, clock):
    assert click(lambda _: None).notes == ()
    assert 0.05 <= clock.now < 0.1


def test_each_change_prolongs_the_wait(click, clock):
    def count_up(backend):
        for step in range(1, 6):
            clock.after(0.04 * step, lambda step=step: backend.add(lines(f"Step {step}")))

    assert "+ Step 5" in str(click(count_up))


def test_a_page_that_never_stops_changing_gets_300_ms(click, clock):
    def tick(backend):
        backend.add(lines("tick"))
        clock.after(0.02, lambda: tick(backend))

    click(tick)
    assert 0.3 <= clock.now < 0.35


def fetching(clock, seconds):
    def begin(backend):
        def end():
            backend.busy = False
            backend.add(lines("Loaded"))

        backend.busy = True
        clock.after(seconds, end)

    return begin


def test_a_request_is_waited_for(click, clock):
    outcome = click(fetching(clock, 0.8))
    assert (str(outcome.changes), outcome.notes) == ("+ Loaded", ())


def test_a_request_gets_one_second_and_then_a_note(click, clock):
    outcome = click(fetching(clock, 60))
    assert 1 <= clock.now < 1.1
    assert "still busy" in outcome.notes[0]
    assert "nothing changed" not in str(outcome)


def veiled(clock, seconds):
    def begin(backend):
        backend.show(lines("Loading"), node("behind", name="1 control"))
        clock.after(seconds, lambda: backend.show(lines("Ready")))

    return begin


def test_a_loading_screen_is_waited_out(click, clock):
    text = str(click(veiled(clock, 1.5)))
    assert "Ready" in text
    assert "Loading" not in text


def test_a_loading_screen_gets_two_seconds_more(click, clock):
    assert "Loading" in str(click(veiled(clock, 60)))
    assert 2 <= clock.now < 2.3


def test_a_new_document_settles_too(click, clock):
    def leave(backend):
        backend.show(identity="two")
        clock.after(0.1, lambda: backend.add(lines("Drawn by its script")))

    assert "Drawn by its script" in str(click(leave))


def test_a_document_that_is_still_being_parsed_is_noted(click):
    outcome = click(lambda backend: backend.show("Half", identity="two", loading=True))
    assert "still loading" in outcome.notes[0]
