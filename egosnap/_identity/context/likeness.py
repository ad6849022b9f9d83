"""Seeing quickly that nothing in a control's context has changed, without building that context.

A snapshot asks this of every control. It may answer no too often, but never yes wrongly, so it must
look at all that `gathering.context_of` reads.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from egosnap._identity.context.choices import (
    header_before,
    highlighted,
    is_in_navigation,
    marked_records,
)
from egosnap._identity.context.facts import POPUP_ROLES, address_of
from egosnap._identity.context.gathering import LEAD, REACH, passages_above
from egosnap._identity.context.passages import Passage, Passages
from egosnap._identity.context.records import Siblings, has_columns
from egosnap._model.text import pieces
from egosnap._model.tree import Frame, Place, Tree


class _Stir(NamedTuple):
    """Where a passage has changed, in terms of its old entries."""

    first: int
    reach: range
    """The entries that are near the change. It starts at -1 if the heading or the lead changed."""
    growth: int


class Likeness:
    def __init__(self, old: Tree, new: Tree) -> None:
        self._old, self._new = old, new
        self._around: dict[tuple[Place, Place], bool] = {}
        self._passages: dict[tuple[Passage, Passage], _Stir | None] = {}
        self._menus: dict[Place, bool] = {}
        self._calm: dict[tuple[Passage, Passage], bool] = {}
        self._frames: dict[Frame, tuple[Passages, Passages] | None] = {}
        a, b = old.document, new.document
        self._identical = old is new or (
            a.root is b.root and (a.url, a.title) == (b.url, b.title) and not b.frames
        )

    def is_untouched(self, old: Place, new: Place) -> bool:
        if self._identical or self._is_in_same_menu(old.parent, new.parent):
            return True
        if not self._is_same_inside(old, new):
            return False
        if new.node.url and address_of(new):
            return True
        both = self._passages_of(old.frame, new.frame)
        if both is None:
            return False
        (before, entry), (after, now) = both[0].standing(old), both[1].standing(new)
        stir = self._stir(before, after)
        if not self._is_calm_around(before, after, *both):
            above = passages_above(old, self._old), passages_above(new, self._new)
            if len(above[0]) != len(above[1]) or not all(map(self._has_same_lead, *above)):
                return False
            if not self._has_same_choice(before, after):
                return False
        if stir is None:
            return entry == now
        if now - entry != stir.growth * (entry > stir.first):
            return False
        if entry > stir.first:
            headers = header_before(old, before, entry), header_before(new, after, now)
            if len({header and header.node.name for header in headers}) > 1:
                return False
        if new.record is None:
            return not (entry in stir.reach or before.recurs(old) or after.recurs(new))
        siblings = Siblings.of(new.record, self._new)
        listed = len(siblings.places) > 1 and new.record not in siblings.headers
        # Only what comes before a list bears on its records, but that may be far off.
        return entry <= stir.first if listed else entry not in stir.reach

    def is_in_same_records(self, old: Place, new: Place) -> bool:
        """Whether it and its records are as they were, whatever has become of the text around."""
        if not self._is_same_inside(old, new):
            return False
        if old.frame.owner and new.frame.owner:
            return self.is_untouched(old, new)
        (before, _), (after, _) = self._standing(old, new)
        return bool(new.record) or not (before.recurs(old) or after.recurs(new))

    def _standing(self, old: Place, new: Place) -> tuple[tuple[Passage, int], tuple[Passage, int]]:
        before, after = Passages.of(old.frame, self._old), Passages.of(new.frame, self._new)
        return before.standing(old), after.standing(new)

    def _is_in_same_menu(self, old: Place | None, new: Place | None) -> bool:
        """Whether it is in a site's navigation that has not changed. Nothing else bears on that."""
        if old is None or new is None or old.node is not new.node:
            return False
        if new not in self._menus:
            menu = new.node.role == "navigation" and not (new.record or new.frame.owner)
            self._menus[new] = menu or self._is_in_same_menu(old.parent, new.parent)
        return self._menus[new]

    def _is_same_inside(self, old: Place, new: Place) -> bool:
        a, b = old.node, new.node
        if a is not b and (a.name, a.role, a.url, a.hint) != (b.name, b.role, b.url, b.hint):
            return False
        if (a.record or b.record) and not self._is_same_record(old, new):
            return False
        return self._is_same_around(old.parent, new.parent)

    def _is_same_around(self, old: Place | None, new: Place | None) -> bool:
        if old is None or new is None:
            return old is new
        same = self._around.get((old, new))
        if same is None:
            a, b = old.node, new.node
            same = (a.handle, a.role, a.record) == (b.handle, b.role, b.record)
            if b.record:
                same = same and self._is_same_record(old, new)
            elif b.role in POPUP_ROLES:
                same = same and is_in_navigation(new)
            same = same and (b.control or a.name == b.name)
            same = self._around[old, new] = same and self._is_same_around(old.parent, new.parent)
        return same

    def _is_same_record(self, old: Place, new: Place) -> bool:
        if old.node is not new.node and old.node != new.node:
            return False
        before, after = Siblings.of(old, self._old), Siblings.of(new, self._new)
        same_list = old.parent and new.parent and old.parent.node is new.parent.node
        if same_list and not (before.neighbours or after.neighbours):
            return True
        halves = before.halves.get(old, ()), after.halves.get(new, ())
        same = [half.node for half in halves[0]] == [half.node for half in halves[1]]
        return same and bool(same_list or not has_columns(new))

    def _passages_of(self, old: Frame, new: Frame) -> tuple[Passages, Passages] | None:
        """Return those of both, unless something that bears on the whole frame has changed."""
        if new not in self._frames:
            both = Passages.of(old, self._old), Passages.of(new, self._new)
            marked = [[each.node for each in marked_records(t)] for t in (self._old, self._new)]
            same = (
                (old.document.url, old.document.title) == (new.document.url, new.document.title)
                and marked[0] == marked[1]
                and both[0].masthead == both[1].masthead
                and not (old.owner and new.owner and not self.is_untouched(old.owner, new.owner))
            )
            self._frames[new] = both if same else None
        return self._frames[new]

    def _is_calm_around(self, old: Passage, new: Passage, olds: Passages, news: Passages) -> bool:
        """Whether no other passage that could bear on this one's controls has a new lead."""
        if (old, new) not in self._calm:
            others = _passages_around(old, olds), _passages_around(new, news)
            self._calm[old, new] = (
                len(others[0]) == len(others[1])
                and all(map(self._has_same_lead, *others))
                and self._has_same_choice(old, new)
            )
        return self._calm[old, new]

    def _has_same_choice(self, old: Passage, new: Passage) -> bool:
        before, after = highlighted(old, self._old), highlighted(new, self._new)
        return not (before or after) or [p.node for p in before] == [p.node for p in after]

    def _has_same_lead(self, old: Passage, new: Passage) -> bool:
        stir = self._stir(old, new)
        return stir is None or stir.reach.start >= 0

    def _stir(self, old: Passage, new: Passage) -> _Stir | None:
        if (old, new) not in self._passages:
            self._passages[old, new] = _stir_between(old, new)
        return self._passages[old, new]


def _passages_around(passage: Passage, passages: Passages) -> list[Passage]:
    found, above = [passage.next, passages.main], passage.above
    while above:
        found.append(above)
        above = above.above
    return [each for each in found if each and each is not passage]


def _stir_between(before: Passage, after: Passage) -> _Stir | None:
    old, new = before.signature, after.signature
    growth, everything = len(new) - len(old), range(-1, len(old) + 1)
    if (before.heading and before.heading.node) != (after.heading and after.heading.node):
        return _Stir(-1, everything, growth)
    if old == new:
        return None
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[~at] != new[~at]), shorter - head)
    if head <= _entries_for(LEAD, old):
        return _Stir(head, everything, growth)
    start = head - _entries_for(REACH + 1, reversed(old[:head]))
    stop = len(old) - tail + _entries_for(REACH + 1, old[len(old) - tail :])
    return _Stir(head, range(max(start - 1, 0), stop + 1), growth)


def _entries_for(facts: int, entries: Iterable[object]) -> int:
    """Return how many of the entries it takes, at most, to hold so many facts."""
    count = 0
    for entry in entries:
        if facts <= 0:
            break
        facts -= len(pieces(entry)) if isinstance(entry, str) else bool(getattr(entry, "name", ""))
        count += 1
    return count
