"""Turning a context into the plain comparisons that a backend's gate makes as input arrives.

The gate does not judge. If a witness fails before any input, the core reads the page and judges
it anew. So witnesses leave out only what is sure to be explained: figures, clocks and states.
"""

from __future__ import annotations

from collections.abc import Iterator

from egosnap._identity.context.facts import Fact
from egosnap._identity.context.figures import CLOCK, has_date, stem_of
from egosnap._identity.context.gathering import Context, Standing
from egosnap._model.text import pieces
from egosnap._model.tree import Place
from egosnap.backend import ANY_TEXT, Witness

_MAX_PER_RECORD = 12


def witnesses_of(context: Context) -> tuple[Witness, ...]:
    """Return those for `Aim.witnesses`, which every backend compares."""
    return () if context.own.role == "document" else tuple(dict.fromkeys(_witnesses(context)))


def _witnesses(context: Context) -> Iterator[Witness]:
    handle, own = context.handle, context.own
    yield Witness(handle, "role", own.role)
    if own.name is not None:
        yield Witness(handle, "name", own.name)
    if own.hint:
        yield Witness(handle, "hint", own.hint)
    if own.url:
        yield Witness(handle, "url", own.url)
    for standing in context.records:
        record = standing.record
        if record.flat:
            continue
        yield Witness(record.handle, "around")
        if record.key and not standing.peers.are_counted:
            yield Witness(record.handle, "key", record.key)
        if standing.has_twin:
            yield Witness(record.handle, "position", str(record.position))
        for fact, pattern in _binding(standing, handle):
            if fact.kind != "value":
                yield Witness(fact.holder, "text", pattern)
            if fact.url:
                yield Witness(fact.holder, "url", fact.url)
    if context.dialog:
        yield Witness(context.dialog, "around")
        for fact in context.excerpts[0].near() if context.excerpts else ():
            if fact.asks and fact.holder:
                yield Witness(fact.holder, "text", _pattern(fact, figures=True))
    for title in context.titles:
        if title.holder:
            yield Witness(
                title.holder,
                "name",
                title.label if has_date(title.label) else _without_clocks(stem_of(title.label)),
            )


def surroundings_of(context: Context, place: Place) -> tuple[Witness, ...]:
    """Return those for `Aim.surroundings`. `context` must have been taken from `place`."""
    found = [Witness(context.handle, "route", context.route)] if context.route else []
    offsets = _Offsets(place)
    for standing in context.records:
        for fact, pattern in _binding(standing, context.handle):
            if fact.kind == "value":
                found.append(Witness(fact.holder, "value", pattern))
            elif standing.record.flat:
                found += offsets.witnesses(fact, pattern, strict=True)
    # The records around it have been dealt with, and the plain lists near it are often logs.
    near = [p for each in context.excerpts for p in each.near() if not p.record or p.label]
    inside = {standing.record.handle for standing in context.records}
    for fact in near:
        if fact.may_name and fact.kind != "button" and fact.record not in inside:
            found += offsets.witnesses(fact, _pattern(fact), strict=False)
    if opener := context.opener:
        menu = next(p for p in place.ancestors() if p.node.role in ("menu", "listbox")).node
        if menu.opener:
            found.append(Witness(menu.handle, "opener", str(menu.opener)))
        elif opener.expanded:
            found.append(Witness(opener.handle, "state", "expanded"))
        found += (each for each in witnesses_of(opener) if each.aspect == "text")
    found += (Witness(handle, "state", state) for handle, state in context.marks[:_MAX_PER_RECORD])
    return tuple(dict.fromkeys(each for each in found if each.handle))


def _binding(standing: Standing, target: int) -> Iterator[tuple[Fact, str]]:
    """Yield the facts of a record that must hold, each with the pattern that it must fit."""
    names = [fact for fact in standing.names if fact.kind != "button"]
    named = standing.is_alone or standing.peers.single_out(names)
    facts = (standing.codes or names) if named else standing.record.facts
    for fact in facts[:_MAX_PER_RECORD]:
        # The caller is about to change the target's own value.
        if fact.holder and fact.text and (fact.holder != target or fact.at):
            yield fact, _pattern(fact) if named else fact.text


def _pattern(fact: Fact, figures: bool = False) -> str:
    if has_date(fact.text) or (figures and CLOCK not in fact.stem):
        return fact.text
    return _without_clocks(fact.stem)


def _without_clocks(stem: str) -> str:
    return stem.replace(CLOCK, ANY_TEXT)


class _Offsets:
    """Says where a text stands among its holder's own: from the target, if that is in it too."""

    def __init__(self, target: Place) -> None:
        self._target = target
        self._starts: dict[int, list[int]] = {}

    def witnesses(self, fact: Fact, pattern: str, strict: bool) -> Iterator[Witness]:
        holder = self._target.frame.places.get(fact.holder) if fact.holder else None
        if holder is None or (holder is self._target and not fact.at):
            return
        if fact.at:
            offset = self._starts_in(holder)[fact.at[0]] + fact.at[1]
            yield Witness(fact.holder, "beside" if strict else "near", f"{offset} {pattern}")
        else:
            yield Witness(fact.holder, "value" if fact.kind == "value" else "name", pattern)

    def _starts_in(self, holder: Place) -> list[int]:
        if holder.node.handle not in self._starts:
            starts, count, origin = [], 0, 0
            for child in holder.children:
                starts.append(count)
                if isinstance(child, str):
                    count += len(pieces(child))
                elif child is self._target or child.contains(self._target):
                    origin = count
            self._starts[holder.node.handle] = [start - origin for start in starts]
        return self._starts[holder.node.handle]
