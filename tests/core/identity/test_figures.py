"""Which numbers measure, and which name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from egosnap._identity.context.figures import gist_of, stem_of, steps_between
from egosnap._model.text import pieces


def alike(one, other):
    return gist_of(stem_of(one)) == gist_of(stem_of(other))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Tasks (3)", "Tasks (40)"),
        ("Tasks", "Tasks (1)"),
        ("1 file", "12 files"),
        ("You have 3 messages", "You have 4 messages"),
        ("$9", "$1200"),
        ("Total 12.00", "Total 1,200.50"),
        ("1.234,50 €", "99,00 €"),
        ("Stock: 14", "Stock: 9"),
        ("Qty 2", "Qty 15"),
        ("Uploading 42%", "Uploading 97%"),
        ("3 of 10", "4 of 10"),
        ("just now", "2 minutes ago"),
    ],
)
def test_a_figure_may_change(old, new):
    assert alike(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Invoice 41", "Invoice 77"),
        ("Invoice \x1f41", "Invoice \x1f77"),
        ("चाय 7", "चाय 70"),
        ("Step 2 of 3", "Step 3 of 3"),
        ("#12", "#13"),
        ("ID: 12", "ID: 13"),
        ("Phone 5s", "Phone 6s"),
        ("1700000000001", "1700000000002"),
        ("In progress 1700000000001", "In progress 1700000000002"),
        ("007", "008"),
        ("10.0.0.7", "10.0.0.8"),
        ("4 Mill Lane", "7 Mill Lane"),
        ("Report (2030)", "Report (2031)"),
        ("2031-03-04 02:00:00", "2031-03-04 03:00:00"),
        ("Backup of 3 days ago", "Backup of the day"),
    ],
)
def test_a_number_that_may_be_a_name_may_not(old, new):
    assert not alike(old, new)


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [("in 05:00", "in 04:58", 2), ("9 s", "12 s", 3), ("Ada 1:00", "Bob 1:01", None)],
)
def test_how_far_a_clock_moved(old, new, steps):
    assert steps_between(old, new) == steps


@settings(settings.get_profile("core"))
@given(st.lists(st.sampled_from([*"12 :.,-($%\x1f\x1e", "a", "s", "ago", "just", "now", "٣"])))
def test_a_stem_has_as_many_pieces_as_its_line(bits):
    line = "".join(bits)
    assert len(pieces(stem_of(line))) == len(pieces(line))
