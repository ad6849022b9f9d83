"""The numbers given to a caller, and what each is bound to."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from egosnap._identity.claims import Claim
from egosnap._identity.context.figures import has_date, steps_between
from egosnap._identity.context.gathering import context_of
from egosnap._identity.context.likeness import Likeness
from egosnap._identity.context.passages import Passage, Passages
from egosnap._identity.judging.causes import worded
from egosnap._identity.judging.doings import Doings
from egosnap._identity.judging.judge import Judge, Verdict
from egosnap._model.tree import Key, Place, Tree
from egosnap.errors import NotActionableError, StaleRefError, UnknownRefError

_TREES_KEPT = 3
_CAUSES_KEPT = 500
_FOLDINGS_KEPT = 100
_ABSENT_KEPT = 1_000
"""A capture cannot tell a removed element from a hidden one. So a tab keeps the refs of this many
that are absent, and as many more as its page has had controls at once."""
_NEXT_STEP = "Take a new snapshot and choose a ref from it."
_SAME = Verdict()


class _Binding:
    """Working out a context takes time, and most refs are never used. So a binding keeps the
    capture that it was last seen in, and works it out when it is needed or that is let go."""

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
        self._doings: dict[str, Doings] = {}
        self._folds: dict[int, tuple[str, object]] = {}
        self._foldings: deque[list[int]] = deque()
        """The numbers of the folds in each of the latest snapshots that had any."""
        self._widest: dict[str, int] = {}
        """The most controls that each tab's page has had at once."""
        self._causes: deque[tuple[range, str]] = deque(maxlen=_CAUSES_KEPT)
        self._retired: deque[tuple[int, Key]] = deque(maxlen=_CAUSES_KEPT)

    def number(
        self, places: Iterable[Place], tree: Tree, folds: Mapping[Place, object], whole: bool
    ) -> dict[Place, int]:
        """Give out the numbers of `places`: the ones they had, while they serve the same record.

        Those among them that are `folds` get a new number, which stands for what they map to.
        `whole` says that the caller is being shown the whole page.
        """
        numbers = {}
        with self._lock:
            bindings, doings = self._tabs.setdefault(tree.tab, {}), self.doings(tree.tab)
            review = _Review(tree, doings)
            for place in places:
                if place in folds:
                    numbers[place] = self._number_fold(tree.tab, folds[place])
                    continue
                key = place.key
                binding = bindings.get(key)
                verdict = _SAME
                if binding:
                    # What the latest action set off may only show now.
                    told = _everything if whole and key == doings.acted else None
                    verdict = review.verdict(binding, place, told, whole)
                    if not (whole or verdict.holds) and _may_be_clocks(verdict):
                        # Only watching tells, so it stays bound as it was until it is used.
                        numbers[place] = binding.number
                        continue
                    if verdict.unexplained:
                        self.retire(binding.number, worded(verdict.unexplained, tree))
                        binding = None
                if binding:
                    # A capture of part of the page would bind it to less than it is bound to.
                    if verdict.untold or not tree.partial:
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

    def doings(self, tab: str) -> Doings:
        with self._lock:
            return self._doings.setdefault(tab, Doings())

    def tell(
        self, earlier: Sequence[Tree], tree: Tree, told: Callable[[str], bool] | None, waited: bool
    ) -> None:
        """Bind the tab's refs to `tree`, as an outcome is telling the caller how that differs.

        `earlier` are the captures that the outcome compares it with, and `told` says which texts
        it prints, if not all. A ref is left as it was if its context had changed before that, or
        if it is in a record that is now another one. It is then refused when it is used.
        """
        with self._lock:
            doings = self.doings(tree.tab)
            review = _Review(tree, doings)
            befores = [(each, _Review(each, doings)) for each in dict.fromkeys(earlier)]
            acted = doings.acted and tree.find(doings.acted)
            for key, binding in self._tabs.get(tree.tab, {}).items():
                place = tree.find(key)
                if place is None:
                    continue
                if binding.seen and review.is_untouched(*binding.seen, place):
                    binding.seen = place, tree
                    continue
                # The caller knows what its own control did, even if there was too much to print.
                close = acted and _passage_of(acted, tree) is _passage_of(place, tree)
                for before, check in befores:
                    if was := before.find(key):
                        awaited = _everything if waited and close else None
                        if check.verdict(binding, was, awaited).holds:
                            binding.seen = was, before
                            shown = _everything if close or told is None else told
                            quickly = shown is _everything and review.likeness(
                                before
                            ).is_in_same_records(was, place)
                            if quickly or review.verdict(binding, place, shown).holds:
                                binding.seen = place, tree
                        break
            doings.note_outcome(earlier, tree)
            for each in (*earlier, tree):
                self._keep(each)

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

    def stale(self, number: int, advice: str = "") -> StaleRefError:
        with self._lock:
            causes = (cause for numbers, cause in self._causes if number in numbers)
            cause = next(causes, "its element has gone or changed")
        return StaleRefError(f"Ref @{number} is stale: {cause}. {advice or _NEXT_STEP}")

    def retire(self, number: int, cause: str) -> None:
        with self._lock:
            binding = self._live.pop(number, None)
            if binding:
                del self._tabs[binding.tab][binding.key]
                self._retired.append((number, binding.key))
                self._note_cause(number, cause)

    def lingers(self, ref: str, tree: Tree) -> bool:
        """Whether the element of a stale ref is still shown, and says something else."""
        with self._lock:
            keys = [key for number, key in self._retired if ref == f"@{number}"]
        return any(map(tree.find, keys))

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
            self._doings.pop(tab, None)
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
        oldest, bindings = trees.popleft(), self._tabs.setdefault(tree.tab, {})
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


class _Review:
    """Judges many bindings against one new capture, and shares the work between them."""

    def __init__(self, tree: Tree, doings: Doings) -> None:
        self._tree, self._doings = tree, doings
        self._judge = Judge()
        self._likeness: dict[Tree, Likeness] = {}

    def likeness(self, earlier: Tree) -> Likeness:
        if earlier not in self._likeness:
            self._likeness[earlier] = Likeness(earlier, self._tree)
        return self._likeness[earlier]

    def is_untouched(self, old: Place, earlier: Tree, new: Place) -> bool:
        return self.likeness(earlier).is_untouched(old, new)

    def verdict(
        self,
        binding: _Binding,
        place: Place,
        told: Callable[[str], bool] | None = None,
        reread: bool = False,
    ) -> Verdict:
        if binding.seen and self.is_untouched(*binding.seen, place):
            return _SAME
        old = context_of(*binding.seen) if binding.seen else binding.claim.context
        assert old
        known = self._doings.known_at(place, told, reread)
        return self._judge.verdict(old, context_of(place, self._tree), known)


def _passage_of(place: Place, tree: Tree) -> Passage:
    return Passages.of(place.frame, tree).standing(place)[0]


def _may_be_clocks(verdict: Verdict) -> bool:
    """Whether only times with no date have moved on, outside the control and its record."""
    return all(
        each.where in ("title", "text", "page")
        and steps_between(each.old, each.new)
        and not has_date(each.old)
        for each in verdict.unexplained
    )


def _everything(_: str) -> bool:
    return True
