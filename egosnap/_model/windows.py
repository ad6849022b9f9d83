"""Saying how much of its content a list, grid, log or editor draws."""

from collections.abc import Iterator, Sequence

from egosnap._model.grid import cells_of, is_header, rows_of
from egosnap._model.tree import TABLE_ROLES, Place

_SET_ROLES = ("list", "listbox", "feed")


def window_of(place: Place) -> str:
    """Return "20 of 10,000 rows, more below", or nothing if all of it is drawn."""
    node = place.node
    said = ""
    if node.total and node.role in TABLE_ROLES:
        said = "; ".join(filter(None, (_rows(place), _columns(place))))
    elif node.role in _SET_ROLES or "scrollable" in node.states:
        said = _items(place)
    if node.undrawn and not said:
        return f"some {'lines' if node.role == 'textbox' else 'rows'}, {_more(node.undrawn)}"
    return said


def _more(sides: Sequence[str]) -> str:
    return f"more {' and '.join(sides)}"


def _part(count: int, indexes: set[int], first: int, last: int, noun: str) -> str:
    """All of them would run from `first` to `last`, which is negative if it is not known."""
    sides = ["above"] * (min(indexes, default=0) > first)
    sides += ["below"] * bool(indexes and not 0 < last <= max(indexes))
    total = last - first + 1
    if last < 0:
        return f"{count:,} {noun}, {_more(sides) if sides else 'and there are more'}"
    if count >= total:
        return ""
    return f"{count:,} of {total:,} {noun}" + (f", {_more(sides)}" if sides else "")


def _rows(table: Place) -> str:
    rows = list(rows_of(table))
    heads = {row.node.index or -row.index for row in rows if is_header(row)}
    body = [row for row in rows if not is_header(row)]
    indexes = {row.node.index for row in body if row.node.index}
    # A header that is drawn as a table of its own is still counted.
    first = len(heads) + 1 if heads or min(indexes, default=0) != 2 else 2
    last = table.node.total[0]
    return _part(len(indexes) or len(body), indexes, first, last, "rows") if last else ""


def _columns(table: Place) -> str:
    total = table.node.total[1]
    drawn = {
        cell.node.index + step
        for row in rows_of(table)
        for cell in cells_of(row)
        for step in range(cell.node.span[0] if cell.node.span else 1)
        if cell.node.index
    }
    return f"{len(drawn)} of {total:,} columns" if 0 < len(drawn) < total else ""


def _counted_in(place: Place) -> Iterator[Place]:
    for child in place.children:
        if isinstance(child, Place):
            if child.node.total and child.node.role not in TABLE_ROLES:
                yield child
            elif child.node.role == "group":
                yield from _counted_in(child)


def _items(place: Place) -> str:
    items = list(_counted_in(place))
    totals = {item.node.total[0] for item in items}
    if len(totals) != 1:
        return ""
    indexes = {item.node.index for item in items if item.node.index}
    return _part(len(items), indexes, 1, totals.pop(), "items")
