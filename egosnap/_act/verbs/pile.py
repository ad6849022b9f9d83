"""Joining the readings of a table or list that is being scrolled, so that each row counts once."""

from egosnap._render.rows import Row, Sheet
from egosnap._select.captions import timeless

OVERLAP = 3
"""The rows that two readings should share."""


def is_indexed(sheet: Sheet) -> bool:
    return bool(sheet.rows) and all(row.place.node.index for row in sheet.rows)


def signature(sheet: Sheet) -> list[object]:
    return [row.place.node.index or (row.place.node.offset, _gist(row)) for row in sheet.rows]


def _gist(row: Row) -> str:
    return timeless("\n".join(row.texts.values()))


class Pile:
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
        self.indexed = is_indexed(sheet)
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
        if len(rows) > 2 * OVERLAP and min(indexes) >= self.passed - OVERLAP:
            self.passed = max(self.passed, rows[-OVERLAP].place.node.index)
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
