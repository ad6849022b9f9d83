"""Scrolling through a table or list that draws only some of its rows, and gathering them all."""

from __future__ import annotations

import sys
import time
import warnings
from typing import Literal

from egosnap._act.course import Act
from egosnap._identity.claims import frames_around
from egosnap._model.grid import cells_of
from egosnap._model.tree import Place
from egosnap._read.resolving import Target
from egosnap._read.tabulating import holder_of
from egosnap._render.rows import Row, Sheet, as_data, sheet_of
from egosnap._select.captions import timeless
from egosnap.backend import Aim, Obstacle, Point, Scroll
from egosnap.errors import EgosnapWarning, StaleRefError, UnknownResultError

_Direction = Literal["up", "down", "left", "right", "top"]
_MOST_ROWS = 100_000
_SAFE_STRIDE = 0.8
"""In heights of the pane. What is in view is drawn, so this passes over no row."""
_OVERLAP = 3
"""The rows that two readings should share, when the stride is longer than that."""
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
    reel = _Reel(act, holder_of(resolver, subject, act.view), resolver.written)
    pile = _Pile()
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


def _sweep(reel: _Reel, pile: _Pile, progress: _Progress) -> None:
    """Go once from the top to the bottom."""
    reel.move("top")
    sheet = reel.read(_REDRAW_WAIT)
    # A chat loads its older messages at the top.
    while not _is_indexed(sheet) and len(sheet.rows) < _MOST_ROWS and reel.move("top"):
        sheet = reel.read(_MORE_WAIT)
    pile.begin(sheet)
    stride = _SAFE_STRIDE
    while len(pile.rows) < _MOST_ROWS and not 0 < reel.total[0] <= pile.passed:
        moved = reel.move("down", stride)
        later = reel.read(_REDRAW_WAIT if moved else _MORE_WAIT)
        if not moved and _signature(later) == _signature(sheet):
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


def _next_stride(reel: _Reel, sheet: Sheet) -> float:
    """A window draws more rows than are in view, and so can be crossed in longer strides."""
    if not (_is_indexed(sheet) and reel.length and reel.total[0] > 0):
        return _SAFE_STRIDE
    drawn = len({row.place.node.index for row in sheet.rows})
    return min(max(_SAFE_STRIDE, (drawn - _OVERLAP) * reel.length / reel.total[0]), _LONGEST_STRIDE)


def _shortfall(reel: _Reel, pile: _Pile) -> str:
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


def _is_indexed(sheet: Sheet) -> bool:
    return bool(sheet.rows) and all(row.place.node.index for row in sheet.rows)


def _signature(sheet: Sheet) -> list[object]:
    return [row.place.node.index or (row.place.node.offset, _gist(row)) for row in sheet.rows]


def _is_redrawn(earlier: Sheet, later: Sheet) -> bool:
    """Whether it shows other rows, and all of them. Cells may come some frames after their rows."""
    if _signature(earlier) == _signature(later) or len(later.rows) < len(earlier.rows) - 1:
        return False
    columns = later.titles.keys() or next((row.texts.keys() for row in earlier.rows), None)
    return all(row.texts.keys() == columns for row in later.rows)


def _gist(row: Row) -> str:
    return timeless("\n".join(row.texts.values()))


class _Pile:
    """The rows so far. Only their texts are kept."""

    def __init__(self) -> None:
        self.titles: dict[int, str] = {}
        self.rows: dict[int, dict[int, str]] = {}
        self.columns: set[int] = set()
        self.indexed = False
        self.passed = 0
        """This sweep has had every index up to this one."""
        self._latest: list[tuple[str, int | None]] = []

    def begin(self, sheet: Sheet) -> None:
        self.indexed = _is_indexed(sheet)
        self.passed = sheet.rows[0].place.node.index - 1 if self.indexed else 0
        self.add(sheet)

    def add(self, sheet: Sheet) -> bool:
        """Return False if rows may have been passed over since the last reading."""
        rows = [row for row in sheet.rows if row.place.node.index or any(row.texts.values())]
        if not (self._add_by_index(rows) if self.indexed else self._add_by_overlap(rows)):
            return False
        self.titles |= sheet.titles
        self.columns.update(sheet.titles, *(row.texts for row in rows))
        return True

    def _add_by_index(self, rows: list[Row]) -> bool:
        indexes = {row.place.node.index for row in rows}
        if indexes and min(indexes) > self.passed + 1:
            return False
        for row in rows:
            self.rows.setdefault(row.place.node.index, {}).update(row.texts)
        while self.passed + 1 in indexes:
            self.passed += 1
        # An index may stand for a row that is filtered out, and is never drawn.
        if len(rows) > 2 * _OVERLAP and min(indexes) >= self.passed - _OVERLAP:
            self.passed = max(self.passed, rows[-_OVERLAP].place.node.index)
        return True

    def _add_by_overlap(self, rows: list[Row]) -> bool:
        marks = [(_gist(row), row.place.node.offset) for row in rows]
        start = 0
        if self._latest and marks:
            text, offset = self._latest[-1]
            alike = [at for at, mark in enumerate(marks) if mark[0] == text]
            if not alike:
                return all(mark in self._latest for mark in marks)
            if offset is None:
                start = 1 + max(alike, key=lambda at: self._agreement(marks, at))
            else:
                start = 1 + min(alike, key=lambda at: abs((marks[at][1] or 0) - offset))
        self.rows.update(enumerate((row.texts for row in rows[start:]), len(self.rows) + 1))
        self._latest = marks or self._latest
        return True

    def _agreement(self, marks: list[tuple[str, int | None]], end: int) -> int:
        """Count the rows up to `end` that are the last ones of the reading before."""
        pairs = zip(reversed(marks[: end + 1]), reversed(self._latest), strict=False)
        return sum(one[0] == other[0] for one, other in pairs)


class _Reel:
    """The table or list in the page, which can be moved and read."""

    def __init__(self, act: Act, holder: Place, written: str) -> None:
        self._act, self._holder, self.written = act, holder, written
        self._sheet = sheet_of(holder)
        self._rolling = False
        """Whether the last move was a step up or down, which changes no columns."""
        self.unready = False
        self.length = 0.0
        """That of all its content, in heights of its pane. 0 if it is not known."""
        self._panes = {sideways: self._pane(sideways) for sideways in (False, True)}

    @property
    def total(self) -> tuple[int, int]:
        """The last row's index and the count of columns, as far as they are declared."""
        counted = (self._holder, *(row.place for row in self._sheet.rows[:1]))
        rows, columns = next((p.node.total for p in counted if p.node.total), (0, 0))
        return rows, columns

    def _pane(self, sideways: bool) -> Aim | None:
        holder, sides = self._holder, {"left", "right"} if sideways else {"above", "below"}
        rows = [row.place for row in self._sheet.rows]
        around = rows[len(rows) // 2].ancestors() if rows else ()
        near = (*around, *self._act.view.tree.below(holder))
        pane = next((p for p in near if sides.intersection(k for k, _ in p.node.details)), None)
        if pane is None and sideways:
            return None
        if pane and not sideways:
            self.length = 1 + sum(float(v[:-1]) for k, v in pane.node.details if k in sides)
        pane = pane or next(p for p in (holder, *holder.ancestors()) if p.node.handle)
        return Aim(tab=self._act.reader.tab, element=pane.element, frames=frames_around(pane))

    def move(self, direction: _Direction, amount: float = 1.0) -> bool:
        aim = self._panes[direction in ("left", "right")]
        if aim is None:
            return False
        result = self._act.input.perform(aim, Scroll(direction, amount), Point(0, 0))
        if isinstance(result, Obstacle):
            raise self._gone()
        self._rolling = direction in ("up", "down")
        return result.status != "declined"

    def read(self, patience: float) -> Sheet:
        """Read it once it has been drawn anew, or has stayed as it was for `patience` seconds."""
        earlier, since = self._sheet, time.monotonic()
        previous = earlier.titles, [row.texts for row in earlier.rows]
        for last in self._act.attempts():
            self._sheet = sheet = self._look()
            if (now := (sheet.titles, [row.texts for row in sheet.rows])) != previous:
                previous, since = now, time.monotonic()
            waiting = self._is_loading(sheet) and not self.unready
            still = time.monotonic() - since >= patience
            if not waiting and (still or (self._rolling and _is_redrawn(earlier, sheet))):
                break
            if last:
                self.unready |= waiting
                break
        return sheet

    def _is_loading(self, sheet: Sheet) -> bool:
        blank = (row for row in sheet.rows if not any(row.texts.values()))
        return any(row.place.node.index for row in blank) or any(
            inner.node.role == "loading"
            for row in sheet.rows
            for cell in cells_of(row.place)
            for inner in (cell, *cells_of(cell))
        )

    def _look(self) -> Sheet:
        holder, reader = self._holder, self._act.reader
        # A plain box that holds the rows is in no reading, so the one around it stands in.
        key = next(p for p in (holder, *holder.ancestors()) if p.node.handle).key
        found = reader.read(around=key[2] if key[0] == reader.tab else 0).tree.find(key)
        if found is None:
            raise self._gone()
        self._holder = found
        return sheet_of(found)

    def _gone(self) -> StaleRefError:
        return StaleRefError(
            f"{self.written} was removed or replaced while its rows were gathered. Try again."
        )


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
