"""`Snapshot.diff`: lines are matched by what they say."""

import pytest

from tests.core.memory_backend import control, lines, node, page_of, row

ASHA, RAVI, MEI = ("#1001", "Asha", "Open"), ("#1002", "Ravi", "Open"), ("#1003", "Mei", "Paid")


def table(*orders):
    return node("table", *(row(*order) for order in orders))


def diff(before, after):
    page, backend = page_of(*before)
    earlier = page.snapshot()
    backend.show(*after)
    return page.snapshot().diff(earlier)


@pytest.mark.parametrize(
    ("after", "kind", "line"),
    [
        ([ASHA, RAVI, MEI, ("#1004", "Zed", "New")], "added", "+ | #1004 | Zed | New"),
        ([ASHA, MEI], "removed", "- | #1002 | Ravi | Open"),
        ([ASHA, ("#1002", "Ravi", "Paid"), MEI], "changed", "~ | #1002 | Ravi | Paid"),
        ([MEI, ASHA, RAVI], "moved", "^ | #1003 | Mei | Paid"),
    ],
    ids=["added", "removed", "changed", "moved"],
)
def test_a_table_that_is_drawn_anew_shows_only_the_row_that_differs(after, kind, line):
    [change] = diff([table(ASHA, RAVI, MEI)], [table(*after)])
    assert (change.kind, str(change)) == (kind, line)


def test_the_same_words_in_new_elements_are_no_change():
    found = diff([table(ASHA, RAVI)], [table(ASHA, RAVI)])
    assert not found
    assert str(found) == "nothing changed"


def test_one_of_several_equal_lines_can_go():
    assert str(diff([lines("Tea", "Tea", "Tea")], [lines("Tea", "Tea")])) == "- Tea"


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"value": "tea"}, 'value="tea"'), ({"states": ["disabled"]}, "disabled")],
    ids=["value", "state"],
)
def test_a_changed_control_is_shown_as_it_is_now_with_its_ref(fields, words):
    field = control("textbox", "Search", value="")
    page, backend = page_of(field)
    earlier = page.snapshot()
    backend.edit(field, **fields)
    assert str(page.snapshot().diff(earlier)) == f'~ @1 [input] "Search" {words}'


def test_a_removed_control_offers_no_ref():
    assert str(diff([control("button", "Undo")], [])) == '- [button] "Undo"'
