"""Judging whether a control still serves the record that the caller read.

Every difference between its context then and now must have an explanation. The rule is given in
words in docs/reference/targets.md.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

import attrs

from egosnap._identity.context.facts import Difference, Fact, differences, facts_in_texts
from egosnap._identity.context.figures import (
    without_counts,
)
from egosnap._identity.context.gathering import Context, Excerpt, Standing
from egosnap._identity.context.records import MAX_FACTS, Peers
from egosnap._identity.judging.drafts import is_first_save, with_draft
from egosnap._identity.judging.explanations import (
    Known,
    follows_route,
    is_measure,
    is_own_edit,
    is_same_route,
    state_in_words,
)
from egosnap._identity.judging.weighing import (
    is_renamed,
    renamings,
    unexplained_in_record,
    unexplained_nearby,
)

Where = Literal[
    "role", "name", "hint", "address", "record", "key", "position", "moved", "title", "text",
    "page", "choice", "route", "opener",
]  # fmt: skip
_position = attrgetter("position")


class Discrepancy(NamedTuple):
    """One thing that differs."""

    where: Where
    old: str = ""
    new: str = ""
    holder: int = 0
    """The element that now shows `new`."""


@attrs.define
class Verdict:
    unexplained: list[Discrepancy] = attrs.field(factory=list)
    untold: list[Discrepancy] = attrs.field(factory=list)
    """What differs harmlessly, and is news to the caller."""

    @property
    def holds(self) -> bool:
        return not self.unexplained


class Judge:
    """One judge serves many refs, and compares the lists and passages that they share only once."""

    def __init__(self) -> None:
        self._passages: dict[tuple[int, int], tuple[object, list[Difference]]] = {}
        self._reused: dict[tuple[Peers, Peers], bool] = {}
        self._weighed: dict[Hashable, list[Difference]] = {}

    def verdict(self, old: Context, new: Context, known: Known) -> Verdict:
        verdict = Verdict()
        self._compare(old, new, with_draft(known, new.route), verdict)
        return verdict

    def _compare(self, old: Context, new: Context, known: Known, verdict: Verdict) -> None:
        _compare_own(old, new, verdict)
        nows = {standing.record.handle: standing for standing in new.records}
        if old.dialog != new.dialog:
            verdict.unexplained.append(Discrepancy("moved"))
        for was in old.records:
            if now := nows.get(was.record.handle) or _stand_in(was, old, new):
                self._compare_record(was, now, new, known, verdict)
            else:
                verdict.unexplained.append(Discrepancy("moved"))
        if len(new.records) > len(old.records) and not (old.own.url or old.partial):
            # It is now taken to be in a record, which must be the one that stood beside it.
            read = _stems_of(old)
            unread = [f for f in new.records[0].names if f.kind != "button" and f.stem not in read]
            if unread and not known.told(unread[0].text):
                verdict.unexplained.append(Discrepancy("record", "", unread[0].text))
        _compare_titles(old, new, known, verdict)
        _compare_choice_and_route(old, new, known, verdict)
        for before, after in _paired(old.excerpts, new.excerpts):
            self._compare_excerpt(before, after, old, new, known, verdict)
        if old.masthead and old.masthead != new.masthead and not (old.partial or new.partial):
            self._compare_masthead(old, new, known, verdict)
        if old.opener and new.opener:
            if old.opener.handle != new.opener.handle:
                verdict.unexplained.append(Discrepancy("opener"))
            else:
                # An opener may show the choice that is being made, so its own name is not held.
                self._compare(
                    attrs.evolve(old.opener, own=new.opener.own), new.opener, known, verdict
                )
        if old.frame and new.frame:
            # Handles are only meaningful within one document.
            outside = Known(told=known.told, reread=known.reread, ticking=known.ticking)
            self._compare(old.frame, new.frame, outside, verdict)

    def _compare_masthead(self, old: Context, new: Context, known: Known, verdict: Verdict) -> None:
        key = id(old.masthead), id(new.masthead)
        if key not in self._passages:
            facts = facts_in_texts(old.masthead), facts_in_texts(new.masthead)
            self._passages[key] = (old, new), renamings(*facts)
        verdict.unexplained += (
            _discrepancy("page", change)
            for change in self._passages[key][1]
            if not known.told(_text(change.new))
        )

    def _compare_record(
        self, was: Standing, now: Standing, context: Context, known: Known, verdict: Verdict
    ) -> None:
        old, new = was.record, now.record
        if old.key != new.key and not (was.peers.are_counted and now.peers.are_counted):
            verdict.unexplained.append(Discrepancy("key", old.key, new.key))
        if old.position != new.position and was.has_twin:
            verdict.unexplained.append(Discrepancy("position"))
        changes = [
            change
            for change in new.differences_from(old)
            if not is_own_edit(change, known)
            and not (_is_name_of(change.old, context.handle) and context.own.name is not None)
            # Where the limit cuts a long record, what is added pushes its last facts out.
            and (change.new or not (context.partial or len(new.facts) >= MAX_FACTS))
        ]
        if not changes:
            return
        # A lone record may be a calendar or a wizard, whose own controls move it on.
        if was.is_alone and known.acted in (context.handle, *(fact.holder for fact in old.facts)):
            changes = [change for change in changes if not known.told(_text(change.new))]
        reused = not was.is_alone and self._is_reused(was.peers, now.peers)
        told = known.reread or all(known.told(_text(change.new)) for change in changes)
        unexplained = changes if reused else unexplained_in_record(was, changes, known, told)
        for change in changes:
            found = verdict.unexplained if change in unexplained else verdict.untold
            found.append(_discrepancy("record", change))

    def _is_reused(self, old: Peers, new: Peers) -> bool:
        """Whether the list gives its elements to other records, or has mostly been replaced.

        Then a row that keeps its name and changes its price is more likely another record.
        """
        if (old, new) not in self._reused:
            kept = [handle for handle in old.records if handle in new.records]
            renamed = sum(is_renamed(Standing(old.records[h], old), new) for h in kept)
            gone = len(old.records) - len(kept)
            self._reused[old, new] = renamed > 0 or gone > max(1, len(kept))
        return self._reused[old, new]

    def _compare_excerpt(
        self, was: Excerpt, now: Excerpt, old: Context, new: Context, known: Known, verdict: Verdict
    ) -> None:
        key = id(was.facts), id(now.facts)
        if key not in self._passages:
            # The facts are kept too, so that their ids are not used again.
            self._passages[key] = (was, now), differences(was.facts, now.facts, now.lists)
        if not (near := _within(self._passages[key][1], was.ranges)):
            return
        # The facts of a record are judged with that record, if they bear on this control at all.
        judged = {s.record.handle for s in old.records if len(s.record.facts) < MAX_FACTS}
        # Suggestions and results follow a field late, for as long as the caller types in it.
        last = was.at if known.typing_in == old.handle and was.at is not None else len(was.facts)
        changes = [
            change
            for change in near
            if change.position <= last
            and not (change.old and change.old.record in judged)
            and not _is_name_of(change.old, old.handle)
            # What is missing may lie outside a partial capture, or have become part of a list.
            and not (change.new is None and (new.partial or now.lists - was.lists))
            and not is_own_edit(change, known)
            and not follows_route(change, old.route, new.route)
            and not known.told(_text(change.new))
        ]
        if changes:
            unexplained = self._weigh(was, changes, bool(old.titles), known)
            for change in changes:
                if change in unexplained:
                    verdict.unexplained.append(_discrepancy("text", change))
                elif change.old:
                    verdict.untold.append(_discrepancy("text", change))

    def _weigh(
        self, was: Excerpt, changes: list[Difference], titled: bool, known: Known
    ) -> list[Difference]:
        # Under a title, and with nothing removed, it makes no difference which control is judged.
        if not (titled and all(change.new for change in changes)):
            return unexplained_nearby(was, changes, titled, known)
        key = (*map(id, changes), known.reread, known.paused, id(known.ticking))
        if key not in self._weighed:
            self._weighed[key] = unexplained_nearby(was, changes, titled, known)
        return self._weighed[key]


def _within(changes: list[Difference], ranges: Iterable[range]) -> list[Difference]:
    def index(position: int) -> int:
        return bisect_left(changes, position, key=_position)

    if not changes:
        return []
    indexes = {at for each in ranges for at in range(index(each.start), index(each.stop))}
    return [changes[at] for at in sorted(indexes)]


def _is_name_of(fact: Fact | None, handle: int) -> bool:
    return fact is not None and fact.holder == handle and fact.kind != "value" and not fact.at


def _compare_own(old: Context, new: Context, verdict: Verdict) -> None:
    a, b = old.own, new.own
    if a.role != b.role:
        verdict.unexplained.append(Discrepancy("role", a.role, b.role))
    if a.url and a.url != b.url:
        verdict.unexplained.append(Discrepancy("address", a.url, b.url))
    if a.hint and a.hint != b.hint:
        verdict.unexplained.append(Discrepancy("hint", a.hint, b.hint))
    if a.name != b.name and a.name is not None and b.name is not None:
        # A link may wear a badge. A button's figure may be what it will do, as in "Pay 12.00".
        badged = a.url and _without_badge(a.name) == _without_badge(b.name)
        counted = without_counts(a.name) == without_counts(b.name) != ""
        found = verdict.untold if counted or badged else verdict.unexplained
        found.append(Discrepancy("name", a.name, b.name, new.handle))


def _without_badge(name: str) -> str:
    return re.sub(r"(?<=\D)\s*\d{1,3}\+?$", "", name)


def _stand_in(was: Standing, old: Context, new: Context) -> Standing | None:
    """Return the facts that now stand where a record's did, if that is no longer taken for one.

    Cards, and records with no element, are known only by their likeness to their siblings. That
    ends when a list shrinks to one, or when one of them opens a menu.
    """
    if was is not old.records[0] or not was.record.guessed:
        return None
    fresh = new.records and all(
        new.records[0].record.handle != s.record.handle for s in old.records
    )
    facts = new.records[0].record.facts if fresh else new.excerpts[0].facts if new.excerpts else ()
    facts = (*new.titles[:1], *facts)
    then, now = (_index_in(each, new.handle) for each in (was.record.facts, facts))
    if then is None or now is None:
        return None
    pairs = zip(
        was.record.facts[::-1], facts[: now - then + len(was.record.facts)][::-1], strict=False
    )
    record = attrs.evolve(
        was.record, facts=tuple(attrs.evolve(b, slot=a.slot) for a, b in pairs)[::-1]
    )
    return Standing(record, Peers([record]))


def _index_in(facts: Sequence[Fact], handle: int) -> int | None:
    return next((at for at, fact in enumerate(facts) if fact.holder == handle), None)


def _stems_of(context: Context) -> set[str]:
    facts = [fact for each in context.records for fact in each.record.facts]
    facts += (fact for each in context.excerpts[:1] for fact in each.near())
    return {fact.stem for fact in (*facts, *context.titles)}


def _paired(old: Sequence[Excerpt], new: Sequence[Excerpt]) -> Iterable[tuple[Excerpt, Excerpt]]:
    """Pair each excerpt with the new one of the same heading, or else in order."""
    by_heading = {excerpt.title and excerpt.title.holder: excerpt for excerpt in new}
    for at, before in enumerate(old):
        after = by_heading.get(before.title and before.title.holder)
        if after or at < len(new):
            yield before, after or new[at]


def _compare_titles(old: Context, new: Context, known: Known, verdict: Verdict) -> None:
    for change in differences(old.titles, new.titles):
        before, after = change.old, change.new
        if before is None or known.told(_text(after)):
            continue
        if after is None:
            harmless = new.partial or not before.holder or before.stem in _stems_of(new)
        else:
            harmless = is_measure(before, after, known) or state_in_words(before, after)
        (verdict.untold if harmless else verdict.unexplained).append(_discrepancy("title", change))


def _compare_choice_and_route(old: Context, new: Context, known: Known, verdict: Verdict) -> None:
    before, after = old.chosen, new.chosen
    if before is not None and after is not None and not all(map(known.told, before ^ after)):
        verdict.unexplained.append(
            Discrepancy("choice", ", ".join(sorted(before)), ", ".join(sorted(after)))
        )
    if old.route and new.route and old.route != new.route and not known.told(new.route):
        same = is_same_route(old.route, new.route) or is_first_save(old.route, new.route, known)
        found = verdict.untold if same else verdict.unexplained
        found.append(Discrepancy("route", old.route, new.route))


def _text(fact: Fact | None) -> str:
    return fact.text if fact else ""


def _discrepancy(where: Where, change: Difference) -> Discrepancy:
    old, new = change.old, change.new
    if old and new and old.text == new.text:
        return Discrepancy(where, old.url, new.url)
    return Discrepancy(where, _text(old), _text(new), new.holder if new else 0)
