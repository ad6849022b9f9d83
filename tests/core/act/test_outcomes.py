"""What an action says followed it."""

import json

import pytest

import egosnap
from egosnap import Dialog
from tests.core.memory_backend import SITE, control, lines, node, page_of, row


def clicked(reaction, *others):
    """Return the outcome of a click on a button that calls `reaction(backend)`."""
    save = control("button", "Save")
    page, backend = page_of(save, *others)
    backend.on(save, lambda _: reaction(backend))
    page.snapshot()
    return page.click("@1")


def changes(outcome):
    return [str(change) for change in outcome.changes]


def test_a_click_that_does_nothing_says_so():
    outcome = clicked(lambda _: None)
    assert str(outcome) == 'clicked @1 [button] "Save"\nnothing changed'
    assert not outcome.changes
    assert (outcome.url, outcome.title, outcome.navigated) == (SITE, "Shop", False)


def test_what_came_and_went_is_told_in_reading_order():
    draft = node("generic", lines("Draft"))

    def save(backend):
        backend.replace(draft, None)
        backend.add(node("status", "Order saved."))

    assert changes(clicked(save, draft)) == ["- Draft", "+ [status] Order saved."]


def test_a_ref_from_an_outcome_works_without_a_snapshot():
    save, undo = control("button", "Save"), control("button", "Undo")
    page, backend = page_of(save)
    backend.on(save, lambda _: backend.add(lines(""), undo))
    page.snapshot()
    assert changes(page.click("@1")) == ['+ @2 [button] "Undo"']
    page.click("@2")
    assert backend.reached == [save.handle, undo.handle]


def test_controls_that_were_drawn_anew_are_noted_though_their_lines_are_the_same():
    def table():
        return node("table", *(row(f"#{n}", control("button", "Edit")) for n in (1001, 1002)))

    first = table()
    outcome = clicked(lambda backend: backend.replace(first, table()), first)
    assert not outcome.changes
    [note] = outcome.notes
    assert note.startswith("2 controls were drawn anew")


def test_changes_past_about_2000_characters_are_counted():
    added = lines(*(f"Parcel {n} has left the warehouse" for n in range(500)))
    outcome = clicked(lambda backend: backend.add(added))
    assert 1500 < len(str(outcome.changes)) < 2500
    assert dict(outcome.changes.more) == {"added": 500 - len(outcome.changes)}


def test_what_a_modal_hides_or_uncovers_is_no_change():
    delete, cancel = control("button", "Delete"), control("button", "Cancel")
    beneath = (lines("Order 1001"), delete)
    modal = (node("dialog", cancel, name="Sure?"), node("behind", name="1 control"))
    page, backend = page_of(*beneath)
    backend.on(delete, lambda _: backend.show(*modal))
    backend.on(cancel, lambda _: backend.show(*beneath))
    opened = page.click('loc=role:button[name="Delete"]')
    closed = page.click('loc=role:button[name="Cancel"]')
    assert {change.kind for change in opened.changes} == {"added"}
    assert '+ [dialog] "Sure?"' in changes(opened)
    assert changes(closed) == ['- [dialog] "Sure?"']


def test_a_toast_is_a_notice_only_if_it_has_gone_again():
    def save(backend):
        backend.announce("Saving")
        backend.announce("Order saved")
        backend.add(node("status", "Order saved"))

    outcome = clicked(save)
    assert outcome.notices == ("Saving",)
    assert 'notice: "Saving"' in str(outcome)


@pytest.mark.parametrize("identity", ["one", "two"], ids=["same-document", "new-document"])
def test_a_new_address_is_a_navigation_and_is_told_without_credentials(identity):
    url = "https://asha:hunter2@shop.example/done"
    outcome = clicked(lambda backend: backend.show(url=url, title="Done", identity=identity))
    assert (outcome.navigated, outcome.url, outcome.title) == (True, f"{SITE}done", "Done")
    assert "hunter2" not in json.dumps(outcome.to_dict())


def test_a_new_document_at_the_same_address_is_a_navigation():
    assert clicked(lambda backend: backend.show("Again", identity="two")).navigated


def test_goto_tells_the_new_page():
    page, backend = page_of("Home")
    backend.site[f"{SITE}cart"] = [control("button", "Pay")]
    outcome = page.goto(f"{SITE}cart")
    assert (outcome.navigated, outcome.url) == (True, f"{SITE}cart")
    assert page.snapshot().find("button", "Pay")


def test_an_address_that_cannot_be_opened_leaves_no_tab():
    _, backend = page_of("Home")
    browser = backend.launch()
    [first] = browser.pages
    with pytest.raises(egosnap.NavigationError):
        browser.open(f"{SITE}nowhere")
    assert browser.pages == [first]


def test_a_tab_that_opens_is_told_once_and_not_switched_to():
    link = control("link", "Help")
    _, backend = page_of(link, control("button", "Stay"))
    browser = backend.launch()
    page = browser.page
    backend.on(link, lambda _: backend.show("Ask us", frame=backend.open_tab(), title="Help"))
    outcome = page.click("loc=role:link")
    [opened] = outcome.new_pages
    assert opened.snapshot().title == "Help"
    assert outcome.to_dict()["new_pages"] == [{"title": "Help", "url": SITE}]
    assert browser.page is page
    assert page.click("loc=role:button").new_pages == ()


def test_a_click_that_closes_its_tab_says_so():
    outcome = clicked(lambda backend: backend.close_tab(backend.tabs()[0]))
    assert outcome.notes == ("the tab has closed",)


@pytest.fixture
def asked():
    """A page, its backend, and the outcome of a click that opened a prompt."""
    rename = control("button", "Rename")
    page, backend = page_of(rename)

    def ask(_):
        backend.open_dialog = Dialog(kind="prompt", message="New name?", default="Tea")

    backend.on(rename, ask)
    backend.on_answer = lambda accept, text: backend.add(lines(f"Got {accept} {text}"))
    return page, backend, page.click("loc=role:button")


def test_a_native_dialog_is_shown_and_blocks_other_actions(asked):
    page, backend, outcome = asked
    assert outcome.dialog == page.snapshot().dialog == backend.open_dialog
    assert 'dialog: prompt "New name?" value="Tea" is open' in str(outcome)
    with pytest.raises(egosnap.DialogOpenError):
        page.click("loc=role:button")
    assert len(backend.received) == 1


def test_accepting_a_dialog_tells_what_followed(asked):
    outcome = asked[0].accept_dialog("Coffee")
    assert changes(outcome) == ["+ Got True Coffee"]
    assert (outcome.dialog, outcome.navigated) == (None, False)


def test_a_dialog_is_answered_once(asked):
    assert changes(asked[0].dismiss_dialog()) == ["+ Got False None"]
    with pytest.raises(egosnap.UsageError, match="No dialog"):
        asked[0].dismiss_dialog()
