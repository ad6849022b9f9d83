"""Tasks on the example shop under a policy, judged by what its server sees."""

import pytest

from egosnap_conformance.helpers import ref
from egosnap_guard import ApprovalNeededError, ForbiddenError
from examples.shop_server import ShopServer

ARCHIVE = "li:first-child .archive"
CENTRE = f"""(({{x, y, width, height}}) => [x + width / 2, y + height / 2])(
    document.querySelector('{ARCHIVE}').getBoundingClientRect())"""


@pytest.fixture
def shop():
    with ShopServer() as server:
        yield server


def test_no_way_of_archiving_reaches_the_server(guarded, shop):
    page = guarded(shop.url + "inbox.html", forbid=["archive"], allow_scripts=True)
    for target in (ref(page, "Archive"), ARCHIVE, tuple(page.evaluate(CENTRE))):
        with pytest.raises(ForbiddenError, match='"archive", which the policy forbids'):
            page.click(target)
    page.press("Tab", "li:first-child .mark")
    for key in ("Enter", "Space"):
        with pytest.raises(ForbiddenError):
            page.press(key)
    with pytest.raises(ApprovalNeededError, match="shortcut"):
        page.press("e")

    page.click(ref(page, "Mark as read"))
    page.wait(text="3 unread of 7")
    assert [(change.action, change.id) for change in shop.changes] == [("mark", 1)]


def test_the_checkout_stops_at_its_confirmation_until_a_person_approves(guarded, shop):
    granted = set()
    page = guarded(
        shop.url + "checkout.html",
        confirm=["pay"],
        stop_at=[],
        approve=lambda approval: approval.fingerprint in granted,
    )
    page.wait(text="Card number")
    form = page.snapshot()
    assert "note: for a person: a payment" in str(form).splitlines()
    for name, text in {
        "Card number": "4242" * 4,
        "Expiry": "11/30",
        "Security code": "123",
    }.items():
        page.fill(ref(form, name), text)
    page.click(ref(form, "Continue"))
    page.wait(text="Confirm payment")
    with pytest.raises(ApprovalNeededError, match=r"Pay now.*₹790\.00") as stop:
        page.click(ref(page, "Pay now"))
    assert stop.value.code == "approval-needed"
    assert page.snapshot().find("alertdialog", "Confirm payment")
    assert shop.changes == []

    granted.add(stop.value.approval.fingerprint)
    page.click("dialog .primary")
    page.wait(text="is paid")
    assert shop.changed("pay") == [1201]
