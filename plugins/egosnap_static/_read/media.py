"""Content that is not text: images, canvases, players and frames."""

from collections.abc import Callable

from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.names import name_of
from egosnap_static._dom.tables import GAPS, LIMITS, PATTERNS
from egosnap_static._dom.tree import Node
from egosnap_static._read.content import Item
from egosnap_static._read.hints import image_words


def describe_media(node: Node, item: Item, frame_id: Callable[[Node], str]) -> bool:
    """Return whether it is worth a line."""
    item.name = name_of(node, item.role)
    if item.role == "img":
        area = node.length("width", 0) * node.length("height", 0)
        if item.name or area < LIMITS["largeImageArea"]:
            return bool(item.name)
        item.hint = image_words(node)
    elif min(node.length("width", 300), node.length("height", 150)) < 2:
        return False
    elif item.role == "frame":
        if node.tag == "object" and not node.get("data"):
            return False
        item.anchors = anchors_of(node)
        if not PATTERNS["unreadableFrameType"].search(node.get("type")):
            item.frame = frame_id(node)
            return True
    elif item.role != "canvas":
        item.add_state("paused")
        item.control = node.has("controls")
        if item.role == "audio":
            return True
    item.gap = GAPS["picture"]
    return True


def areas_of(image: Node) -> list[Node]:
    """Return the links of an image's map."""
    name = image.get("usemap")[1:] if image.tag == "img" else ""
    if not name:
        return []
    maps = (node for node in image.scope.nodes if node.tag == "map" and node.get("name") == name)
    return [
        area for each in maps for area in each.below() if area.tag == "area" and area.has("href")
    ]
