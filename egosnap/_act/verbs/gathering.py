"""Scrolling through a table or list that draws only some of its rows, and gathering them all."""

from __future__ import annotations

import sys
import time
import warnings

from egosnap._act.course import Act
from egosnap._act.verbs.pile import OVERLAP, Pile, is_indexed, signature
from egosnap._act.verbs.reel import Reel
from egosnap._read.resolving import Target
from egosnap._read.tabulating import holder_of
from egosnap._render.rows import Sheet, as_data
from egosnap.errors import EgosnapWarning, UnknownResultError

_MOST_ROWS = 100_000
_SAFE_STRIDE = 0.8
"""In heights of the pane. What is in view is drawn, so this passes over no row."""
_REDRAW_WAIT, _MORE_WAIT = 0.3, 1.0
_LONGEST_STRIDE = 4.0
_RETREATS = 24
_FAR = 1000.0
_PROGRESS_EVERY = 0.5


def gather(act: Act, target: Target) -> list[dict[str, str]]:
    _ = act.input  # Raises at once on a backend that cannot scroll.
    resolver = act.resolver(target)
    subject = resolver.resolve(act.look())
    act.guard(subject, resolver)
    reel = Reel(act, holder_of(resolver, subject, act.view), resolver.written)
    pile = Pile()
    with _Progress() as progress:
        reel.move("left", _FAR)
        while True:
            _sweep(reel, pile, progress)
            known = len(pile.columns) >= reel.total[1]
            if known or not pile.indexed or not reel.move("right", _SAFE_STRIDE):
                break
    reel.move("top")
    reel.move("left", _FAR)
    if shortfall := _shortfall(reel, pile):
        warnings.warn(f"{resolver.written}: {shortfall}.", EgosnapWarning, stacklevel=3)
    return as_data(pile.titles, (texts for _, texts in sorted(pile.rows.items())))


def _sweep(reel: Reel, pile: Pile, progress: _Progress) -> None:
    """Go once from the top to the bottom."""
    reel.move("top")
    sheet = reel.read(_REDRAW_WAIT)
    # A chat loads its older messages at the top.
    while not is_indexed(sheet) and len(sheet.rows) < _MOST_ROWS and reel.move("top"):
        sheet = reel.read(_MORE_WAIT)
    pile.begin(sheet)
    stride = _SAFE_STRIDE
    while len(pile.rows) < _MOST_ROWS and not 0 < reel.total[0] <= pile.passed:
        moved = reel.move("down", stride)
        later = reel.read(_REDRAW_WAIT if moved else _MORE_WAIT)
        if not moved and signature(later) == signature(sheet):
            return
        for _ in range(_RETREATS):
            if pile.add(later):
                break
            reel.move("up", _SAFE_STRIDE / 2)
            later = reel.read(_REDRAW_WAIT)
        else:
            raise UnknownResultError(
                f"The rows of {reel.written} changed while they were gathered, after "
                f"{len(pile.rows):,}. Try again when it is still."
            )
        stride, sheet = _next_stride(reel, later), later
        progress.show(len(pile.rows), reel.total[0], len(pile.columns), reel.total[1])


def _next_stride(reel: Reel, sheet: Sheet) -> float:
    """A window draws more rows than are in view, and so can be crossed in longer strides."""
    if not (is_indexed(sheet) and reel.length and reel.total[0] > 0):
        return _SAFE_STRIDE
    drawn = len({row.place.node.index for row in sheet.rows})
    return min(max(_SAFE_STRIDE, (drawn - OVERLAP) * reel.length / reel.total[0]), _LONGEST_STRIDE)


def _shortfall(reel: Reel, pile: Pile) -> str:
    if len(pile.rows) >= _MOST_ROWS:
        return f"it stopped at the limit of {_MOST_ROWS:,} rows"
    if reel.unready:
        return "some rows were still loading when they were read"
    lacking = reel.total[0] - min(pile.rows, default=1) + 1 - len(pile.rows)
    if reel.total[0] > len(pile.rows) + 1 and lacking > 0:
        return f"{lacking:,} of the rows that it declares were never drawn; it may have other pages"
    if pile.indexed and len(pile.columns) < reel.total[1]:
        return f"only {len(pile.columns)} of its {reel.total[1]} columns were ever drawn"
    if reel.total[1] > 0 and (short := sum(len(t) < len(pile.columns) for t in pile.rows.values())):
        return f"in {short:,} rows no cell was drawn for some column, which is given as empty"
    return ""


class _Progress:
    """One line on a terminal, which is wiped at the end."""

    def __enter__(self) -> _Progress:
        self._due = time.monotonic() + _PROGRESS_EVERY
        self._width = 0
        return self

    def show(self, rows: int, last: int, columns: int, width: int) -> None:
        if time.monotonic() < self._due or not (sys.stderr and sys.stderr.isatty()):
            return
        line = f"{rows:,}" + f" of about {last:,}" * (last > 0) + " rows"
        line += f", {columns} of {width} columns" * (width > 0)
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._due, self._width = time.monotonic() + _PROGRESS_EVERY, max(self._width, len(line))

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
