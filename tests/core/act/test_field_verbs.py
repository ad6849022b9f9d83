"""`fill`, `type`, `select` and `check` read the result back, and raise if it was not kept."""

import pytest

import egosnap
from egosnap.backend import Insert, Keys, Obstacle
from tests.core.memory_backend import control, node, page_of

NAME = control("textbox", "Name", value="Asha", id="name")
PIN = control("textbox", "PIN", value="", secret=True, id="pin")
SIZE = control("combobox", "Size", value="Small", options=["Small", "Large"], id="size")
GIFT = control("checkbox", "Gift", id="gift")


@pytest.fixture
def form():
    return page_of(NAME, PIN, SIZE, GIFT)


def gestures(backend):
    return [type(gesture) for _, gesture in backend.received]


def test_fill_replaces_the_text_in_one_event(form):
    page, backend = form
    outcome = page.fill("#name", "Ravi")
    assert backend.received == [(NAME.handle, Insert("Ravi"))]
    assert 'value="Ravi"' in str(outcome.changes)


def test_fill_types_key_by_key_only_if_the_page_did_not_take_the_text(form):
    page, backend = form
    backend.on(NAME, lambda sent: isinstance(sent, Keys) and backend.edit(NAME, value="Ravi"))
    assert page.fill("#name", "Ravi").summary.startswith("filled")
    assert gestures(backend) == [Insert, Keys]
    keys = backend.received[1][1]
    assert (keys.replace, keys.chords[-4:]) == (True, [("R",), ("a",), ("v",), ("i",)])


def test_fill_never_types_a_line_break_which_could_submit_the_form(form):
    page, backend = form
    backend.on(NAME, lambda _: None)
    with pytest.raises(egosnap.NotAcceptedError):
        page.fill("#name", "Ravi\nRao")
    assert gestures(backend) == [Insert]


@pytest.mark.parametrize("verb", ["fill", "type"])
def test_a_text_that_was_not_kept_is_an_error_that_shows_what_was(form, verb):
    page, backend = form
    backend.on(NAME, lambda _: backend.edit(NAME, value="100"))
    with pytest.raises(egosnap.NotAcceptedError, match='holds "100"'):
        getattr(page, verb)("#name", "250")


def test_punctuation_that_the_page_adds_is_told_and_is_no_error(form):
    page, backend = form
    backend.on(NAME, lambda _: backend.edit(NAME, value="555-0100"))
    assert 'reformatted it as "555-0100"' in page.fill("#name", "5550100").summary
    assert gestures(backend) == [Insert]


def test_a_text_that_the_field_cannot_take_is_refused_untouched(form, clock):
    page, backend = form
    backend.obstruct(NAME, Obstacle("rejected", "takes at most 3 characters"))
    with pytest.raises(egosnap.NotAcceptedError, match="at most 3 characters"):
        page.fill("#name", "Ravi")
    assert (backend.received, clock.now) == ([], 0)


def test_a_secret_is_in_neither_an_outcome_nor_an_error(form):
    page, backend = form
    said = str(page.fill("#pin", "hunter2").to_dict()) + page.press("z", "#pin").summary
    backend.on(PIN, lambda _: None)
    with pytest.raises(egosnap.NotAcceptedError) as caught:
        page.fill("#pin", "hunter3")
    assert "value=(hidden)" in said
    assert "hunter" not in said + str(caught.value)
    assert "z" not in said


@pytest.mark.parametrize(
    ("field", "call"),
    [
        (NAME, lambda page: page.fill("#name", "Ravi")),
        (SIZE, lambda page: page.select("#size", "Large")),
        (GIFT, lambda page: page.check("#gift")),
    ],
    ids=["fill", "select", "check"],
)
@pytest.mark.parametrize("cause", ["gone", "dialog"])
def test_a_field_that_cannot_be_read_back_is_said_not_to_be(form, field, call, cause):
    page, backend = form

    def react(_):
        if cause == "gone":
            backend.replace(field, None)
        else:
            backend.open_dialog = egosnap.Dialog(kind="alert", message="Changed")

    backend.on(field, react)
    assert "could not be read back" in call(page).summary
    assert backend.reached == [field.handle]


def test_type_adds_a_key_for_each_character(form):
    page, backend = form
    page.type("#name", " R\n")
    assert backend.received == [(NAME.handle, Keys([(" ",), ("R",), ("Enter",)]))]


def test_a_field_that_enter_empties_is_no_error(form):
    page, backend = form
    backend.on(NAME, lambda _: backend.edit(NAME, value=""))
    assert page.type("#name", "Hello\n").summary.startswith("typed")


def test_select_chooses_by_visible_words(form):
    page, backend = form
    assert page.select("#size", "Large").summary.startswith('selected "Large"')
    assert backend.now(SIZE).value == "Large"


def test_a_failed_select_lists_the_options(form):
    with pytest.raises(egosnap.NotAcceptedError, match=r'no option "Huge".*"Small", "Large"'):
        form[0].select("#size", "Huge")


def test_a_choice_that_the_page_undoes_is_an_error(form):
    page, backend = form
    backend.on(SIZE, lambda _: None)
    with pytest.raises(egosnap.NotAcceptedError, match='shows "Small"'):
        page.select("#size", "Large")


@pytest.fixture
def drawn():
    """A page with a combobox that it draws itself, its backend, the box and the option "Red"."""
    box = control("combobox", "Colour", value="Dark red", states=["collapsed"], id="colour")
    red = control("option", "Red")
    options = node("listbox", control("option", "Dark red"), red)
    page, backend = page_of(box)

    def open_list(_):
        backend.edit(box, states=["expanded"])
        backend.add(options)

    def choose(_):
        backend.edit(box, states=["collapsed"], value="Red")
        backend.replace(options, None)

    backend.on(box, open_list)
    backend.on(red, choose)
    return page, backend, box, red


def test_select_opens_a_drawn_combobox_and_clicks_the_option(drawn):
    page, backend, box, red = drawn
    assert 'value="Red"' in str(page.select("#colour", "Red").changes)
    assert backend.reached == [box.handle, red.handle]


def test_an_old_choice_that_contains_the_words_does_not_pass_for_the_new_one(drawn):
    page, backend, _, red = drawn
    backend.on(red, lambda _: None)
    with pytest.raises(egosnap.UnknownResultError, match="does not show it as chosen"):
        page.select("#colour", "Red")


def test_a_drawn_combobox_without_the_option_lists_those_it_has(drawn):
    with pytest.raises(egosnap.NotAcceptedError, match='"Dark red", "Red"'):
        drawn[0].select("#colour", "Blue")


def test_check_and_uncheck_click_only_if_the_state_must_change(form):
    page, backend = form
    seen = []
    for verb in (page.uncheck, page.check, page.check, page.uncheck):
        verb("#gift")
        seen.append((len(backend.received), "checked" in backend.now(GIFT).states))
    assert seen == [(0, False), (1, True), (1, True), (2, False)]


def test_a_box_that_is_ticked_late_is_clicked_once(form, clock):
    page, backend = form
    backend.on(GIFT, lambda _: clock.after(0.5, lambda: backend.edit(GIFT, states=["checked"])))
    assert page.check("#gift").summary.startswith("checked")
    assert backend.reached == [GIFT.handle]


def test_a_box_that_stays_clear_is_an_error_after_one_click(form):
    page, backend = form
    backend.on(GIFT, lambda _: None)
    with pytest.raises(egosnap.NotAcceptedError, match="is not checked"):
        page.check("#gift")
    assert backend.reached == [GIFT.handle]


def test_a_mixed_box_that_a_click_ticks_takes_two_to_clear(form):
    page, backend = form
    backend.edit(GIFT, states=["mixed"])
    page.uncheck("#gift")
    assert (len(backend.received), list(backend.now(GIFT).states)) == (2, [])


@pytest.mark.parametrize("role", ["radio", "button"])
def test_what_cannot_be_unchecked_is_not_clicked(role):
    page, backend = page_of(control(role, "Card", states=["checked"], id="card"))
    with pytest.raises(egosnap.NotActionableError, match="Cannot uncheck"):
        page.uncheck("#card")
    assert backend.received == []
