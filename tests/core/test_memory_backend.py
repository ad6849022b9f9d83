"""The in-memory gate compares as `Witness` says. Other tests trust it to, so it must be right."""

import pytest

from egosnap.backend import ANY_TEXT, ONLY_TAB, SEAM, Aim, Click, Element, Point, Witness
from tests.core.memory_backend import SITE, control, page_of, row

EDIT = control("button", "Edit", hint="pencil", id="edit")
LINK = control("link", "Invoice", url=f"{SITE}1001")
ORDER = row(f"#1001{SEAM} Asha\nPaid 3 min ago", LINK, EDIT, key="order-1001", position=2)


def click(witness):
    """Return the gate's answer to a click on Edit, and what the click reached."""
    _, backend = page_of(ORDER)
    element = Element(frame=ONLY_TAB, document="one", handle=EDIT.handle)
    aim = Aim(tab=ONLY_TAB, element=element, witnesses=[witness])
    return backend.perform(aim, Click(), Point(0, 0)), backend.reached


@pytest.mark.parametrize(
    ("holder", "aspect", "true", "false"),
    [
        (EDIT, "role", "button", "link"),
        (EDIT, "name", "Edit", "Edi"),
        (EDIT, "hint", "pencil", ""),
        (EDIT, "css", "#edit", "#other"),
        (ORDER, "name", "", "Edit"),
        (ORDER, "key", "order-1001", "order-1002"),
        (ORDER, "position", "2", "3"),
        (ORDER, "url", f"{SITE}1001", SITE),
        (ORDER, "text", "Invoice", "invoice"),
        (ORDER, "text", "#1001", "#100"),
        (ORDER, "text", "#1001 Asha", "Asha Paid"),
        (ORDER, "text", f"Paid {ANY_TEXT}", f"Open {ANY_TEXT}"),
    ],
)
def test_input_passes_only_while_its_witness_holds(holder, aspect, true, false):
    assert click(Witness(holder.handle, aspect, true))[1] == [EDIT.handle]
    broken = Witness(holder.handle, aspect, false)
    obstacle, reached = click(broken)
    assert (obstacle.kind, obstacle.witness, reached) == ("changed", broken, [])


def test_around_holds_only_for_what_contains_the_target():
    assert click(Witness(ORDER.handle, "around"))[1] == [EDIT.handle]
    assert click(Witness(LINK.handle, "around"))[1] == []


def test_an_aspect_that_released_backends_do_not_know_is_an_error():
    with pytest.raises(AssertionError, match="colour"):
        click(Witness(EDIT.handle, "colour", "red"))
