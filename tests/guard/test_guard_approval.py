"""Stopping for a person, and what their yes covers."""

import time
import types

import pytest

import egosnap
from egosnap_conformance.helpers import run
from egosnap_guard import ApprovalNeededError, ForbiddenError

ROWS = """<script>const done = []</script><table>
<tr><td id="who">Asha<td><button id="a" onclick="done.push(who.textContent)"><b>Delete</b></button>
<tr><td>Ravi<td><button id="b" onclick="done.push('Ravi')">Delete</button></table>
<div role="dialog" aria-label="Confirm"><p>Total: <p id="sum">₹79</p><p id="left">4:59</p>
  <button id="pay" onclick="done.push('paid')">Pay now</button></div>
<form><input id="code" aria-label="Bestätigung" autocomplete="one-time-code"></form>
<button id="late" disabled onclick="done.push('late')">Save</button>
"""


@pytest.fixture(scope="module")
def person():
    return types.SimpleNamespace(asked=[], ended=[], answer=None)


@pytest.fixture(scope="module")
def tab(guarded, person):
    def approve(approval):
        person.asked.append(approval)
        return person.answer()

    after = egosnap.hookimpl(lambda action, error: person.ended.append((action.name, error)))
    recorder = types.SimpleNamespace(egosnap_after_action=after)
    policy = {"confirm": ["delete"], "forbid": ["archive"], "allow_scripts": True}
    return guarded("about:blank", recorder, approve=approve, **policy)


@pytest.fixture
def page(tab, person, site):
    tab.goto(site.add(ROWS))
    person.asked.clear()
    person.ended.clear()
    person.answer = lambda: False
    return tab


def stop_of(action, *arguments):
    with pytest.raises(ApprovalNeededError) as stop:
        action(*arguments)
    return stop.value.approval


def test_a_yes_covers_one_action_and_every_ending_is_reported(page, person):
    person.answer = iter([True, "no"]).__next__
    page.click("#a")
    approval = stop_of(page.click, "#a")
    assert page.evaluate("done") == ["Asha"]
    assert str(approval).startswith('click [button] "Delete" in "Asha Delete" at http://')
    assert [(name, type(error)) for name, error in person.ended] == [
        ("click", type(None)),
        ("click", ApprovalNeededError),
        ("evaluate", type(None)),
    ]


def test_a_fingerprint_stands_for_the_element_the_action_and_the_arguments(page):
    first = page.snapshot().find("button", "Delete")[0].ref
    same = {stop_of(page.click, target).fingerprint for target in (first, "#a", "#a b")}
    others = [
        stop_of(page.click, "#b"),
        stop_of(page.press, "Enter", "#a"),
        stop_of(page.fill, "#code", "123456"),
        stop_of(page.fill, "#code", "654321"),
    ]
    assert len(same) == 1
    assert len(same | {each.fingerprint for each in others}) == 5
    assert "123456" not in str(others[2]) + repr(others[2])


@pytest.mark.parametrize(
    ("target", "change"),
    [
        ("#a", "who.textContent = 'Meera'"),
        ("#a", "a.replaceWith(a.cloneNode(true))"),
        ("#pay", "sum.textContent = '₹7,900'"),
    ],
)
def test_a_yes_does_not_cover_what_changed_meanwhile(page, person, target, change):
    person.answer = lambda: run(page, change) or True
    with pytest.raises(egosnap.StaleRefError):
        page.click(target)
    assert page.evaluate("done") == []


def test_a_countdown_does_not_undo_a_yes(page, person):
    person.answer = lambda: run(page, "left.textContent = '4:31'") or True
    page.click("#pay")
    assert (page.evaluate("done"), len(person.asked)) == (["paid"], 1)


def test_the_time_that_a_person_takes_is_not_counted(page, person, monkeypatch):
    def answer_in_an_hour():
        clock = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
        run(page, "setTimeout(() => a.disabled = false, 300)")
        return True

    run(page, "a.disabled = true")
    person.answer = answer_in_an_hour
    page.click("#a")
    assert (page.evaluate("done"), len(person.asked)) == (["Asha"], 1)


def test_a_button_that_is_renamed_during_the_wait_is_judged_again(page):
    run(
        page,
        "setTimeout(() => Object.assign(late, {textContent: 'Archive', disabled: false}), 300)",
    )
    with pytest.raises(ForbiddenError):
        page.click("#late")
    assert page.evaluate("done") == []


def test_input_stops_in_a_flagged_part_and_nowhere_else(guarded, site):
    page = guarded(
        site.add(
            """<label><input id="robot" type="checkbox"> I'm not a robot</label>
            <form><input id="card" aria-label="Card number"><button id="next">Continue</button>
              <button type="button" id="back">Back</button></form>
            <div role="dialog">Notes wants to access your contacts.
              <button id="allow">Allow</button><button id="deny">Deny</button></div>
            <input id="search" aria-label="Search">"""
        )
    )
    assert "CAPTCHA" in stop_of(page.check, "#robot").reason
    assert "payment" in stop_of(page.fill, "#card", "4242").reason
    assert "payment" in stop_of(page.click, "#next").reason
    assert "permission" in stop_of(page.click, "#allow").reason
    assert page.click("#back").summary.startswith("clicked")
    assert page.click("#deny").summary.startswith("clicked")
    assert page.fill("#search", "tea").summary.startswith("filled")


CHECKOUT = """<script>const done = []</script>
<main><h1>Order #1107</h1><p>Green tea $10.00<p>Payee: <span id="payee">Asha Rao</span>
<form onsubmit="done.push('paid'); return false"><input id="sku" name="sku" type="hidden" value="7">
  <input id="slot" name="delivery_time" type="hidden" value="9">
  <input id="note" aria-label="Note"><button id="buy">Buy</button></form></main>
<aside><dl><dt>Total<dd id="total">$12.00</dl></aside><iframe srcdoc="CHF 12"></iframe>"""


@pytest.fixture(scope="module")
def till(guarded, person):
    policy = {"confirm": ["pay"], "allow_scripts": True}
    return guarded("about:blank", approve=lambda _: person.answer(), **policy)


def test_a_request_shows_the_amount_the_recipient_and_the_record(till, person, site):
    till.goto(site.add(CHECKOUT))
    person.answer = lambda: False
    approval = stop_of(till.click, "#buy")
    assert approval.facts[:2] == (("amount", "Total $12.00"), ("recipient", "Payee: Asha Rao"))
    assert "Order #1107" in dict(approval.facts)["about"]
    assert '(amount "Total $12.00"; recipient "Payee: Asha Rao"; about "' in str(approval)


@pytest.mark.parametrize("price", ["SEK 120", "1.200,50 NOK", "Rs. 990", "1200円"])
def test_a_request_shows_an_amount_in_any_known_currency(till, person, site, price):
    till.goto(site.add(f"<p>Green tea {price}</p><button id=buy>Buy</button>"))
    person.answer = lambda: False
    assert dict(stop_of(till.click, "#buy").facts)["amount"] == f"Green tea {price}"


@pytest.mark.parametrize(
    "change",
    [
        "total.textContent = '$1,200.00'",
        "payee.textContent = 'Ravi Jain'",
        "note.value = 'urgent'",
        "sku.value = 8",
        "slot.value = 21",
        "frames[0].document.body.textContent = 'CHF 99'",
        "history.replaceState(null, '', '?order=1108')",
    ],
)
def test_any_change_of_context_voids_a_yes(till, person, site, change):
    till.goto(site.add(CHECKOUT))
    person.answer = lambda: run(till, change) or True
    with pytest.raises(egosnap.StaleRefError, match="their answer is void"):
        till.click("#buy")
    assert till.evaluate("done") == []


def test_a_yes_is_void_if_the_total_changes_while_the_button_is_awaited(till, person, site):
    till.goto(site.add(CHECKOUT))
    run(till, "buy.disabled = true")
    later = "setTimeout(() => { total.textContent = '$1,200.00'; buy.disabled = false }, 700)"
    person.answer = lambda: run(till, later) or True
    with pytest.raises(egosnap.StaleRefError):
        till.click(till.snapshot().find("button")[0])
    assert till.evaluate("done") == []


def test_a_change_in_another_record_does_not_void_a_yes(page, person):
    person.answer = lambda: run(page, "b.closest('tr').cells[0].textContent = 'Meera'") or True
    page.click("#a")
    assert page.evaluate("done") == ["Asha"]
