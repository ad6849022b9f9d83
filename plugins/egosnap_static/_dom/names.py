"""Accessible names, in the order of accname 1.2: https://www.w3.org/TR/accname-1.2/"""

from typing import NamedTuple

from egosnap_static._dom import fields
from egosnap_static._dom.roles import role_of
from egosnap_static._dom.tables import SETS, TABLES
from egosnap_static._dom.text import collapse
from egosnap_static._dom.tree import Node

_MAX_DEPTH = 100
"""Half of what the script allows, as each level takes several frames of Python's stack."""


class _Traversal(NamedTuple):
    root: Node
    """The element being named."""
    role: str
    visited: set[Node]
    """Each element adds its text once, which also ends cycles."""
    referred: bool = False
    """Inside an aria-labelledby reference."""
    labelling: bool = False
    """Inside such a reference, or a label."""
    hidden: bool = False
    """Inside a reference or label that is hidden, where all content counts."""


def name_of(node: Node, role: str) -> str:
    trip = _Traversal(node, role, set())
    given = _from_labelled_by(node, trip, 0) or node.get("aria-label").strip()
    trip.visited.add(node)
    from_content = role in SETS["namedFromContent"] or node.tag == "summary"
    own = collapse(given or _from_host_language(node, trip, 0))
    # DEVIATION: a label names a drawn field that it holds or points to.
    if not own and role in SETS["fieldRoles"] | {"menu"} and node.tag not in SETS["labelableTags"]:
        own = collapse(_from_sources(_loose_labels(node), trip, 0))
    content = _from_children(node, trip, 0) if from_content and not own else ""
    # An icon font's glyph counts as content, though it collapses to nothing. The name is then
    # empty, and the tooltip is shown as a hint.
    if own or content.strip():
        return own or collapse(content)
    placeholder = node.attributes.get("placeholder", node.get("aria-placeholder"))
    return collapse(node.get("title")) or collapse(placeholder)


def _loose_labels(node: Node) -> list[Node]:
    labels = [*node.scope.pointing.get(node.get("id"), ()), node.closest("label")]
    return [label for label in labels if label and not label.control]


def is_aria_hidden(node: Node) -> bool:
    return node.get("aria-hidden") == "true"


def _contribution(node: Node, trip: _Traversal, depth: int) -> str:
    """Return what an element adds to the name of another."""
    if node in trip.visited or node.tag in SETS["skippedTags"] or depth > _MAX_DEPTH:
        return ""
    if node.tag == "br":
        return " "
    if not trip.hidden and (node.style.display == "none" or is_aria_hidden(node)):
        return ""
    invisible = not trip.hidden and not node.style.visible
    role = role_of(node)
    # DEVIATION: like browsers, we keep a submenu or subtree out of the name of its item.
    if role in ("group", "menu") and trip.role.startswith(("treeitem", "menuitem")):
        return ""
    is_popup = role == "menu" or (role == "listbox" and trip.role == "combobox")
    if is_popup and trip.labelling and depth > 1:
        return ""
    own = None if invisible or node.tag == "slot" else _own_text(node, role, trip, depth)
    trip.visited.add(node)
    if own is not None:
        return f" {own} "
    text = _from_children(node, trip, depth, invisible)
    if not invisible and not text.strip():
        text = node.attributes.get("title", text)
    return f" {text} " if node.style.boxed else text


def _own_text(node: Node, role: str, trip: _Traversal, depth: int) -> str | None:
    """Take the steps that come before Name From Content."""
    if not trip.referred and (referred := _from_labelled_by(node, trip, depth)):
        return referred
    if role in SETS["fieldRoles"] and node is not trip.root:
        return _embedded_value(node, role)
    trip.visited.add(node)
    text = node.get("aria-label").strip()
    if not text and role != "none":
        text = _from_host_language(node, trip, depth)
    return text or ("" if node.tag in ("select", "textarea") else None)


def _from_labelled_by(node: Node, trip: _Traversal, depth: int) -> str:
    sources = node.referenced("aria-labelledby")
    return _from_sources(sources, trip._replace(referred=True), depth) if sources else ""


def _from_sources(sources: list[Node], trip: _Traversal, depth: int) -> str:
    texts = []
    for source in sources:
        hider = next(filter(is_aria_hidden, source.lineage()), None)
        hidden = not source.rendered or bool(hider and hider not in trip.root.lineage())
        texts.append(_contribution(source, trip._replace(hidden=hidden, labelling=True), depth + 1))
    return " ".join(texts).strip()


def _embedded_value(node: Node, role: str) -> str:
    if fields.is_secret(node):
        return ""
    if node.tag == "select":
        return " ".join(map(fields.option_label, fields.selected_options(node)))
    if role == "listbox" or (role == "combobox" and node.tag != "input"):
        inner = [each for held in (node, *node.referenced("aria-owns")) for each in held.below()]
        chosen = [each.text() for each in inner if each.get("aria-selected") == "true"]
        if chosen or role == "listbox":
            return " ".join(chosen)
        if field := next((each for each in node.below() if each.tag == "input"), None):
            return _embedded_value(field, "textbox")
        lists = (each.text() for each in node.below() if each.get("role") == "listbox")
        return node.text().replace(next(lists, ""), "", 1)
    own = fields.value_of(node) if node.tag in fields.NATIVE_FIELDS else None
    if role in ("slider", "spinbutton"):
        return node.get("aria-valuetext") or node.get("aria-valuenow") or own or ""
    return node.text() if own is None else own


def _from_host_language(node: Node, trip: _Traversal, depth: int) -> str:
    """https://www.w3.org/TR/html-aam-1.0/#accessible-name-computations-by-html-element"""
    tag = node.tag
    if tag in SETS["labelableTags"]:
        kind = fields.input_type(node)
        if labelled := _from_sources(node.labels, trip, depth):
            return labelled
        if kind == "image":
            return node.get("alt") or node.get("value") or node.get("title") or "Submit"
        default = TABLES["buttonLabels"].get(kind)
        return "" if default is None else node.attributes.get("value", default)
    if tag in ("img", "area"):
        return node.get("alt")
    if tag in ("option", "optgroup"):
        return node.get("label")
    if (title := node.child("title")) and node.closest("svg"):
        return title.text()
    caption = node.child(TABLES["captionTags"].get(tag, ""))
    return _from_sources([caption], trip, depth) if caption else ""


def _from_children(node: Node, trip: _Traversal, depth: int, invisible: bool = False) -> str:
    text = ""
    for part in node.drawn:
        if isinstance(part, Node):
            text += _contribution(part, trip, depth + 1)
        elif not invisible:
            text += part
    for owned in node.referenced("aria-owns") if trip.labelling and not trip.referred else ():
        text += f" {_contribution(owned, trip, depth + 1)} "
    return text
