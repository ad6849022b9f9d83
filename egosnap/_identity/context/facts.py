"""Facts: the separate texts, names and values that make up a ref's context."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

import attrs

from egosnap._identity.context.figures import CLOCK, FIGURE, has_date, stem_of
from egosnap._identity.context.vocabulary import (
    is_amount_label,
    is_id_label,
    is_state,
    is_state_label,
)
from egosnap._model.text import collapse, pieces, text_of, words
from egosnap._model.tree import BOX_ROLES, FIELD_ROLES, Place
from egosnap.backend import Captured

POPUP_ROLES = frozenset({"menu", "listbox"})
IGNORED_ROLES = POPUP_ROLES | {"tooltip", "progressbar", "meter", "log", "frame", "behind"}
"""What is in these says nothing about the controls beside them."""

Kind = Literal["text", "title", "link", "value", "message", "button", "control"]

_TEXT_KINDS: dict[str, Kind] = {
    "alert": "message", "status": "message", "heading": "title", "rowheader": "title",
}  # fmt: skip
_code = re.compile(r"[#№]\s?\d+|\b[A-Z]+[-_]?\d+\b|^\d{4,}$")
_single_identifier = re.compile(r"\S*\w[@._/-]\w\S*").fullmatch
_MAX_ALIGNED = 400
_shown = attrgetter("text", "url")


# Without slots it is made faster, and can remember what is worked out about it.
@attrs.frozen(slots=False)
class Fact:
    text: str
    stem: str
    """The text with its figures and clocks replaced. See `figures.stem_of`."""
    kind: Kind
    holder: int
    """The handle of the element that it is the name, the value or a text of."""
    at: tuple[int, int] | None = None
    """For a text, which child of its holder it is in, and which piece of that child it is."""
    label: str = ""
    """The header of its column, or else the text before it."""
    slot: tuple[int, ...] = ()
    """Where it stands in its record, to compare it with its counterparts in the others."""
    record: int = 0
    """In a passage, the handle of the record that it is in."""
    url: str = ""
    asks: bool = False
    """Whether it is on a line with a question mark."""

    @cached_property
    def is_figure(self) -> bool:
        """Whether it has no words, and no numbers that name."""
        return not words(self.stem.replace(FIGURE, " ").replace(CLOCK, " "))

    @cached_property
    def is_state(self) -> bool:
        """Whether its role, its label or its own words say that it is a state."""
        return self.kind == "message" or (
            self.kind != "title" and (is_state_label(self.label) or is_state(self.text))
        )

    @cached_property
    def may_name(self) -> bool:
        return not (self.is_figure or self.is_state)

    @cached_property
    def is_code(self) -> bool:
        """Whether it holds something like #1001 or INV-7, which belongs to one record only."""
        return _code.search(self.stem) is not None

    @cached_property
    def is_identifier(self) -> bool:
        """Whether it is a code, a file name, a slug or a numbered name. An address of a person is
        not one, as many records may have the same owner."""
        numbered = any(map(str.isdigit, self.stem)) and not has_date(self.stem)
        single = _single_identifier(self.stem) and not (has_date(self.stem) or "@" in self.stem)
        return bool(self.is_code or numbered or single) and not self.is_state

    @property
    def may_count(self) -> bool:
        """Whether it is a short bare number, which the next record may show too."""
        return self.text.isdecimal() and len(self.text) < 4 and not is_id_label(self.label)

    @cached_property
    def is_prominent(self) -> bool:
        """Whether it is a heading, a link, a code, or something like a file name or an email."""
        return bool(
            self.kind == "title" or self.url or self.is_code or _single_identifier(self.stem)
        ) and not (self.is_figure or self.is_state)


def address_of(place: Place) -> str:
    """Return a link's address, unless it is only there to make a button look like a link."""
    url = place.node.url
    if not url or url.startswith("javascript:") or url.endswith(("#", "#!")):
        return ""
    return "" if url == place.frame.document.url.partition("#")[0] else url


def facts_in_texts(texts: Iterable[tuple[int, str]]) -> list[Fact]:
    """Return the facts in some texts, each of which is given with the handle of its holder."""
    return [Fact(p, stem_of(p), "text", holder) for holder, text in texts for p in pieces(text)]


def title_of(place: Place) -> Fact:
    """Its `label` is the element's accessible name."""
    text = drawn_title(place.node)
    stem = stem_of(text)
    stem = text if stem == FIGURE else stem
    return Fact(text, stem, "title", place.node.handle, label=place.node.name, asks=_asks(text))


def drawn_title(node: Captured) -> str:
    """A heading's name also has its parts' labels, which tooltips rewrite with nothing to see."""
    return (node.role == "heading" and text_of(node)) or collapse(node.name)


def _asks(text: str) -> bool:
    return "?" in text or "？" in text or "؟" in text


def facts_of(holder: Place, at: int, label: str = "", record: int = 0) -> Iterator[Fact]:
    """Yield the facts of one child of `holder`: a text, or an element that is not looked into."""
    child = holder.children[at]
    if isinstance(child, Place):
        yield from _facts_of_element(child, label, record)
        return
    kind, handle, number = _TEXT_KINDS.get(holder.node.role, "text"), holder.node.handle, 0
    # A link shows its text as its name, or as its content if a label gives it another name.
    url = address_of(holder)
    kind = "link" if url else kind
    for line in filter(None, child.split("\n")):
        asks, texts, stemmed = _asks(line), pieces(line), stem_of(line)
        stems = texts if stemmed is line else pieces(stemmed)
        for text, stem in zip(texts, stems, strict=True):
            stem = _by_label(text, stem, label)
            yield Fact(text, stem, kind, handle, (at, number), label, (), record, url, asks)
            label, number = text, number + 1


def _facts_of_element(place: Place, label: str, record: int) -> Iterator[Fact]:
    node, url = place.node, address_of(place)
    name = collapse(node.name)
    # A drawn select is often named by what it shows.
    if name and name != node.value:
        is_label = node.role in FIELD_ROLES or node.role in BOX_ROLES or not node.control
        kind: Kind = "text" if is_label else "button" if node.role == "button" else "control"
        stem = _by_label(name, stem_of(name), label)
        yield Fact(name, stem, "link" if url else kind, node.handle, None, label, (), record, url)
    # An empty field has a fact too, so that what follows it keeps its place when it is filled.
    if node.value is not None or node.role in FIELD_ROLES:
        value, label = "" if node.secret else collapse(node.value or ""), name or label
        stem = FIGURE if node.role in ("spinbutton", "slider") else stem_of(value)
        stem = _by_label(value, stem, label)
        yield Fact(value, stem, "value", node.handle, label=label, record=record)


def _by_label(text: str, stem: str, label: str) -> str:
    """A bare number is an id under "No." and an amount under "Total", whatever its length."""
    if not (label and text.isdecimal()):
        return stem
    return (
        text if is_id_label(label) else FIGURE if is_amount_label(label) and len(text) < 7 else stem
    )


class Difference(NamedTuple):
    """One fact that was replaced, removed (`new` is None) or added (`old` is None)."""

    old: Fact | None
    new: Fact | None
    position: int
    """Where among the old facts."""


def differences(
    old: Sequence[Fact], new: Sequence[Fact], without: Container[int] = ()
) -> list[Difference]:
    """Compare two runs of facts, leaving out those of the records `without`."""
    if old is new or list(map(_shown, old)) == list(map(_shown, new)):
        return []
    kept = [at for at, fact in enumerate(old) if fact.record not in without] if without else ()
    if without and len(kept) < len(old):
        inner, positions = differences([old[at] for at in kept], new), [*kept, len(old)]
        return [each._replace(position=positions[each.position]) for each in inner]
    found: list[Difference] = []
    for olds, news in _aligned([fact.stem for fact in old], [fact.stem for fact in new]):
        gone, come = [*old[olds.start : olds.stop]], [*new[news.start : news.stop]]
        if list(map(_shown, gone)) == list(map(_shown, come)):
            continue
        if gone and not any(fact.kind in ("button", "control") for fact in gone):
            # Buttons that show under the pointer often take the place of a text.
            found += (Difference(None, fact, olds.stop) for fact in come if fact.kind == "button")
            come = [fact for fact in come if fact.kind != "button"]
        if len(gone) != len(come):
            # Pair a state with a state, so that a message that came with it is only an addition.
            come.sort(key=lambda fact: bool(gone) and fact.may_name != gone[0].may_name)
        for at, before in zip(olds, gone, strict=True):
            after = come.pop(0) if come else None
            if after is None or _shown(before) != _shown(after):
                filled = (fact if fact and fact.text else None for fact in (before, after))
                found.append(Difference(next(filled), next(filled), at))
        found += (Difference(None, after, olds.stop) for after in come)
    return sorted((each for each in found if _says_something(each)), key=lambda each: each.position)


def _says_something(difference: Difference) -> bool:
    return any(fact and fact.text for fact in (difference.old, difference.new))


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[~at] != new[~at]), shorter - head)
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    yield range(head), range(head)
    # Aligning takes quadratic time. Beyond the limit, facts are paired in order.
    if max(len(a), len(b)) > _MAX_ALIGNED:
        yield range(head, head + len(a)), range(head, head + len(b))
    else:
        for _, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            yield range(head + i, head + j), range(head + k, head + m)
    yield range(len(old) - tail, len(old)), range(len(new) - tail, len(new))
