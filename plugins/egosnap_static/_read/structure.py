"""Describing landmarks, headings, lists and tables."""

from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.names import name_of
from egosnap_static._dom.tables import SETS
from egosnap_static._dom.tree import Node
from egosnap_static._read.cells import number_items
from egosnap_static._read.content import Item
from egosnap_static._read.states import mark_chosen, read_aria_states, read_range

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
    lead = item.children[0] if item.children else None
    if (item.record or role in SETS["cellRoles"]) and not (isinstance(lead, Item) and lead.control):
        mark_chosen(node, item)
    if node.tag == "ol":
        number_items(node, item)
    return True
