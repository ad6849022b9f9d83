"""The things that can explain one difference, taken on its own."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from urllib.parse import parse_qsl, urldefrag, urlsplit

import attrs

from egosnap._identity.context.facts import Difference, Fact
from egosnap._identity.context.figures import CLOCK, clock_key, gist_of, has_date, steps_between
from egosnap._identity.context.vocabulary import is_state, is_state_label


@attrs.frozen(kw_only=True)
class Known:
    """What is known beyond the two captures."""

    told: Callable[[str], bool] = lambda _: False
    """Whether the caller has been shown this new text, in answer to its own action."""
    reread: bool = False
    """The caller is being shown all of the new capture."""
    acted: int = 0
    """The handle of what the caller acted on, if `told` is about that action."""
    edited: Container[int] = ()
    """The handles of the fields that the caller has just changed."""
    drafted: Sequence[str] = ()
    """What the caller typed into a blank form, whose fields still hold it."""
    typing_in: int = 0
    """The handle of the field that still has the keyboard, and the caller's text."""
    ticking: Container[tuple[int, str]] = ()
    """The clocks that have been seen to run. See `figures.clock_key`."""
    paused: bool = False
    """The action has waited for a person, so any clock may have run on."""


def differ_in_figures(old: Fact, new: Fact | None) -> bool:
    if new is None:
        return old.is_figure
    if old.is_figure and new.is_figure:
        return True
    return gist_of(old.stem) == gist_of(new.stem) and old.url == new.url


def is_measure(old: Fact, new: Fact, known: Known) -> bool:
    """Whether only a figure differs, outside a question, or a clock that is known to run."""
    if CLOCK not in old.stem and not old.asks and differ_in_figures(old, new):
        return True
    steps = steps_between(old.text, new.text)
    if steps is None:
        return False
    undated = CLOCK in old.stem and not has_date(old.text)
    ticks = clock_key(new.holder, new.text) in known.ticking
    return ticks or (undated and (steps <= 1 or known.reread or known.paused))


def is_state_change(old: Fact, new: Fact | None) -> bool:
    if new is None:
        return old.is_state
    if (old.is_state or old.is_figure) and (new.is_state or new.is_figure):
        return old.is_state or new.is_state
    return state_in_words(old, new)


def state_in_words(old: Fact, new: Fact) -> bool:
    """Whether two texts differ only in a state: "Status: Open" or "Build 7 is running"."""
    a, b = old.stem.split(), new.stem.split()
    shorter = min(len(a), len(b))
    head = next((at for at in range(shorter) if a[at] != b[at]), shorter)
    tail = next((at for at in range(shorter - head) if a[~at] != b[~at]), shorter - head)
    before, after = (" ".join(each[head : len(each) - tail]) for each in (a, b))
    if head and not tail and is_state_label(a[head - 1]) and a[head - 1].endswith((":", "：")):
        return True
    # In "Open orders" the state is what the list is about.
    return head > 0 and is_state(before) and is_state(after)


def is_own_edit(change: Difference, known: Known) -> bool:
    fact = change.old or change.new
    return fact is not None and fact.kind == "value" and fact.holder in known.edited


def is_same_route(old: str, new: str) -> bool:
    """An address may gain parameters, and its fragment may follow the scrolling."""
    a, b = urlsplit(old), urlsplit(new)
    kept = set(parse_qsl(a.query) or [(a.query, "")] * bool(a.query)) <= set(
        parse_qsl(b.query, keep_blank_values=True)
    )
    routed = any(re.search(r"[/=\d]", each.fragment) for each in (a, b))
    return a.path == b.path and kept and not (routed and a.fragment and a.fragment != b.fragment)


def follows_route(change: Difference, old: str, new: str) -> bool:
    """Whether it is one link to a part of its own page, whose address went from `old` to `new`."""
    a, b = change.old, change.new
    if not (a and b and a.url and a.text == b.text):
        return False
    part = urldefrag(a.url).fragment
    return (a.url, b.url) == (f"{urldefrag(old).url}#{part}", f"{urldefrag(new).url}#{part}")


def is_remark_on(earlier: Iterable[Fact], old: Fact, new: Fact | None) -> bool:
    """Whether a word or two, such as a status that we do not know, follow an identifier."""
    plain = all(
        fact.kind == "text"
        and len(fact.text.split()) <= 2
        and not (fact.asks or fact.is_prominent or fact.is_identifier or has_date(fact.text))
        for fact in filter(None, (old, new))
    )
    return plain and any(fact.is_identifier and not fact.may_count for fact in earlier)
