"""Moving a table or list that draws only some of its rows, and reading it once it is redrawn."""

import re
import time
from typing import Literal

from egosnap._act.course import Act
from egosnap._act.verbs.pile import signature
from egosnap._identity.claims import frames_around
from egosnap._model.grid import cells_of
from egosnap._model.tree import Place
from egosnap._render.rows import Sheet, sheet_of
from egosnap.backend import Aim, Obstacle, Point, Scroll
from egosnap.errors import StaleRefError

_Direction = Literal["up", "down", "left", "right", "top"]
_ACROSS: dict[str, _Direction] = {"up": "left", "down": "right", "top": "left"}
_placeholder = re.compile(r"loading\W*|\w*\s?(?:…|\.\.\.)", re.I).fullmatch


class Reel:
    def __init__(self, act: Act, holder: Place, written: str) -> None:
        self._act, self._holder, self.written = act, holder, written
        self._sheet = sheet_of(holder)
        self._rolling = False
        """Whether the last move was a step up or down, which changes no columns."""
        self._lies_across = bool(holder.node.undrawn) and {*holder.node.undrawn} <= {
            "left",
            "right",
        }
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
        if self._lies_across and direction not in ("left", "right"):
            direction, amount = _ACROSS[direction], 1e6 if direction == "top" else amount
            self._rolling = True
        else:
            self._rolling = direction in ("up", "down")
        aim = self._panes[direction in ("left", "right")]
        if aim is None:
            return False
        result = self._act.input.perform(aim, Scroll(direction, amount), Point(0, 0))
        if isinstance(result, Obstacle):
            raise self._gone()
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
        texts = ("".join(row.texts.values()) for row in sheet.rows)
        return (
            any(row.place.node.index for row in blank)
            or any(map(_placeholder, texts))
            or any(
                inner.node.role == "loading"
                for row in sheet.rows
                for cell in cells_of(row.place)
                for inner in (cell, *cells_of(cell))
            )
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


def _is_redrawn(earlier: Sheet, later: Sheet) -> bool:
    """Whether it shows other rows, and all of them. Cells may come some frames after their rows."""
    if signature(earlier) == signature(later) or len(later.rows) < len(earlier.rows) - 1:
        return False
    if _has_thinned(earlier, later):
        return False
    columns = later.titles.keys() or {column for row in earlier.rows[:1] for column in row.texts}
    return all(row.texts.keys() == columns for row in later.rows)


def _has_thinned(earlier: Sheet, later: Sheet) -> bool:
    """Whether half of the rows that both hold lost words, as in a window that is still moving."""
    before, after = _word_counts(earlier), _word_counts(later)
    lost = [after[at] < before[at] for at in before.keys() & after.keys()]
    return any(lost) and 2 * sum(lost) >= len(lost)


def _word_counts(sheet: Sheet) -> dict[int, int]:
    return {
        at: sum(len(re.findall(r"\w+", text)) for text in row.texts.values())
        for row in sheet.rows
        if (at := row.place.node.index or row.place.node.offset) is not None
    }
