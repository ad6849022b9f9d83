"""The numbers given to a caller, and what each is bound to."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping

import attrs

from egosnap._identity.witnesses import first_broken, surroundings_of, what_changed, witnesses_of
from egosnap._model.text import quoted, shortened
from egosnap._model.tree import DIALOG_ROLES, Key, Place, Tree
from egosnap.backend import Element, Witness
from egosnap.errors import NotActionableError, StaleRefError, UnknownRefError

_TREES_KEPT = 3
_CAUSES_KEPT = 500
_FOLDINGS_KEPT = 100
_ABSENT_KEPT = 1_000
"""A capture cannot tell a removed element from a hidden one. So a tab keeps the refs of this many
that are absent, and as many more as its page has had controls at once."""
_NEXT_STEP = "Take a new snapshot and choose a ref from it."


@attrs.frozen(kw_only=True)
class Claim:
    """An element as the caller saw it."""

    element: Element
    witnesses: tuple[Witness, ...]
    frames: tuple[Element, ...]
    summary: str
    outer: tuple[tuple[Witness, ...], ...] = ()
    """The witnesses of the records around each of `frames`."""

    @classmethod
    def on(cls, place: Place, tree: Tree) -> Claim:
        return cls(
            element=place.element,
            witnesses=witnesses_of(place, tree),
            frames=frames_around(place),
            summary=summary_of(place),
            outer=tuple(
                tuple(surroundings_of(owner, tree)) if owner.record else ()
                for owner in _owners(place)
            ),
        )

    def first_broken(self, place: Place, tree: Tree) -> Witness | None:
        checks = [(self.witnesses, place), *zip(self.outer, _owners(place), strict=False)]
        return next(filter(None, (first_broken(*check, tree) for check in checks)), None)


def _owners(place: Place) -> Iterator[Place]:
    while owner := place.frame.owner:
        yield owner
        place = owner


def frames_around(place: Place) -> tuple[Element, ...]:
    return tuple(owner.element for owner in _owners(place))


def summary_of(place: Place) -> str:
    """Name an element in a message: `[button] "Save"`."""
    node = place.node
    if node.hint and not node.name:
        return f"[{place.label}] hint={quoted(node.hint)}"
    return f"[{place.label}] {quoted(shortened(node.name))}" if node.name else f"[{place.label}]"


class _Binding:
    """Choosing witnesses takes time and most refs are never used, so a binding keeps the capture
    that it was last seen in, and chooses them when they are needed or the capture is let go."""

    __slots__ = ("key", "number", "seen", "settled", "tab")

    def __init__(self, number: int, key: Key, place: Place, tree: Tree) -> None:
        self.number = number
        self.key = key
        self.tab = tree.tab
        self.seen: tuple[Place, Tree] | None = place, tree
        self.settled: Claim | None = None

    @property
    def claim(self) -> Claim:
        if self.seen:
            self.settled, self.seen = Claim.on(*self.seen), None
        assert self.settled
        return self.settled


class Refs:
    """The refs of one browser. A number is given once."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self.last = 0
        self._live: dict[int, _Binding] = {}
        self._tabs: dict[str, dict[Key, _Binding]] = {}
        self._trees: dict[str, deque[Tree]] = {}
        self._folds: dict[int, tuple[str, object]] = {}
        self._foldings: deque[list[int]] = deque()
        """The numbers of the folds in each of the latest snapshots that had any."""
        self._widest: dict[str, int] = {}
        """The most controls that each tab's page has had at once."""
        self._causes: deque[tuple[range, str]] = deque(maxlen=_CAUSES_KEPT)

    def number(
        self, places: Iterable[Place], tree: Tree, folds: Mapping[Place, object]
    ) -> dict[Place, int]:
        """Give out the numbers of `places`: the ones they had, while their witnesses hold.

        Those among them that are `folds` get a new number, which stands for what they map to.
        """
        numbers = {}
        same: dict[tuple[Place, Place], bool] = {}
        with self._lock:
            bindings = self._tabs.setdefault(tree.tab, {})
            for place in places:
                if place in folds:
                    numbers[place] = self._number_fold(tree.tab, folds[place])
                    continue
                key = place.key
                binding = bindings.get(key)
                if binding and not (binding.seen and _unchanged(binding.seen[0], place, same)):
                    broken = binding.claim.first_broken(place, tree)
                    if broken:
                        self.retire(binding.number, what_changed(broken, key[2]))
                        binding = None
                if binding:
                    binding.seen = place, tree
                else:
                    self.last += 1
                    binding = _Binding(self.last, key, place, tree)
                    bindings[key] = self._live[self.last] = binding
                numbers[place] = binding.number
            self._keep(tree)
            if folds:
                self._keep_folds([numbers[place] for place in folds if place in numbers])
        return numbers

    def _number_fold(self, tab: str, fold: object) -> int:
        self.last += 1
        self._folds[self.last] = tab, fold
        return self.last

    def _keep_folds(self, numbers: list[int]) -> None:
        self._foldings.append(numbers)
        if len(self._foldings) > _FOLDINGS_KEPT:
            for number in self._foldings.popleft():
                if self._folds.pop(number, None):
                    self._note_cause(number, "it is a fold of a snapshot from long ago")

    def fold(self, number: int, tab: str) -> object | None:
        owner, fold = self._folds.get(number, (None, None))
        return fold if owner == tab else None

    def claim(self, number: int, tab: str) -> Claim:
        with self._lock:
            binding = self._live.get(number)
            if not 0 < number <= self.last:
                raise UnknownRefError(f"Ref @{number} was never given out. {_NEXT_STEP}")
            if self.fold(number, tab):
                raise NotActionableError(
                    f'Ref @{number} is a fold. Open it with snapshot(within="@{number}").'
                )
            if binding is None:
                raise self.stale(number)
            if binding.tab != tab:
                raise UnknownRefError(
                    f"Ref @{number} belongs to another tab. Use it on the page that gave it out."
                )
            return binding.claim

    def stale(self, number: int) -> StaleRefError:
        with self._lock:
            causes = (cause for numbers, cause in self._causes if number in numbers)
            cause = next(causes, "its element has gone or changed")
        return StaleRefError(f"Ref @{number} is stale: {cause}. {_NEXT_STEP}")

    def retire(self, number: int, cause: str) -> None:
        with self._lock:
            binding = self._live.pop(number, None)
            if binding:
                del self._tabs[binding.tab][binding.key]
                self._note_cause(number, cause)

    def _note_cause(self, number: int, cause: str) -> None:
        first = number
        if self._causes and (self._causes[-1][0].stop, self._causes[-1][1]) == (number, cause):
            first = self._causes.pop()[0].start
        self._causes.append((range(first, number + 1), cause))

    def retire_tab(self, tab: str, cause: str) -> None:
        with self._lock:
            numbers = [binding.number for binding in self._tabs.pop(tab, {}).values()]
            numbers += [n for n, (owner, _) in self._folds.items() if owner == tab]
            for number in sorted(numbers):
                self._live.pop(number, None)
                self._folds.pop(number, None)
                self._note_cause(number, cause)
            self._widest.pop(tab, None)
            self._trees.pop(tab, None)

    def notice(self, tree: Tree) -> None:
        """Retire the refs of the tab's earlier page, if `tree` shows another."""
        with self._lock:
            trees = self._trees.get(tree.tab)
            if trees and trees[-1].document.identity != tree.document.identity:
                self.retire_tab(tree.tab, "the page has navigated")

    def _keep(self, tree: Tree) -> None:
        trees = self._trees.setdefault(tree.tab, deque())
        if tree not in trees:
            trees.append(tree)
        if len(trees) <= _TREES_KEPT:
            return
        oldest, bindings = trees.popleft(), self._tabs[tree.tab]
        for binding in [each for each in bindings.values() if each.seen and each.seen[1] is oldest]:
            _ = binding.claim
            # Those that were last shown longest ago come first.
            bindings[binding.key] = bindings.pop(binding.key)
        if len(bindings) > _ABSENT_KEPT:
            self._forget_absent(oldest, tree)

    def _forget_absent(self, oldest: Tree, tree: Tree) -> None:
        controls = sum(place.node.control for place in oldest.places)
        widest = self._widest[tree.tab] = max(controls, self._widest.get(tree.tab, 0))
        bindings = self._tabs[tree.tab].values()
        absent = [each.number for each in bindings if not each.seen and not tree.find(each.key)]
        for number in sorted(absent[: -_ABSENT_KEPT - widest]):
            self.retire(number, "no snapshot has shown it for a long time")


def _unchanged(old: Place, new: Place, same: dict[tuple[Place, Place], bool]) -> bool:
    """Whether everything from which witnesses are chosen is as it was."""
    a, b = old.node, new.node
    if a.name != b.name or a.role != b.role or a.url != b.url or a.hint != b.hint or a.record:
        return False
    if old.section or new.section:
        if not (old.section and new.section):
            return False
        a, b = old.section.node, new.section.node
        if a.handle != b.handle or a.name != b.name:
            return False
    return _same_around(old.parent, new.parent, same)


def _same_around(
    old: Place | None, new: Place | None, same: dict[tuple[Place, Place], bool]
) -> bool:
    if old is None or new is None:
        return old is new
    verdict = same.get((old, new))
    if verdict is None:
        node = old.node
        compared = node.record or node.role in DIALOG_ROLES
        verdict = same[old, new] = (
            node == new.node if compared else node.handle == new.node.handle
        ) and _same_around(old.parent, new.parent, same)
    return verdict
