"""What is chosen on a page. A toolbar or a panel serves the selected row, tab or section."""

from collections.abc import Iterator

from egosnap._identity.context.facts import POPUP_ROLES, address_of
from egosnap._identity.context.passages import Passage
from egosnap._identity.context.records import Siblings, is_header
from egosnap._identity.context.vocabulary import is_toggle
from egosnap._model.tree import Place, Tree

MARKS = frozenset({"selected", "checked", "current"})
_HEADER_REACH = 40


def marked_records(tree: Tree) -> dict[Place, Place]:
    """Return the records that are selected, current or ticked, each with what marks it so."""

    def found() -> Iterator[tuple[Place, Place]]:
        for place in [
            p for p in tree.places if p.node.states and not MARKS.isdisjoint(p.node.states)
        ]:
            record = place if place.node.record else place.record
            if not record or is_header(record) or place.node.role == "switch":
                continue
            # A box that follows other controls is a setting of its record, and does not choose it.
            later = any(p.node.control for p in tree.places[record.index + 1 : place.index])
            apart = any(p.node.role in ("navigation", *POPUP_ROLES) for p in record.ancestors())
            if not (later or apart or _follows_scrolling(place, tree)):
                yield record, place

    return tree.derived("marked", lambda: dict(found()))


def highlighted(passage: Passage, tree: Tree) -> list[Place]:
    """Return the passage's selected tab, and each record or control that alone looks chosen."""

    def found() -> Iterator[Place]:
        controls = [
            c for holder, at in passage.entries if isinstance(c := holder.children[at], Place)
        ]
        yield from (c for c in controls if {"selected", "current"}.intersection(c.node.states))
        marked = [c for c in controls if c.node.marked and not c.record]
        yield from marked if len(marked) == 1 else ()
        records = [record for record in passage.records if record.node.marked]
        for record in records if len(records) < _HEADER_REACH else ():
            if sum(each.node.marked for each in Siblings.of(record, tree).places) == 1:
                yield record

    return tree.derived(
        ("highlighted", passage), lambda: [p for p in found() if not _follows_scrolling(p, tree)]
    )


def _follows_scrolling(place: Place, tree: Tree) -> bool:
    """Whether it is an entry of a table of contents, which is marked while its part is in view."""
    link = next((p for p in tree.places[place.index : place.end] if p.node.control), place)
    page, _, fragment = address_of(link).partition("#")
    return bool(fragment) and "/" not in fragment and place.frame.document.url.startswith(page)


def header_before(place: Place, passage: Passage, entry: int) -> Place | None:
    """Return the button that heads the text before a control, as in an accordion."""
    text_between = False
    for holder, at in reversed(passage.entries[max(0, entry - _HEADER_REACH) : entry]):
        child = holder.children[at]
        if isinstance(child, str):
            text_between = text_between or not child.isspace()
        elif child.node.role == "button" and text_between:
            is_header = child.node.name != place.node.name and not is_toggle(child.node.name)
            return child if is_header and not child.record else None
    return None


def opener_of(place: Place, tree: Tree) -> Place | None:
    """Return what opened the menu or the list of options that `place` is in."""
    menu = next((p for p in place.ancestors() if p.node.role in POPUP_ROLES), None)
    if not menu or menu.frame is not place.frame or is_in_navigation(menu):
        return None
    if opener := menu.frame.places.get(menu.node.opener or -1):
        return opener
    expanded = tree.derived(
        "expanded", lambda: [p for p in tree.places if "expanded" in p.node.states]
    )
    outside = (p for p in expanded if p.frame is menu.frame and not (p is menu or menu.contains(p)))
    return min(
        outside, key=lambda p: (p.index > menu.index, abs(p.index - menu.index)), default=None
    )


def is_in_navigation(menu: Place) -> bool:
    """A site's own menu is always open, and belongs to no control."""
    return any(outer.node.role == "navigation" for outer in menu.ancestors())
