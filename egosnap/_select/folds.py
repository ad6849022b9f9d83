"""A fold: a run of lines that a snapshot left out, and how it is found again in a new reading."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from egosnap._model.text import collapse, quoted, shortened
from egosnap._model.tree import Place
from egosnap._render.layout import Block, Sign, Tag, is_row, places_in
from egosnap._select.diff import align
from egosnap._select.outline import Line, Outline, container_of, is_record, places_on

_MAX_TITLE = 28


def signatures(lines: Sequence[Line]) -> list[int]:
    """Return a number for each line, which is the same while its words are."""

    def words(block: Block) -> tuple[str, ...]:
        texts = (collapse(part) for part in block.parts if isinstance(part, str))
        return (*texts, *(place.node.name for place in places_on(block)))

    return [hash(words(block)) for _, block in lines]


@attrs.frozen
class Span:
    """Some lines among others. The first may begin part of the way along."""

    among: Sequence[int] = attrs.field(repr=False)
    """The signatures of all the lines."""
    start: int
    stop: int
    offset: int = 0

    def moved_to(self, among: Sequence[int]) -> Span | None:
        """Return what now lies between the same neighbours, or None if all of it has gone."""
        if among == self.among:
            return self
        now = align(self.among, among)
        if not any(at in now for at in range(self.start - 1, self.stop + 1)):
            return None
        start = max((now[at] + 1 for at in now if at < self.start), default=0)
        stop = min((now[at] for at in now if at >= self.stop), default=len(among))
        return Span(among, start, stop, self.offset if now.get(self.start) == start else 0)


def label(outline: Outline, start: int, stop: int, continued: bool) -> str:
    """Say what some lines hold: `199 rows`, `3 rows, then navigation, 14 controls`."""
    if continued:
        return (
            f"rest of the line, {label(outline, start + 1, stop, False)}"
            if stop > start + 1
            else "rest of the line"
        )
    lines = outline.lines[start:stop]
    if records := _records(lines):
        return records
    depth = min(depth for depth, _ in lines)
    boxes = {
        at: place.label
        for at, (level, block) in enumerate(lines, start)
        if level == depth and (place := container_of(block))
    }
    headings = [at for at in range(start, stop) if outline.levels[at]]
    first = min([*boxes, *headings], default=start)
    if first > start:
        lead = outline.lines[start:first]
        return f"{_records(lead) or _size(lead)}, then {label(outline, first, stop, False)}"
    kinds = list(dict.fromkeys(boxes.values()))
    if not headings:
        return ", ".join([*kinds[:2], _size(lines)])
    opening = kinds[:1] if start in boxes else []
    return ", ".join([*opening, _headings(outline, headings), _size(lines)])


def _records(lines: Sequence[Line]) -> str:
    """Count them if they are all rows, or all items that are more than a control each."""
    depth = min(depth for depth, _ in lines)
    tops = [block for level, block in lines if level == depth]
    if all(map(is_row, tops)):
        return _count(len(tops), "row")
    if all(map(is_record, tops)) and _controls(lines) != len(lines):
        return _count(len(tops), "item")
    return ""


def _size(lines: Sequence[Line]) -> str:
    controls = _controls(lines)
    return _count(controls, "control") if controls * 2 > len(lines) else _count(len(lines), "line")


def _controls(lines: Sequence[Line]) -> int:
    return sum(1 for _, block in lines for _ in places_in(block))


def _headings(outline: Outline, headings: Sequence[int]) -> str:
    count = _count(len(headings), "heading")
    if not (title := _title(outline.lines[headings[0]][1])):
        return count
    title = quoted(shortened(title, _MAX_TITLE))
    return f"{count} from {title}" if len(headings) > 1 else title


def _title(block: Block) -> str:
    texts = (
        part.node.name if isinstance(part, Place) else part
        for part in block.parts
        if not isinstance(part, Sign | Tag)
    )
    return collapse(" ".join(texts))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
