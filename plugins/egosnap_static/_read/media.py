"""Content that is not text: images, icons, canvases, players and frames."""

from collections.abc import Callable

from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.names import name_of
from egosnap_static._dom.tables import GAPS, LIMITS, PATTERNS, SETS
from egosnap_static._dom.tree import Node
from egosnap_static._read.content import Item
from egosnap_static._read.hints import first_of, icon_words, image_words, parts_of, tooltip_of


def describe_media(
    node: Node, item: Item, frame_id: Callable[[Node], str], in_control: bool
) -> bool:
    """Return whether it is worth a line."""
    item.name = name_of(node, item.role)
    if item.role == "img":
        area = node.length("width", 0) * node.length("height", 0)
        small = area < LIMITS["largeImageArea"]
        if item.name or (small and not (is_picture(node) and not in_control)):
            return bool(item.name)
        item.hint = image_words(node)
        if small:
            item.gap = GAPS["drawing"] if node.tag == "svg" else GAPS["smallPicture"]
            return True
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


def is_picture(node: Node) -> bool:
    """Whether it is too large for an icon, and is not just the face of something to click."""
    area = node.length("width", 0) * node.length("height", 0)
    return area >= LIMITS["smallImageArea"] and not (node.outer and node.outer.style.pointer)


def has_untold_shapes(drawing: Node, controls: list[Item]) -> bool:
    offered = {item.handle for item in controls}
    return any(
        not any(each.handle in offered or each.tag == "defs" for each in shape.lineage())
        for shape in drawing.find("svgShape")
    )


def may_hold_content(node: Node, role: str) -> bool:
    """Whether it is a drawing, or a box with a picture's role, that may have text or controls."""
    if (role != "img" and node.tag != "svg") or node.style.tiny or node.style.faded:
        return False
    size = max(node.length("width", 300), node.length("height", 0))
    return bool(node.drawn) and size > LIMITS["iconSize"]


def sign_of(node: Node) -> Item | None:
    """Return what an element with no text stands for: a tick, or content still to come."""
    if not (node.get("class") or node.tag == "svg"):
        return None
    words = first_of(map(icon_words, parts_of(node) if node.tag == "svg" else [node]))
    if not SETS["verdictWords"].isdisjoint(words.split()):
        return Item("icon", hint=words)
    waits = node.style.boxed and PATTERNS["waitingClass"].search(node.get("class"))
    return Item("loading") if waits else None


def icon_in(cell: Node) -> Item | None:
    """Return the icon that is all that a cell shows."""
    parts = parts_of(cell)[1:]
    words = first_of(map(icon_words, parts))
    drawn = next((p for p in parts if p.tag == "svg" or (p.tag == "img" and p.get("src"))), None)
    if not drawn:
        return Item("icon", hint=words) if words else None
    hint = first_of(map(tooltip_of, parts)) or words or image_words(drawn)
    return Item("icon", hint=hint, gap="" if hint else GAPS["picture"])


def areas_of(image: Node) -> list[Node]:
    """Return the links of an image's map."""
    name = image.get("usemap")[1:] if image.tag == "img" else ""
    if not name:
        return []
    maps = (node for node in image.scope.nodes if node.tag == "map" and node.get("name") == name)
    return [
        area for each in maps for area in each.below() if area.tag == "area" and area.has("href")
    ]
