"""Cards, the records that HTML does not name as such, and what sets a row apart from the rest."""

from __future__ import annotations

import re
from collections import Counter

import attrs

from egosnap_static._dom.anchors import key_of
from egosnap_static._dom.tables import LIMITS, PATTERNS, SETS
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Content, Item, finish, items_in, seen_text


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
    item.add_state("unread", PATTERNS["unreadClass"].search(node.get("class").lower()))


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
            if share >= plainest + LIMITS["muchBolderShare"] and "unread" not in item.states:
                item.add_state("bold", item.record or (len(rows) > 2 and "cell" not in role))


def wrap_cards(spans: list[Span], out: Content) -> None:
    """Replace the content of each child that is a card with one item."""
    candidates = list(filter(None, (_Candidate.of(span, out) for span in spans)))
    traits = [candidate.traits() for candidate in candidates]
    counts = Counter(trait for each in traits for trait in each)
    for candidate, own in zip(candidates, traits, strict=True):
        shared = sum(counts[trait] > 1 for trait in own)
        # A box with no text and only the controls that its siblings have is a toolbar.
        if (shared and (candidate.length or shared < len(own))) or candidate.is_called_card():
            span, parts = candidate.span, out[candidate.span.start : candidate.span.end]
            span.item = span.item or Item("generic", span.node.handle, children=finish(parts))
            mark_record(span.node, span.item, span.position)
            out[span.start : span.end] = [span.item, *[""] * (len(parts) - 1)]


def _takes_input(item: Item) -> bool:
    return item.role in SETS["fieldRoles"] or item.role in SETS["boxRoles"]


@attrs.frozen
class _Candidate:
    """A box that is small and plain enough to be a card."""

    span: Span
    items: list[Item]
    own: list[Item]
    """Its controls, except those of the records nested in it."""
    length: int

    @classmethod
    def of(cls, span: Span, out: Content) -> _Candidate | None:
        small = (
            span.controls <= LIMITS["cardControls"] and span.end - span.start <= LIMITS["cardParts"]
        )
        if span.role not in SETS["cardRoles"] or not small or span.prose > 2 * LIMITS["cardText"]:
            return None
        parts = out[span.start : span.end]
        items = list(items_in(parts))
        if any(not item.control and item.role not in SETS["cardPartRoles"] for item in items):
            return None
        length = len(seen_text(parts))
        if length > LIMITS["cardText"] or (not length and span.controls < 2):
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
            f"{item.role} {item.name or item.hint * (not _takes_input(item))}"
            for item in ([] if self._is_panel() else telling)
        ]
        acts = (
            i.role != "link" or class_name for i in telling if i in self.own and not _takes_input(i)
        )
        # One field with a button of its own is a form group.
        if self.length and self._own_fields() != 1 and any(acts):
            traits.append(",".join(item.role for item in controls))
        return {(node.tag, class_name, trait) for trait in traits}

    def _tells_of_record(self, control: Item) -> bool:
        """The fields of a form and the links of a paragraph repeat too, but make no record."""
        if control.url:
            scripted = bool(PATTERNS["scriptedUrl"].search(control.url))
            return scripted or self.span.node.tag not in SETS["proseTags"]
        if self.span.prose:
            return True
        if control.role in SETS["boxRoles"]:
            return not all(map(_takes_input, self.own))
        ornament = control.role == "generic" and self._own_fields()
        return not ornament and control.role not in SETS["fieldRoles"]

    def _own_fields(self) -> int:
        return sum(item.role in SETS["fieldRoles"] for item in self.own)

    def _is_panel(self) -> bool:
        """Whether it is a titled part of the page, with a list or a form in it."""
        titled = any(item.role == "heading" for item in self.items)
        return titled and (len(self.own) < self.span.controls or self._own_fields() > 1)

    def is_called_card(self) -> bool:
        """Whether the page itself says that it is a record."""
        node = self.span.node
        if not self.own or any(item.record and item.role == "generic" for item in self.items):
            return False
        return node.matches("keyedCard") or (
            bool(PATTERNS["cardClass"].search(node.get("class")))
            and self.span.controls <= LIMITS["loneCardControls"]
            and self.length <= LIMITS["loneCardText"]
            and not (all(map(_takes_input, self.own)) or self._is_panel())
            and (self.length > 0 or any(item.url or item.children for item in self.own))
            and not _is_layout_row(node)
        )


def _is_layout_row(node: Node) -> bool:
    """Whether it has the class "row", and the classes of its children begin with one same word."""
    stems = {"".join(re.findall("[a-z]+", n.get("class"))[:1]) for n in elements(node.drawn)}
    return "row" in node.get("class").split() and len(stems) == 1 and not stems & {"", "row"}
