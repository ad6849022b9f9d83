"""What a ref is bound to, and what explains a change. The backend only compares witnesses."""

import re

import attrs
import pytest

import egosnap
from egosnap import StaleRefError
from tests.core.memory_backend import SITE, control, heading, lines, node, page_of, row

pytestmark = pytest.mark.usefixtures("clock")


def ref_of(page, element):
    return next(
        r for r, n in page.snapshot().refs.items() if n._place.node.handle == element.handle
    )


class Table:
    """Rows whose elements stay while their texts change. The first row's button is meant."""

    def __init__(self, *records, keys=()):
        self.buttons = [control("button", "Remove") for _ in records]
        self.rows = [
            row(*record.split("|"), button, key=key, position=at)
            for at, (record, button, key) in enumerate(
                zip(records, self.buttons, keys or [""] * len(records), strict=True)
            )
        ]
        self.page, self.backend = page_of(node("table", *self.rows))
        self.ref = ref_of(self.page, self.buttons[0])

    def show(self, *records):
        for each, record in zip(self.rows, records, strict=False):
            for cell, text in zip(each.children, record.split("|"), strict=False):
                self.backend.edit(cell, children=(text,))


class Pane:
    def __init__(self, *texts, **fields):
        self.title, self.button = heading("Details"), control("button", "Remove")
        self.page, self.backend = page_of(self.title, lines(*texts), self.button, **fields)
        self.ref = ref_of(self.page, self.button)

    def show(self, *texts, **fields):
        self.backend.show(self.title, lines(*texts), self.button, **fields)


def is_refused(layout):
    try:
        layout.page.click(layout.ref)
    except StaleRefError:
        assert layout.backend.reached == []
        return True
    assert len(layout.backend.reached) == 1
    return False


PEOPLE = ("Ada|Kettle|20.00", "Bob|Lamp|35.00", "Cy|Rug|8.00")


@pytest.mark.parametrize(
    ("before", "after", "refused"),
    [
        (PEOPLE, ["Ada|Kettle|25.00"], False),
        (PEOPLE, ["Dee|Kettle|20.00"], True),
        (PEOPLE, ["Ada|Sofa|20.00"], True),
        (PEOPLE, ["Ada|Kettle|900.00", "Eve|Pan|1.00"], True),
        (["Ada|20.00", "Ada|35.00"], ["Ada|21.00"], True),
        (["Queued|Ada", "Passed|Bob"], ["Running|Ada"], False),
        (["Ada|Zorp", "Bob|Zorp", "Cy|Blik"], ["Ada|Mirel"], False),
        (["Ada|Zorp", "Bob|Blik"], ["Ada|Blik"], False),
        (["Ada|Zorp|Ulm", "Bob|Zorp|Ulm"], ["Ada|Blik|Graz"], True),
        (["Zorp|job-a", "Blik|job-b"], ["Mirel|job-a"], False),
        (["Zorp|job-a", "Blik|job-b"], ["Zorp|job-c"], True),
        (["T-1|7919", "T-2|3743"], ["T-1|55"], False),
        (["Ada|7919", "Bob|3743"], ["Ada|7920"], True),
        (["41|Ada", "42|Bob", "43|Cy"], ["77|Ada"], True),
        (["1|Ada", "2|Bob", "3|Cy"], ["2|Ada", "3|Bob", "4|Cy"], False),
        (["Active|Ada"], ["Active|Bob"], True),
        (["02:00:00|db", "02:00:00|web"], ["05:00:00|db"], False),
        (["02:00:00|db", "03:00:00|db"], ["05:00:00|db"], True),
    ],
)
def test_a_change_in_a_row(before, after, refused):
    table = Table(*before)
    table.show(*after)
    assert is_refused(table) == refused


@pytest.mark.parametrize(("keys", "refused"), [(["k71", "k52"], False), (["r0", "r1"], True)])
def test_a_records_own_key_explains_more_than_a_counter_does(keys, refused):
    table = Table("Ada|Kettle|Ulm", "Bob|Lamp|Graz", keys=keys)
    table.show("Ada|Sofa|Linz")
    assert is_refused(table) == refused


@pytest.mark.parametrize(
    ("before", "after", "refused"),
    [
        (["Ada", "4.00"], ["Bob", "4.00"], True),
        (["Ada", "4.00"], ["Ada", "5.00"], False),
        (["Ada", "Status: Zorp"], ["Ada", "Status: Blik"], False),
        (["Ada", "Zorp"], ["Ada", "Blik"], True),
        (["Order #1001", "Zorp"], ["Order #1001", "Blik"], False),
        (["Ada"], ["Ada", "That did not work"], False),
        (["Welcome back", "Ada", "Ulm"], ["Ada", "Ulm"], False),
        (["Ada", "Ulm", "Kettle"], [], True),
        (["Remove 3 files?"], ["Remove 4 files?"], True),
        (["Ends in 04:59"], ["Ends in 04:58"], False),
        (["Taken at 04:00"], ["Taken at 06:30"], True),
    ],
)
def test_a_change_near_a_button(before, after, refused):
    pane = Pane(*before)
    pane.show(*after)
    assert is_refused(pane) == refused


@pytest.mark.parametrize(
    ("before", "after", "refused"),
    [
        ("bills/41", "bills/77", True),
        ("?bill=41", "?bill=77", True),
        ("#/bills/41", "#/bills/77", True),
        ("?bill=41", "?bill=41&tab=notes", False),
        ("#intro", "#usage", False),
    ],
)
def test_a_change_of_route(before, after, refused):
    pane = Pane("Bill", url=SITE + before)
    pane.show("Bill", url=SITE + after)
    assert is_refused(pane) == refused


def test_a_clock_passes_once_it_has_been_seen_to_tick(clock):
    pane = Pane("Ends in 04:59")
    pane.show("Ends in 04:31")
    clock.after(0.7, lambda: pane.show("Ends in 04:30"))
    assert not is_refused(pane)


@pytest.mark.parametrize("ticks", [True, False])
def test_a_reading_of_part_of_the_page_leaves_a_clock_to_be_watched(clock, ticks):
    pane = Pane("Ends in 04:59")
    pane.show("Ends in 04:31")
    assert pane.page.inspect("loc=role:button").ref == pane.ref
    if ticks:
        clock.after(0.7, lambda: pane.show("Ends in 04:30"))
    assert is_refused(pane) is not ticks


def test_what_passes_untold_is_told_in_a_note_once():
    table = Table("Queued|Ada", "Passed|Bob")
    table.show("Running|Ada")
    [note] = table.page.click(table.ref).notes
    assert 'in its record, "Queued" became "Running"' in note
    assert table.page.click(table.ref).notes == ()


def test_a_refusal_says_what_each_new_ref_is_for():
    table = Table("Ada", "Bob")
    table.show("Bob", "Ada")
    with pytest.raises(StaleRefError) as refusal:
        table.page.click(table.ref)
    offers = re.findall(r'(@\d+) \[button\] "Remove", for "(\w+)"', str(refusal.value))
    assert [name for _, name in offers] == ["Bob", "Ada"]
    for ref, _ in offers:
        table.page.click(ref)
    assert table.backend.reached == [button.handle for button in table.buttons]


def test_a_refusal_does_not_quote_what_a_plugin_hides():
    class Redact:
        @egosnap.hookimpl
        def egosnap_transform(self, document):
            return document.map(
                lambda n: (
                    attrs.evolve(n, children=("*",))
                    if n.role == "cell" and isinstance(n.children[0], str)
                    else n
                )
            )

    button = control("button", "Remove")
    record = row("Ada", button)
    page, backend = page_of(node("table", record), plugins=[Redact()])
    ref = ref_of(page, button)
    backend.edit(record.children[0], children=("Bob",))
    with pytest.raises(StaleRefError, match="in its record") as refusal:
        page.click(ref)
    assert not re.search("Ada|Bob", str(refusal.value))


def test_a_control_outlives_the_changes_that_its_outcomes_told():
    pane = Pane("May")
    months = iter(["June", "July", "August"])
    pane.backend.on(pane.button, lambda _: pane.show(next(months)))
    for _ in range(2):
        pane.page.click(pane.ref)
    pane.show("June")
    with pytest.raises(StaleRefError, match='"July" became "June"'):
        pane.page.click(pane.ref)


def test_a_wait_tells_what_the_last_click_set_off_late():
    pane = Pane("May")
    pane.page.click(pane.ref)
    pane.show("June")
    pane.page.wait(text="June")
    pane.page.click(pane.ref)
    assert len(pane.backend.reached) == 2


def test_an_outcome_does_not_excuse_what_changed_before_its_action():
    pane, other = Pane("Ada"), control("link", "Help", url=SITE + "help")
    pane.show("Bob")
    pane.backend.add(other)
    pane.page.click('loc=role:link[name="Help"]')
    with pytest.raises(StaleRefError):
        pane.page.click(pane.ref)


def test_being_told_does_not_carry_a_ref_over_to_another_row():
    table = Table("Ada", "Bob", "Cy")
    table.backend.on(table.buttons[0], lambda _: table.show("Bob", "Cy", "Dee"))
    table.page.click(table.ref)
    with pytest.raises(StaleRefError):
        table.page.click(table.ref)


def test_a_snapshot_of_another_record_gives_another_number():
    pane = Pane("Ada")
    pane.show("Bob")
    assert ref_of(pane.page, pane.button) != pane.ref


def test_a_change_as_the_input_arrives_is_judged_too():
    table = Table("Ada|Zorp", "Bob|Zorp", "Cy|Blik")
    table.backend.on_arrival(lambda: table.show("Dee|Zorp"))
    assert is_refused(table)
