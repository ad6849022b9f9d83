"""Records that HTML does not name as such, and what sets one record apart from its siblings."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from egosnap_static._anchors import key_of
from egosnap_static._content import Content, Item, finish, items_in, seen_text
from egosnap_static._dom import Node, elements
from egosnap_static._tables import FIELD_ROLES, RECORD_ROLES, words

_MAX_CARD_PARTS = 400
_MAX_CARD_CONTROLS = 16
_MAX_CARD_TEXT = 1200
_CARD_PARTS = words(
    "code figure form generic group heading img list listitem menu meter progressbar radiogroup"
    " status text toolbar"
)
_card_class = re.compile(
    r"(^|[\s_-])(card|entry|item|record|row|tile)($|\s)|[a-z](Card|Item|Row)($|[\s_-])"
)
_unread_class = re.compile(r"(^|[\s_-])unread($|\s)", re.I)


class Span(NamedTuple):
    """A plain child that holds controls, and where its content lies in its parent's."""

    node: Node
    start: int
    end: int
    position: int
    boldness: float


def mark_record(node: Node, item: Item, position: int) -> None:
    item.record, item.position, item.key = True, position, key_of(node)
    item.add_state("unread", _unread_class.search(node.get("class")))


def mark_bold_records(content: Content) -> None:
    """Mark the records that are much bolder than the plainest of their siblings."""
    shares = {p: p.boldness for p in content if isinstance(p, Item) and p.boldness is not None}
    plainest = min(shares.values(), default=1)
    for record, share in shares.items():
        record.add_state("bold", share >= plainest + 0.4 and "unread" not in record.states)


def wrap_cards(spans: list[Span], out: Content) -> None:
    """Wrap the children that are built like a sibling, or called a card by the page."""
    traits = {span: _traits(span.node, out[span.start : span.end]) for span in spans}
    shared = Counter(trait for each in traits.values() for trait in each)
    for span, own in traits.items():
        node, parts = span.node, out[span.start : span.end]
        if not own or not (any(shared[each] > 1 for each in own) or _is_called_card(node, parts)):
            continue
        content = finish(parts)
        card = content[0]
        if len(content) > 1 or isinstance(card, str) or card.handle != node.handle:
            card = Item("generic", node.handle, children=content)
        mark_record(node, card, span.position)
        card.boldness = span.boldness
        out[span.start : span.end] = [card, *[""] * (len(parts) - 1)]


def _card_controls(parts: Content) -> list[Item]:
    """Return its controls, if it is small and has something to know it by."""
    if len(parts) > _MAX_CARD_PARTS:
        return []
    items = list(items_in(parts))
    controls = [item for item in items if item.control]
    if len(controls) > _MAX_CARD_CONTROLS or any(
        not item.control and item.role not in _CARD_PARTS for item in items
    ):
        return []
    text = seen_text(parts)
    known = (
        text
        or (len(controls) > 1 and any(item.url or item.children for item in controls))
        or any(item.role == "checkbox" and item.name for item in controls)
    )
    return controls if known and len(text) <= _MAX_CARD_TEXT else []


def _loose_controls(parts: Content) -> list[Item]:
    return [p for p in parts if isinstance(p, Item) and p.control and p.role not in FIELD_ROLES]


def _traits(node: Node, parts: Content) -> set[tuple[str, ...]]:
    """Return what a card may have in common with its siblings; nothing if it cannot be one.

    A form's groups share only that they hold fields, and columns that they hold other records, so
    for those it takes a control of the same name.
    """
    controls = _card_controls(parts)
    kind = (node.tag, *node.get("class").split()[:1])
    traits = {(*kind, "", item.role, item.name or item.hint) for item in controls}
    if controls and any(not item.record for item in _loose_controls(parts)):
        traits.add(kind)
    return traits


def _is_called_card(node: Node, parts: Content) -> bool:
    nested = any(item.record and item.role not in RECORD_ROLES for item in items_in(parts))
    if nested or not _loose_controls(parts):
        return False
    if node.has("data-id", "data-key", "data-row-key"):
        return True
    # In a layout grid, "row" holds columns.
    columns = any("col" in child.get("class") for child in elements(node.children))
    return bool(_card_class.search(node.get("class"))) and not columns
