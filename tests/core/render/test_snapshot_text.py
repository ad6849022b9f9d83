"""The text of a snapshot is as the snapshots page describes it."""

import pytest

from tests.core.memory_backend import SITE, control, heading, lines, node, page_of, row


def body(*children, **options):
    return str(page_of(*children)[0].snapshot(**options)).split("\n", 2)[2]


def item(*children, **fields):
    return node("listitem", *children, record=True, **fields)


def test_a_whole_page():
    page, _ = page_of(
        node("navigation", control("link", "Orders", states=["current"]), name="Main"),
        heading("Orders", 1),
        control("searchbox", "Search", value="tea", id="q"),
        "\n",
        control("button", hint="refresh"),
        "\nShowing 200 orders. See ",
        control("link", "the archive"),
        " for older ones.\n",
        node(
            "table",
            row("Order", "Customer", "Actions", role="columnheader"),
            row("#1001", "Asha Rao", control("button", "Edit"), states=["bold"]),
            name="Orders",
        ),
        node("canvas", name="Sales", gap="take a screenshot"),
        title="Orders · Shopdesk",
        url=f"{SITE}orders",
    )
    assert str(page.snapshot()).split("\n") == [
        "title: Orders · Shopdesk",
        "url: https://shop.example/orders",
        '[navigation] "Main"',
        '  @1 [link] "Orders" current',
        "# Orders",
        '@2 [input] "Search" value="tea" loc=css:#q',
        '@3 [button] hint="refresh"',
        'Showing 200 orders. See @4 [link] "the archive" for older ones.',
        '[table] "Orders"',
        "  | Order | Customer | Actions",
        '  [bold] | #1001 | Asha Rao | @5 [button] "Edit"',
        '[canvas] "Sales" unread: take a screenshot',
    ]


CONTROLS = {
    '[input] "PIN" value=(hidden)': control("textbox", "PIN", value="x", secret=True),
    '[input] "PIN"': control("textbox", "PIN", value="", secret=True),
    '[clickable] "Open"': control("generic", "Open"),
    '[button] "Close" text="Done"': control("button", "Close", "Done"),
    r'[input] "Note" value="Dear \"A\"\nHello"': control(
        "textbox", "Note", value='Dear "A"\nHello'
    ),
    '[input] "Age" value="7" invalid type=number min=18 error="Too young"': control(
        "spinbutton",
        "Age",
        value="7",
        states=["invalid"],
        details=[("type", "number"), ("min", "18"), ("error", "Too young")],
    ),
}


@pytest.mark.parametrize("line", CONTROLS)
def test_a_control(line):
    assert body(CONTROLS[line]) == f"@1 {line}"


def test_ten_options_are_printed_and_within_gives_the_rest():
    page, _ = page_of(control("combobox", "Day", options=[f"Day {n}" for n in range(1, 32)]))
    assert str(page.snapshot()).endswith('"Day 10"] (+21 more: within=@1)')
    assert '"Day 31"' in str(page.snapshot(within="@1"))


def test_an_address_is_printed_on_request_encoded_and_without_credentials():
    link = control("link", "Tea", url='https://asha:hunter2@tea.example/a b"c')
    assert body(link) == '@1 [link] "Tea"'
    assert body(link, urls=True) == '@1 [link] "Tea" url=https://tea.example/a%20b%22c'


def test_a_short_record_is_one_line():
    assert body(node("list", item(lines("Tea", "₹40")), item("Coffee", level=3))).split("\n") == [
        "- Tea · ₹40",
        "3. Coffee",
    ]


@pytest.mark.parametrize("mark", ["struck", "unseen"])
def test_marked_text(mark):
    assert body(node("text", "₹50", states=[mark])) == f'[{mark}] "₹50"'


def test_a_run_of_images_of_one_name_prints_once():
    assert body(*(node("img", name="Star") for _ in range(4))) == '[img] "Star" ×4'


@pytest.mark.parametrize(
    ("children", "printed"),
    [
        (["See @3 [button]"], r"See \@3 \[button]"),
        pytest.param(
            ["@3 [button]"],
            r"\@3 \[button]",
            marks=pytest.mark.xfail(reason="the escape at the start of a line is escaped again"),
        ),
        (["loc=css:#pay"], r"loc\=css:#pay"),
        (["# Sale"], r"\# Sale"),
        (["url: here"], r"\url: here"),
        ([control("link", "Terms"), " disabled"], r'@1 [link] "Terms" \disabled'),
        (["pay\x1b\u202e\U000e0041 now"], "pay now"),
    ],
    ids=["ref", "ref-first", "locator", "heading", "header", "state", "control-codes"],
)
def test_page_text_is_escaped(children, printed):
    assert body(*children) == printed


def test_a_backends_note_is_in_the_header():
    page, _ = page_of("Hello", notes=["no scripts ran"])
    assert str(page.snapshot()).split("\n")[2:] == ["note: no scripts ran", "Hello"]
