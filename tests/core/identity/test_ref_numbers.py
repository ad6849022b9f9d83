"""Numbers start at 1, stay with their element, and are never reused in a browser."""

import pytest

import egosnap
from tests.core.memory_backend import SITE, MemoryBackend, control, node, page_of

SAVE, HELP = control("button", "Save"), control("link", "Help")


def names(page):
    return {ref: each.name for ref, each in page.snapshot().refs.items()}


def test_an_element_keeps_its_number_when_others_come_before_it():
    page, backend = page_of(SAVE, HELP)
    assert names(page) == {"@1": "Save", "@2": "Help"}
    backend.show(control("button", "New"), HELP, SAVE)
    assert list(names(page).items()) == [("@3", "New"), ("@2", "Help"), ("@1", "Save")]


def test_a_look_alike_does_not_inherit_a_number():
    page, backend = page_of(SAVE)
    page.snapshot()
    backend.replace(SAVE, control("button", "Save"))
    with pytest.raises(egosnap.StaleRefError, match="removed"):
        page.click("@1")
    assert names(page) == {"@2": "Save"}
    assert backend.received == []


def test_a_number_outlasts_being_hidden():
    page, backend = page_of(SAVE, HELP)
    page.snapshot()
    backend.hidden.add(SAVE.handle)
    assert names(page) == {"@2": "Help"}
    backend.hidden.clear()
    assert names(page) == {"@1": "Save", "@2": "Help"}


def test_a_ref_behind_a_modal_is_blocked_and_then_works_again(clock):
    page, backend = page_of(SAVE)
    page.snapshot()
    backend.hidden.add(SAVE.handle)
    backend.add(node("dialog", control("button", "Close")), node("behind", name="1 control"))
    with pytest.raises(egosnap.NotActionableError):
        page.click("@1")
    backend.hidden.clear()
    backend.show(SAVE)
    page.click("@1")
    assert backend.reached == [SAVE.handle]


def test_a_new_document_gets_new_numbers_even_for_the_same_handles():
    page, backend = page_of(SAVE)
    page.snapshot()
    backend.show(SAVE, identity="two")
    with pytest.raises(egosnap.StaleRefError, match="navigated"):
        page.click("@1")
    assert names(page) == {"@2": "Save"}
    assert backend.received == []


@pytest.mark.parametrize("ref", ["@2", "@99"])
def test_a_number_that_was_never_given_out_is_unknown(ref):
    page, _ = page_of(SAVE, node("list", node("listitem", HELP, record=True)))
    page.snapshot(search="Save")
    with pytest.raises(egosnap.UnknownRefError):
        page.inspect(ref)


@pytest.fixture
def tabs(clock):
    """A browser, and two tabs that show the same page and have each been read."""
    backend = MemoryBackend()
    backend.site[SITE] = [SAVE]
    browser = backend.launch()
    first, second = browser.open(SITE), browser.open(SITE)
    assert [names(first), names(second)] == [{"@1": "Save"}, {"@2": "Save"}]
    return browser, first, second


def test_a_ref_or_a_node_of_another_tab_is_refused(tabs):
    _, first, second = tabs
    for target in ("@1", first.snapshot().refs["@1"]):
        with pytest.raises(egosnap.UnknownRefError, match="another tab"):
            second.inspect(target)


def test_one_tabs_navigation_leaves_the_refs_of_another(tabs):
    _, first, second = tabs
    first.goto(SITE)
    assert [names(first), names(second)] == [{"@3": "Save"}, {"@2": "Save"}]


def test_a_closed_tabs_refs_die_with_it(tabs):
    browser, first, second = tabs
    second.close()
    assert (browser.pages, browser.page) == ([first], first)
    with pytest.raises(egosnap.StaleRefError, match="closed"):
        first.inspect("@2")
    assert names(browser.open(SITE)) == {"@3": "Save"}


def test_last_ref_can_be_raised_but_not_lowered(tabs):
    browser, _, _ = tabs
    assert browser.last_ref == 2
    browser.last_ref = 40
    browser.last_ref = 1
    assert names(browser.open(SITE)) == {"@41": "Save"}
