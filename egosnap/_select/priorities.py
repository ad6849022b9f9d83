"""Which lines a budget takes before all others, and which it takes last or never."""

import itertools
import re
from collections.abc import Collection, Sequence

from egosnap._model.text import collapse
from egosnap._model.tree import DIALOG_ROLES, Place
from egosnap._render.layout import Block, Sign, places_in
from egosnap._select.folds import Span
from egosnap._select.outline import Outline, container_of, is_in_view, places_on
from egosnap.backend import IN_VIEW

_NAVIGATION_ROLES = ("navigation", "banner", "contentinfo", "complementary", "menubar")
_MAX_URGENT = 24
_FOCUS, _ERROR, _MESSAGE, _DIALOG = range(4)
_RUN_OF_NAMELESS, _RUN_OF_NAMED = 16, 64
"""The days of two months are still worth listing."""
_SAMPLES = 2
_DIGITS = re.compile(r"\d+")


def urgent(outline: Outline, wanted: Sequence[int], pressing: Collection[str]) -> list[range]:
    """Return the focused control, alerts and invalid fields, other messages, and then dialogs."""
    found = []
    for at in wanted:
        block = outline.lines[at][1]
        ranks = [rank for p in places_on(block) if (rank := _rank(p, block)) is not None]
        if pressing and not ranks and _says_any(block, pressing):
            ranks.append(_MESSAGE)
        if ranks:
            found.append((min(ranks), not is_in_view(block), at))
    return [_extent(outline, at) for *_, at in sorted(found)[:_MAX_URGENT]]


def _extent(outline: Outline, at: int) -> range:
    behind = any(place.node.role == "behind" for place in places_on(outline.lines[at][1]))
    return range(at, at + 1 if behind else outline.end[at])


def _rank(place: Place, line: Block) -> int | None:
    node = place.node
    if "focused" in node.states:
        return _FOCUS
    if node.role in ("alert", "behind") or "invalid" in node.states:
        return _ERROR
    if node.role == "status" and (node.in_view or is_in_view(line)):
        return _MESSAGE
    return _DIALOG if node.role in DIALOG_ROLES else None


def _says_any(block: Block, texts: Collection[str]) -> bool:
    parts = (part for part in block.parts if isinstance(part, str))
    return any(collapse(t) in texts for part in parts for t in _in_view(part))


def _in_view(text: str) -> list[str]:
    return [re.split("[\x1f\n]", piece)[0] for piece in text.split(IN_VIEW)[1:]]


def navigation(outline: Outline, span: Span) -> set[int]:
    """Return the lines that a site repeats on each page, unless there are no others."""
    lines = outline.lines
    aside: set[int] = set()
    for at in range(span.start, span.stop):
        place = container_of(lines[at][1])
        if place and at not in aside and place.node.role in _NAVIGATION_ROLES:
            aside.update(range(at, outline.end[at]))
    mains = [at for at in range(span.start, span.stop) if _is_main(lines[at][1])]
    if mains:
        aside.update(range(span.start, mains[0]), range(mains[-1] + 1, span.stop))
    return aside if len(aside) < span.stop - span.start else set()


def _is_main(block: Block) -> bool:
    place: Place | None = block.place or next(places_on(block), None)
    return place is not None and any(outer.node.role == "main" for outer in place.ancestors())


def monotonous(outline: Outline, wanted: Sequence[int]) -> set[int]:
    """Return the lines of long runs of alike cells, but for the first few of each run."""
    found: set[int] = set()
    for kind, group in itertools.groupby(wanted, lambda at: _kind(outline.lines[at][1])):
        run = list(group)
        cells = sum(1 for at in run for _ in places_in(outline.lines[at][1])) if kind else 0
        if kind and cells >= (_RUN_OF_NAMED if kind[1] else _RUN_OF_NAMELESS):
            found.update(run[_SAMPLES if cells == len(run) else 1 :])
    return found if 0 < len(found) < len(wanted) - _SAMPLES else set()


def _kind(block: Block) -> tuple[str, bool] | None:
    """Return the role and whether they have names, if a line is only cells that say little."""
    cells = list(places_in(block))
    if not cells or block.children or any(cell.label != "clickable" for cell in cells):
        return None
    words = sum(len(p.split()) for p in block.parts if isinstance(p, str) and type(p) is not Sign)
    names = [cell.node.name for cell in cells]
    # A name that only counts or dates its cell tells as little as none.
    dull = all(
        not name or (_DIGITS.search(name) and not cell.children)
        for name, cell in zip(names, cells, strict=True)
    )
    small = all(cell.node.role != "row" and not cell.node.record for cell in cells)
    return (cells[0].node.role, any(names)) if dull and small and words * 8 <= len(cells) else None
