"""Wording what differs in a ref's context, for a refusal or for a note."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from egosnap._identity.context.gathering import Context
from egosnap._identity.judging.judge import Discrepancy
from egosnap._model.addresses import without_credentials
from egosnap._model.text import printable, quoted, shortened
from egosnap._model.tree import Tree

_MAX_TOLD = 3
_MAX_SHOWN = 8
_FIXED = {
    "moved": "it has moved to another record or dialog",
    "position": "its record has moved, and nothing else tells it from the others",
    "opener": "its menu now belongs to another control",
}
_SUBJECTS = {
    "record": "in its record", "text": "near it", "title": "in the headings above it",
    "page": "elsewhere on the page", "choice": "in the selection",
    "route": "in the page's address", "key": "in its record's id",
}  # fmt: skip


def worded(discrepancies: Sequence[Discrepancy], tree: Tree) -> str:
    """Say what changed: `in its record, "Asha" became "Ben"`."""
    phrases, last = [], ""
    if not tree.quotable:
        discrepancies = [Discrepancy(each.where) for each in discrepancies]
    distinct = list(dict.fromkeys(each._replace(holder=0) for each in discrepancies))
    for discrepancy in distinct[:_MAX_TOLD]:
        if discrepancy.where in _FIXED:
            phrases.append(_FIXED[discrepancy.where])
        elif discrepancy.where in _SUBJECTS:
            start = "" if discrepancy.where == last else f"{_SUBJECTS[discrepancy.where]}, "
            phrases.append(start + _became(discrepancy))
        else:
            phrases.append(f"its {discrepancy.where} {_became(discrepancy)}")
        last = discrepancy.where
    return "; ".join(phrases)


def _became(discrepancy: Discrepancy) -> str:
    if not (discrepancy.old or discrepancy.new):
        return "is no longer the same" if discrepancy.where not in _SUBJECTS else "a text changed"
    if not discrepancy.old:
        return f"{_quoted(discrepancy.new)} appeared"
    return f"{_quoted(discrepancy.old)} " + (
        f"became {_quoted(discrepancy.new)}" if discrepancy.new else "went"
    )


@functools.lru_cache(maxsize=2 * _MAX_TOLD)
def _quoted(text: str) -> str:
    """One change often ends many refs."""
    return quoted(shortened(printable(without_credentials(text)), 100))


def about(context: Context) -> str:
    """Say what a control is about now: its record, or else its heading and the text nearest it."""
    context = context.opener or context
    texts = [
        p.text
        for each in context.records[:1]
        for p in each.record.facts
        if p.text and p.kind != "button"
    ]
    if not texts:
        texts = [title.text for title in reversed(context.titles[:2]) if title.holder]
        for excerpt in context.excerpts[:1]:
            near = sorted(
                (at for at in excerpt.positions() if excerpt.facts[at].kind != "button"),
                key=lambda at: abs(at - (excerpt.at or 0)),
            )
            texts += (excerpt.facts[at].text for at in sorted(near[: _MAX_SHOWN - len(texts)]))
    shown = " · ".join(shortened(printable(text), 60) for text in texts[:_MAX_SHOWN] if text)
    return quoted(shown) if shown else ""
