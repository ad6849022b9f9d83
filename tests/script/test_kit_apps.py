"""Apps made with React and MUI, and with Shoelace, read well and can be driven by refs."""

import pytest

from benchmarks.server import serve_folder
from egosnap_conformance.helpers import lines, ref, until
from tests.script.kit_apps import built_apps


@pytest.fixture(scope="module")
def apps_url():
    with serve_folder(built_apps()) as url:
        yield url


@pytest.fixture(params=["chromium", "firefox"])
def open_app(request, apps_url):
    page = request.getfixturevalue(request.param).open("about:blank")

    def open_app(name, ready):
        page.goto(f"{apps_url}{name}.html")
        page.wait(ready)
        return page

    yield open_app
    page.close()


def read(page):
    return [line.replace(" focused", "") for line in lines(page.snapshot(locators=False))]


def test_a_mui_form(open_app):
    page = open_app("mui", 'loc=role:tab[name="Profile"]')
    assert read(page) == [
        "# Settings",
        '@ [button] hint="mail" text="4"',
        '@ [button] "Account"',
        "[tablist]",
        '  @ [tab] "Profile" selected',
        '  @ [tab] "Projects"',
        '[tabpanel] "Profile"',
        '  @ [input] "Email" value="nobody" required invalid error="Enter a whole address"',
        '  @ [input] "Notes"',
        '  @ [combobox] "Plan" value="Free" collapsed',
        '  @ [combobox] "City" collapsed',
        '  @ [button] "Open"',
        '  @ [checkbox] "Send me news"',
        '  @ [switch] "Dark mode"',
        '  [radiogroup] "Billing"',
        '    @ [radio] "Monthly" checked',
        '    @ [radio] "Yearly"',
        '  @ [slider] "Volume" value="30" type=range min=0 max=100',
        '  @ [radio] "1 Star"',
        '  @ [radio] "2 Stars" checked',
        '  @ [radio] "3 Stars"',
        '  [unseen] "Empty"',
        '  @ [button] "Beta"',
        '  ### @ [button] "Advanced" collapsed',
    ]
    snapshot = page.snapshot()
    page.fill(ref(snapshot, "Email"), "asha@shop.example")
    page.select(ref(snapshot, "Plan"), "Team")
    page.select(ref(snapshot, "City"), "Kochi")
    page.check(ref(snapshot, "Send me news"))
    page.check(ref(snapshot, "Dark mode"))
    page.fill(ref(snapshot, "Volume"), "55")
    page.click(ref(snapshot, "Account"))
    assert read(page)[:3] == ["[menu]", '  @ [menuitem] "Export"', '  @ [menuitem] "Sign out"']
    page.click(ref(page, "Export"))
    expected = {"email": "asha@shop.example", "plan": "Team", "city": "Kochi", "chosen": "Export"}
    expected |= {"news": True, "dark": True, "volume": 55}
    assert expected.items() <= page.evaluate("saved").items()


def test_mui_cards_a_dialog_and_a_snackbar(open_app):
    page = open_app("mui", 'loc=role:tab[name="Profile"]')
    page.click(ref(page, "Projects"))
    assert read(page)[-3:] == [
        "- ###### Borealis",
        "  Shared with your team",
        '  @ [button] hint="delete"',
    ]
    page.click(list(page.snapshot().refs)[-1])
    assert read(page) == [
        '[dialog] "Delete Borealis?"',
        '  @ [combobox] "Move to" collapsed',
        '  @ [button] "Cancel"',
        '  @ [button] "Delete"',
        "[behind] 6 controls, blocked until what is in front closes",
    ]
    page.select(ref(page, "Move to"), "Business")
    page.click(ref(page, "Delete"))
    until(page, "!document.querySelector('[role=dialog]')")
    assert read(page)[-3:] == ["[alert]", '  [icon] "success" Deleted', '  @ [button] "Close"']
    assert page.evaluate("[saved.projects, saved.next]") == [["Apollo"], "Business"]


def test_a_shoelace_form_and_dialog(open_app):
    page = open_app("shoelace", "loc=text:Be kind.")
    assert read(page) == [
        "# Sign up",
        '@ [input] "User name *" required',
        "Letters only",
        '@ [input] "Password"',
        '@ [button] "Show password"',
        '@ [input] "About you"',
        '@ [combobox] "Tea" value="Assam" readonly collapsed',
        '@ [checkbox] "I accept the terms"',
        '@ [switch] "Send me news"',
        '[radiogroup] "Cup"',
        '  @ [radio] "Small" checked',
        '  @ [radio] "Large"',
        '@ [button] "Review"',
        '@ [button] "More"',
        '@ [button] hint="x"',
        "[tablist]",
        '  @ [tab] "Terms" selected',
        '  @ [tab] "Privacy"',
        '[tabpanel] "Terms"',
        "  Be kind.",
        '@ [button] "Questions" collapsed',
    ]
    snapshot = page.snapshot()
    page.fill(ref(snapshot, "User name *"), "asha")
    page.fill(ref(snapshot, "Password"), "s3cret")
    page.click(ref(snapshot, "Show password"))
    assert '@ [input] "Password" value=(hidden)' in read(page)
    page.select(ref(snapshot, "Tea"), "Nilgiri")
    page.check(ref(snapshot, "I accept the terms"))
    page.check(ref(snapshot, "Large"))
    page.click(ref(snapshot, "Review"))
    assert read(page)[:-1] == [
        '[dialog] "Create the account?"',
        '  @ [button] "Close"',
        "  You can close it at any time.",
        '  @ [button] "Create"',
    ]
    page.click(ref(page, "Create"))
    page.wait("loc=text:Your account is ready.")
    expected = {"user": "asha", "secret": "s3cret", "tea": "nilgiri", "terms": "on"}
    assert page.evaluate("saved") == expected | {"about": "", "size": "large"}
