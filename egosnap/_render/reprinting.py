"""Printing a whole page again, without going over the parts of it that have not changed.

A backend gives the same node for an element that is as it was. Its lines are then the same too, if
they stand as deep, and its controls have the refs and locators that they had.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from egosnap._model.grid import slots_of
from egosnap._model.tree import Place, Tree
from egosnap._render.layout import Block, Inner, block_of, lay_out, places_in
from egosnap._render.printer import Printer
from egosnap.backend import Captured

_SMALLEST = 8
"""A part with fewer places is printed as quickly as it is looked up."""


class _Printed(NamedTuple):
    node: Captured
    """Kept so that its id is not used again."""
    depth: int
    lines: list[str]
    offsets: list[int]
    """How many places after the part's own each of its controls stands."""
    targets: list[tuple[int, str | None]]
    """The ref and the locator of each."""


Memory = dict[int, _Printed]
"""The large parts of a tab's latest snapshot, by the id of their node."""


class _Unchanged(Block):
    """A part that was printed before. It is laid out only if something looks into it."""

    __slots__ = ("_inner", "_source", "printed")
    is_empty = False

    def __init__(self, source: Place, printed: _Printed, inner: Inner) -> None:
        self._source, self.printed, self._inner = source, printed, inner

    def __getattr__(self, name: str) -> Any:
        block = block_of(self._source, self._inner)
        self.parts, self.children, self.place = block.parts, block.children, block.place
        return getattr(block, name)


class Draft:
    """A whole page that is laid out, and waits for its refs."""

    def __init__(self, tree: Tree, memory: Memory) -> None:
        self._places, self._memory = tree.places, memory
        # What a frame shows is not in the nodes around it.
        owners = [frame.owner for frame in tree.frames.values() if frame.owner]
        self._framed = {place for owner in owners for place in (owner, *owner.ancestors())}
        self._large: dict[Block, Place] = {}
        self.top = lay_out(tree.root, self._block_of)
        self.controls: list[Place] = []
        self._gather(self.top)

    def _block_of(self, place: Place) -> Block:
        if place.end - place.index < _SMALLEST:
            return block_of(place)
        inner = self._block_of
        # Where a row's cells stand may depend on the other rows.
        if place in self._framed or (place.node.role == "row" and slots_of(place)):
            return block_of(place, inner)
        printed = self._memory.get(id(place.node))
        block = _Unchanged(place, printed, inner) if printed else block_of(place, inner)
        self._large[block] = place
        return block

    def _gather(self, block: Block) -> None:
        if isinstance(block, _Unchanged):
            start = self._large[block].index
            self.controls += [self._places[start + offset] for offset in block.printed.offsets]
            return
        self.controls += places_in(block)
        for child in block.children:
            self._gather(child)

    def printed(self, printer: Printer) -> list[str]:
        """Return the lines, and leave them in the memory for the next draft."""
        numbers, locate = printer.numbers or {}, printer.locate
        locators = {place: locate(place) for place in self.controls} if locate else {}
        targets = [(numbers.get(place, 0), locators.get(place)) for place in self.controls]
        line = attrs.evolve(printer, locate=locators.get).line
        lines: list[str] = []
        memory: Memory = {}

        def add(block: Block, depth: int, first: int) -> int:
            """`first` controls come before the block. Return how many come up to its end."""
            if isinstance(block, _Unchanged):
                old = block.printed
                if old.depth == depth and old.targets == targets[first : first + len(old.targets)]:
                    memory[id(old.node)] = old
                    lines.extend(old.lines)
                    return first + len(old.targets)
            start, last, below = len(lines), first, depth
            if block.parts:
                lines.append("  " * depth + line(block))
                last, below = first + len([*places_in(block)]), depth + 1
            for child in block.children:
                last = add(child, below, last)
            if (place := self._large.get(block)) and len(lines) > start:
                offsets = [control.index - place.index for control in self.controls[first:last]]
                memory[id(place.node)] = _Printed(
                    place.node, depth, lines[start:], offsets, targets[first:last]
                )
            return last

        add(self.top, 0, 0)
        self._memory.clear()
        self._memory.update(memory)
        return lines
