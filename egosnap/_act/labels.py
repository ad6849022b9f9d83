"""Where the labels of refs go on a screenshot: near their controls, and never on one another."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

_SMALL = 3
"""A label would hide a control that is at most this many labels' heights each way."""
_DETOUR = 4
"""How many labels' heights a label may move to keep off small controls. More, into a margin."""
_SIDEWAYS = 8
"""A move sideways counts this many times over, as it puts a label by the next control."""


class Rect(NamedTuple):
    """Pixels of a picture. `right` and `bottom` are the first that lie outside."""

    left: int
    top: int
    right: int
    bottom: int

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


def place_labels(
    controls: Sequence[Rect], widths: Sequence[int], height: int, size: tuple[int, int]
) -> list[Rect]:
    """Return a label of each width for each control, in a picture of this size.

    No two overlap. They pass the picture's right or bottom edge only if it is too small for them,
    and it must then be extended.
    """
    needed, area = sum(widths) * height, size[0] * size[1]
    crowded = needed > area / 2
    width = max(size[0], *widths, math.isqrt(needed) if crowded else 0, 0)
    deepest = size[1] + height * len(controls)
    bottom = deepest if crowded else size[1]
    detour = _DETOUR * height * (5 if crowded else 1)
    labelled, busy = _Sheet(width), _Sheet(width)
    for box in controls:
        if max(box.right - box.left, box.bottom - box.top) <= _SMALL * height:
            busy.take(box)
    labels = []
    for box, length in zip(controls, widths, strict=True):
        x, y = Rect(0, 0, width - length, size[1]).nearest(box.left, box.top)
        top = y - height if y >= height else 0
        above = Rect(x, top, x + length, top + height)
        label = (
            busy.free_near(above, box, bottom, detour)
            or labelled.free_near(above, box, bottom)
            or labelled.free_near(above, box, deepest + height)
        )
        assert label
        labelled.take(label)
        busy.take(label)
        labels.append(label)
    return labels


class _Sheet:
    """The pixels that are taken. Each row is the bits of a number, so it is searched at once."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._rows: list[int] = []

    def take(self, box: Rect) -> None:
        left = max(box.left, 0)
        bits = _ones(box.right - left) << left
        self._rows += [0] * (box.bottom - len(self._rows))
        for y in range(max(box.top, 0), box.bottom):
            self._rows[y] |= bits

    def free_near(
        self, wanted: Rect, control: Rect, bottom: int, reach: float = math.inf
    ) -> Rect | None:
        """Return the closest free place for `wanted`: by it, under its control, or rows away."""
        length, height = wanted.right - wanted.left, wanted.bottom - wanted.top
        best = None
        for step in range(0, max(bottom, wanted.bottom), height):
            if step > reach:
                break
            tops = [wanted.top - step, wanted.top + step] if step else [wanted.top]
            if step == height and control.bottom - control.top <= _SMALL * height:
                tops.insert(0, control.bottom)
            for top in tops:
                if not 0 <= top <= bottom - height:
                    continue
                left = self._free_in_row(wanted.left, top, length, height)
                if left is not None and (far := _SIDEWAYS * abs(left - wanted.left) + step) < reach:
                    best, reach = Rect(left, top, left + length, top + height), far
        return best

    def _free_in_row(self, x: int, top: int, length: int, height: int) -> int | None:
        blocked, spread = functools.reduce(operator.or_, self._rows[top : top + height], 0), 1
        while spread < length:
            blocked |= blocked >> min(spread, length - spread)
            spread *= 2
        starts = ~blocked & _ones(self._width - length + 1)
        before, after = starts & _ones(x), starts >> x
        found = [x + (after & -after).bit_length() - 1] if after else []
        found += [before.bit_length() - 1] if before else []
        return min(found, key=lambda left: abs(left - x), default=None)


def _ones(count: int) -> int:
    return (1 << max(count, 0)) - 1
