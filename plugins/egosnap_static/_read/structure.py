"""Describing landmarks, headings, lists and tables."""

from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.names import name_of
from egosnap_static._dom.tables import SETS
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Item
from egosnap_static._read.states import read_aria_states, read_range

_LEVELS = {f"h{level}": level for level in range(1, 7)}


def describe_structure(node: Node, item: Item) -> bool:
    """Fill in an item whose children have been read, and return whether it is worth keeping."""
    role = item.role
    gauge = role in ("progressbar", "meter")
    if not (item.children or gauge or role in SETS["cellRoles"]):
        return False
    if role == "heading":
        item.level = node.integer("aria-level", 0) or _LEVELS.get(node.tag, 2)
        item.name = name_of(node, role)
    elif role not in SETS["cellRoles"] and role not in SETS["unnamedRoles"]:
        item.name, item.anchors = name_of(node, role), anchors_of(node)
    if gauge:
        read_range(node, item)
    if item.record or role in ("columnheader", "gridcell"):
        read_aria_states(node, item)
    if node.tag == "ol" and _is_numbered(node):
        entries = [p for p in item.children if isinstance(p, Item) and p.role == "listitem"]
        step = -1 if node.has("reversed") else 1
        start = node.integer("start", len(entries) if step < 0 else 1)
        for index, entry in enumerate(entries):
            entry.level = start + step * index
    return True


def _is_numbered(node: Node) -> bool:
    declared, entry = node.style.declared, node.child("li")
    marker = declared.get("list-style-type", declared.get("list-style", node.get("type")))
    listed = entry is not None and entry.style.display == "list-item"
    renumbered = any(each.has("value") for each in elements(node.children))
    return listed and marker in ("", "1", "decimal") and not renumbered
