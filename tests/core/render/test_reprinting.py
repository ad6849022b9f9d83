"""A page that is printed from memory reads exactly as one that is printed afresh."""

from unittest import mock

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

from egosnap._model.tree import Tree
from egosnap._render import reprinting
from egosnap._render.layout import lay_out, places_in
from egosnap._render.printer import Printer
from egosnap.backend import Captured
from tests.core.memory_backend import control, node, page_of, row
from tests.core.render.made_up_pages import trees

seeded = settings.get_profile("core")

REARRANGEMENTS = [
    lambda parts: parts,
    lambda parts: parts[::-1],
    lambda parts: parts[1:],
    lambda parts: [control("button", "New"), *parts],
    lambda parts: [node("dialog", *parts, name="Deeper")],
    lambda parts: [node("list", node("listitem", *parts, record=True))],
    lambda parts: [control("button", "a", *parts)],
]
readings = st.tuples(st.sampled_from(REARRANGEMENTS), st.integers(2, 4), st.booleans())


def orders():
    rows = (row(f"#{1000 + n}", control("button", "Edit")) for n in range(6))
    return node("table", *rows, name="Orders")


@seeded
@given(trees, st.lists(readings, min_size=2, max_size=5))
def test_whatever_moves_or_is_renumbered(tree, steps):
    memory = {}
    for rearrange, renumbered, located in steps:
        document = tree.document
        root = attrs.evolve(document.root, children=rearrange(list(document.root.children)))
        tree = Tree("tab", attrs.evolve(document, root=root))
        lines = list(lay_out(tree.root).lines())
        controls = [place for _, block in lines for place in places_in(block)]
        printer = Printer(
            numbers={p: p.node.handle + 100 * (p.node.handle % renumbered == 0) for p in controls},
            locate=(lambda p: "loc=css:#a" if p.node.handle % 3 == 0 else None)
            if located
            else None,
        )
        with mock.patch.object(reprinting, "_SMALLEST", 1):
            draft = reprinting.Draft(tree, memory)
            printed = draft.printed(printer)
        assert draft.controls == controls
        assert printed == ["  " * at + printer.line(block) for at, block in lines]


def test_an_unchanged_table_is_not_printed_again():
    page, backend = page_of(orders())
    before = str(page.snapshot())
    backend.add("\nSaved\n")
    with mock.patch.object(Printer, "line", autospec=True, side_effect=Printer.line) as line:
        assert str(page.snapshot()) == before + "\nSaved"
    assert line.call_count == 1


def test_a_snapshot_from_memory_can_be_compared():
    page, backend = page_of(orders())
    before = page.snapshot()
    str(before)
    backend.add("\nSaved\n")
    assert str(page.snapshot().diff(before)).splitlines()[-1] == "+ Saved"


def test_a_frame_in_an_unchanged_part_is_read_anew():
    frame = Captured(role="frame", handle=10**6, frame="inner", control=True)
    page, backend = page_of(node("dialog", orders(), frame, name="Review"))
    for text in ("First", "Second"):
        backend.show(text, frame="inner")
        assert str(page.snapshot()).endswith(text)
