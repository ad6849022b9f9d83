"""How the lines of a snapshot hang together: under which line, heading and record each stands."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from egosnap._model.grid import Covered, slots_of
from egosnap._model.tree import Place
from egosnap._render.layout import ABOVE, Block, Sign, Tag, is_row
from egosnap.backend import IN_VIEW

Line = tuple[int, Block]
"""A block's own line, and how far it is indented."""


def places_on(block: Block) -> Iterator[Place]:
    for part in block.parts:
        if not isinstance(part, str):
            yield part.place if isinstance(part, Tag) else part


def heading_level(block: Block) -> int:
    """Return 0 if it is no heading. A card's first line may be its bullet and its heading."""
    signs = (part for part in block.parts[:3] if isinstance(part, Sign))
    return next((len(sign) for sign in signs if sign.startswith("#")), 0)


def is_record(block: Block) -> bool:
    return block.place is not None and block.place.node.record


def container_of(block: Block) -> Place | None:
    """Return the place whose content is indented under this line."""
    place = block.place
    return place if place and block.parts and block.parts[0] is place else None


def is_in_view(block: Block) -> bool:
    if is_record(block) and block.place and block.place.node.in_view and not block.children:
        return True
    if any(isinstance(part, str) and IN_VIEW in part for part in block.parts):
        return True
    return not block.children and any(
        place.node.in_view or any(isinstance(c, str) and IN_VIEW in c for c in place.children)
        for place in places_on(block)
    )


class Outline:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.parent: list[int | None] = []
        """The line that each is indented under."""
        self.heading: list[int | None] = []
        """The heading that each stands under. A heading stands under a higher one."""
        self.levels = [heading_level(block) for _, block in lines]
        self.end = [len(lines)] * len(lines)
        """Where the lines that are indented under each end."""
        indented: list[int] = []
        headings: list[int] = []
        for at, (depth, _) in enumerate(lines):
            while indented and lines[indented[-1]][0] >= depth:
                self.end[indented.pop()] = at
            level = self.levels[at]
            while headings and (
                lines[headings[-1]][0] > depth
                or (
                    level and level <= self.levels[headings[-1]] and lines[headings[-1]][0] == depth
                )
            ):
                headings.pop()
            self.parent.append(indented[-1] if indented else None)
            self.heading.append(headings[-1] if headings else None)
            indented.append(at)
            if level:
                headings.append(at)

    def around(self, at: int) -> Iterator[int]:
        """Yield the lines that `at` is indented under, innermost first."""
        outer = self.parent[at]
        while outer is not None:
            yield outer
            outer = self.parent[outer]

    def context(self, at: int, all_headings: bool = False) -> list[int]:
        """Return what a line needs above it to make sense: containers, heading and header row."""
        needed = {at, *self.around(at)}
        for inner in list(needed):
            outer = self.parent[inner]
            if outer is not None and is_row(self.lines[inner][1]) and self._is_header(outer + 1):
                needed.add(outer + 1)
        if self._is_covered(at):
            needed.update(self._covering(at))
        heading = self.heading[at] if all_headings or not self.levels[at] else None
        while heading is not None:
            needed.update((heading, *self.around(heading)))
            heading = self.heading[heading] if all_headings else None
        return sorted(needed - {at})

    def _is_covered(self, at: int) -> bool:
        return any(part is ABOVE for part in self.lines[at][1].parts)

    def _covering(self, at: int) -> list[int]:
        """Return the rows in which the cells that reach down into a row begin."""
        row = self.lines[at][1].place
        slots = ((row and slots_of(row)) or {}).values()
        origins = {slot.cell.parent for slot in slots if isinstance(slot, Covered)} - {row}
        return [self._rows[origin] for origin in origins if origin in self._rows]

    @cached_property
    def _rows(self) -> dict[Place | None, int]:
        return {block.place: at for at, (_, block) in enumerate(self.lines) if is_row(block)}

    def spanned(self, at: int) -> list[int]:
        """Return the rows below that cells of this one reach into."""
        below = range(at + 1, len(self.lines))
        return list(takewhile(lambda i: self._is_covered(i) and at in self._covering(i), below))

    def _is_header(self, at: int) -> bool:
        row = self.lines[at][1].place
        cells = [cell for cell in row.children if isinstance(cell, Place)] if row else []
        return any(cell.node.role == "columnheader" for cell in cells)

    def record(self, at: int) -> range:
        """Return the lines of the innermost record that `at` is part of, or just `at`."""
        start = next((i for i in (at, *self.around(at)) if is_record(self.lines[i][1])), None)
        return range(at, at + 1) if start is None else range(start, self.end[start])
