"""A fold: a run of lines that a snapshot left out, and how it is found again in a new reading."""

from __future__ import annotations

from collections import Counter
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
    """Say what some lines hold: `199 rows`, `navigation, 14 controls`."""
    if continued:
        return (
            f"rest of the line, {label(outline, start + 1, stop, False)}"
            if stop > start + 1
            else "rest of the line"
        )
    lines = outline.lines[start:stop]
    depth = min(depth for depth, _ in lines)
    tops = [block for level, block in lines if level == depth]
    controls = sum(1 for _, block in lines for _ in places_in(block))
    if all(map(is_row, tops)):
        return _count(len(tops), "row")
    if all(map(is_record, tops)) and controls != len(lines):
        return _count(len(tops), "item")
    titles = [_title(block) for at, (_, block) in enumerate(lines, start) if outline.levels[at]]
    kinds = Counter(place.label for block in tops if (place := container_of(block)))
    named = [quoted(shortened(title, _MAX_TITLE)) for title in titles[:1] if title] or list(kinds)[
        :2
    ]
    if len(titles) > 1:
        named[-1:] = [f"{_count(len(titles), 'heading')} from {named[-1]}"] if named else []
    size = _count(controls, "control") if controls * 2 > len(lines) else _count(len(lines), "line")
    return ", ".join([*named, size])


def _title(block: Block) -> str:
    texts = (
        part.node.name if isinstance(part, Place) else part
        for part in block.parts
        if not isinstance(part, Sign | Tag)
    )
    return collapse(" ".join(texts))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
