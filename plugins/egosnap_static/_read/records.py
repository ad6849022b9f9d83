"""Cards, the records that HTML does not name as such, and what sets a row apart from the rest."""

from __future__ import annotations

import re
from collections import Counter

import attrs

from egosnap_static._dom.anchors import key_of
from egosnap_static._dom.tables import BOX_ROLES, FIELD_ROLES, words
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Content, Item, finish, items_in, seen_text

_MAX_PARTS, _MAX_CONTROLS, _MAX_TEXT = 400, 16, 1200
_MAX_LONE_CONTROLS, _MAX_LONE_TEXT = 6, 300
_MUCH_BOLDER = 0.4
_CARD_ROLES = words("form generic group")
_CARD_PARTS = _CARD_ROLES | words(
    "code figure heading img list listitem menu meter progressbar radiogroup status text toolbar"
)
_PROSE_TAGS = words("blockquote dd dl dt p section")
_INPUT_ROLES = FIELD_ROLES | BOX_ROLES
_card_class = re.compile(
    r"(^|[\s_-])(card|entry|item|record|row|tile)($|\s)|[a-z](Card|Item|Row)($|[\s_-])"
)
_unread_class = re.compile(r"(^|[\s_-])unread($|\s)", re.I)


@attrs.define(eq=False)
class Span:
    """What one element added to the content of its parent."""

    node: Node
    role: str
    position: int = 0
    start: int = 0
    end: int = 0
    item: Item | None = None
    """Its own, if it has one."""
    controls: int = 0
    prose: int = 0
    """The length of its text outside labels and controls."""
    boldness: float | None = None
    """The share of its text that is bold."""


def mark_unread(node: Node, item: Item) -> None:
    item.add_state("unread", _unread_class.search(node.get("class")))


def mark_record(node: Node, item: Item, position: int) -> None:
    item.record, item.position, item.key = True, position, key_of(node)
    mark_unread(node, item)


def mark_bold_rows(spans: list[Span]) -> None:
    """Mark the records, or the controls of a kind, that are much bolder than their plainest."""
    kinds: dict[str, dict[Item, float]] = {}
    for span in spans:
        if span.item and (span.item.record or span.item.control) and span.boldness is not None:
            kinds.setdefault(span.role, {})[span.item] = span.boldness
    for role, rows in kinds.items():
        plainest = min(rows.values())
        for item, share in rows.items():
            if share >= plainest + _MUCH_BOLDER and "unread" not in item.states:
                item.add_state("bold", item.record or (len(rows) > 2 and "cell" not in role))


def wrap_cards(spans: list[Span], out: Content) -> None:
    """Replace the content of each child that is a card with one item."""
    candidates = list(filter(None, (_Candidate.of(span, out) for span in spans)))
    traits = [candidate.traits() for candidate in candidates]
    counts = Counter(trait for each in traits for trait in each)
    for candidate, own in zip(candidates, traits, strict=True):
        shared = sum(counts[trait] > 1 for trait in own)
        # With no text, it takes a control of its own to be known by. Else it is a toolbar.
        if (shared and (candidate.length or shared < len(own))) or candidate.is_called_card():
            span, parts = candidate.span, out[candidate.span.start : candidate.span.end]
            span.item = span.item or Item("generic", span.node.handle, children=finish(parts))
            mark_record(span.node, span.item, span.position)
            out[span.start : span.end] = [span.item, *[""] * (len(parts) - 1)]


@attrs.frozen
class _Candidate:
    """A box that is small and plain enough to be a card."""

    span: Span
    items: list[Item]
    own: list[Item]
    """Its controls, but for those of the records in it."""
    length: int

    @classmethod
    def of(cls, span: Span, out: Content) -> _Candidate | None:
        small = span.controls <= _MAX_CONTROLS and span.end - span.start <= _MAX_PARTS
        if span.role not in _CARD_ROLES or not small or span.prose > 2 * _MAX_TEXT:
            return None
        parts = out[span.start : span.end]
        items = list(items_in(parts))
        if any(not item.control and item.role not in _CARD_PARTS for item in items):
            return None
        length = len(seen_text(parts))
        if length > _MAX_TEXT or (not length and span.controls < 2):
            return None
        nested = set(items_in([item for item in items if item.record]))
        return cls(span, items, [i for i in items if i.control and i not in nested], length)

    def traits(self) -> set[tuple[str, ...]]:
        """Return what it would have in common with a sibling that is a record of the same kind."""
        node = self.span.node
        class_name = "".join(node.get("class").split()[:1])
        controls = [item for item in self.items if item.control]
        telling = list(filter(self._tells_of_record, controls))
        traits = [
            f"{item.role} {item.name or item.hint * (item.role not in _INPUT_ROLES)}"
            for item in ([] if self._is_panel() else telling)
        ]
        if self.length and any(
            item in self.own
            and item.role not in _INPUT_ROLES
            and (item.role != "link" or class_name)
            for item in telling
        ):
            traits.append(",".join(item.role for item in controls))
        return {(node.tag, class_name, trait) for trait in traits}

    def _tells_of_record(self, control: Item) -> bool:
        """The fields of a form and the links of a paragraph repeat too, but make no record."""
        if control.url:
            scripted = control.url.startswith("javascript:") or control.url.endswith("#")
            return scripted or self.span.node.tag not in _PROSE_TAGS
        if self.span.prose:
            return True
        if control.role in BOX_ROLES:
            return not self._only_takes_input()
        ornament = control.role == "generic" and any(i.role in FIELD_ROLES for i in self.own)
        return not ornament and control.role not in FIELD_ROLES

    def _only_takes_input(self) -> bool:
        return all(item.role in _INPUT_ROLES for item in self.own)

    def _is_panel(self) -> bool:
        """Whether it is a titled part of the page, with a list or a form in it."""
        fields = sum(item.role in FIELD_ROLES for item in self.own)
        titled = any(item.role == "heading" for item in self.items)
        return titled and (len(self.own) < self.span.controls or fields > 1)

    def is_called_card(self) -> bool:
        """Whether the page itself says that it is a record."""
        node = self.span.node
        if not self.own or any(item.record and item.role == "generic" for item in self.items):
            return False
        return node.has("data-id", "data-key", "data-row-key") or (
            bool(_card_class.search(node.get("class")))
            and self.span.controls <= _MAX_LONE_CONTROLS
            and self.length <= _MAX_LONE_TEXT
            and not (self._only_takes_input() or self._is_panel())
            and (self.length > 0 or any(item.url or item.children for item in self.own))
            # In a layout grid, "row" holds columns.
            and not any("col" in child.get("class") for child in elements(node.children))
        )
