"""The part of a page on which a person's approval of an action rests."""

import re
from collections.abc import Iterator

from egosnap._model.text import collapse
from egosnap._model.tree import CELL_ROLES, DIALOG_ROLES, Place, Tree
from egosnap.backend import prices_in

_ASIDE = frozenset({"navigation", "banner", "contentinfo", "timer", "marquee", "log", "frame"})
_MOST_LINES = 2000
_LONGEST_PREAMBLE = 400


def lines_around(at: Place, tree: Tree) -> list[str]:
    """Return what the page says, a line for each text or field, the nearest to `at` first.

    In a dialog, that is the dialog. Other records, and a site's menus, clocks and frames, are left
    out, except for prices in the menus and the frames.
    """
    own = {at, *at.ancestors()}
    dialog = next((p for p in (at, *at.ancestors()) if p.node.role in DIALOG_ROLES), None)
    record = at if at.node.record else at.record
    listed: list[tuple[int, str]] = []

    def add(place: Place, aside: bool) -> None:
        if record and place.node.record and place.parent is record.parent and place not in own:
            return
        aside = aside or (place.node.role in _ASIDE and place not in own)
        for index, part in _parts(place):
            if isinstance(part, Place):
                add(part, aside)
            elif part and (not aside or prices_in(part)):
                listed.append((index, part))

    add(dialog or tree.root, False)
    lines = list(_labelled(listed))
    # What stands before a control says more about it than what comes after.
    order = sorted(range(len(lines)), key=lambda n: (lines[n][0] > at.index, _apart(lines, n, at)))
    return [lines[n][1] for n in order[:_MOST_LINES]]


def preamble_of(at: Place, tree: Tree) -> str:
    """Return the prose that leads up to a control, since its heading and within its record."""
    own = {at, *at.ancestors()}
    boxes = (p for p in at.ancestors() if p.node.record or p.node.role in (*DIALOG_ROLES, "main"))
    lines: list[str] = []

    def add(place: Place) -> None:
        for _, part in _parts(place):
            if isinstance(part, str):
                lines.extend(filter(None, [part]))
            elif part in own:
                return None if part is at else add(part)
            elif part.node.role == "heading":
                lines.clear()
            elif not (part.node.control or part.node.record or part.node.role in _ASIDE):
                add(part)
        return None

    add(next(boxes, tree.root))
    return " ".join(lines[-2:])[-_LONGEST_PREAMBLE:]


def _apart(lines: list[tuple[int, str]], number: int, at: Place) -> int:
    return number if lines[number][0] > at.index else -number


def _parts(place: Place) -> Iterator[tuple[int, Place | str]]:
    """Yield a place's own lines and the places in it, each with its position in the page."""
    node, index = place.node, place.index
    if node.value is not None or "checked" in node.states:
        value = "checked" if node.value is None else node.value
        yield index, collapse(f"{node.name or node.hint}: {value}") if value else ""
    elif not place.children and node.role not in CELL_ROLES:
        yield index, node.name
    for child in place.children:
        if isinstance(child, Place):
            yield child.index, child
            index = child.end - 1
        else:
            yield from ((index, collapse(line)) for line in child.split("\n"))


def _labelled(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join a bare figure, or whatever follows a colon, to the short label before it."""
    label: tuple[int, str] | None = None
    for index, text in lines:
        if label and (label[1].endswith((":", "：")) or not re.search(r"[^\W\d]{4}", text)):
            yield label[0], f"{label[1]} {text}"
            label = None
            continue
        if label:
            yield label
        label = (index, text) if len(text) <= 40 and not re.search(r"\d|: ", text) else None
        if not label:
            yield index, text
    if label:
        yield label
