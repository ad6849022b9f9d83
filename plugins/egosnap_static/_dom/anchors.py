"""The attributes that single an element out in its document. The core judges which will last."""

from collections import Counter

from egosnap_static._dom.tables import TABLES
from egosnap_static._dom.tree import Node


def anchors_of(node: Node) -> list[list[list[str]]]:
    if node.scope.host:
        return []
    found = []
    for name in filter(node.get, (*TABLES["anchorAttributes"], "id", "name")):
        # Radio buttons share a name, so their value is part of it.
        names = (name, "value") if name == "name" and node.matches("sharesItsName") else (name,)
        if _is_only_one(node, names):
            found.append([[each, node.get(each)] for each in names])
    return found


def _is_only_one(node: Node, names: tuple[str, ...]) -> bool:
    def values(each: Node) -> tuple[str | None, ...]:
        return tuple(map(each.attributes.get, names))

    census = node.scope.census
    if names not in census:
        census[names] = Counter(map(values, node.scope.nodes))
    return census[names][values(node)] == 1


def key_of(node: Node) -> str:
    """Return a record's own id."""
    return next(filter(None, map(node.get, TABLES["keyAttributes"])), "")
