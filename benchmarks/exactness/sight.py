"""Whether a person can see a box, at once or by scrolling. Nothing here uses egosnap."""

import re
from dataclasses import replace

from benchmarks.exactness.layout import Node, Rect

_SLIVER = 2
"""A box that shows no more pixels than this, across or down, cannot be read."""
_TRANSPARENT = re.compile(r"rgba\(.*, 0\)|.*/ 0\)")
_EMPTY_CLIP_PATH = re.compile(r"inset\(([5-9]\d|100)%\)|circle\(0(px|%)")
_SCROLLS = ("auto", "scroll")


def is_inked(node: Node) -> bool:
    """Tell whether a node's text has a size and a colour."""
    if node.style.get("font-size") == "0px":
        return False
    return not _TRANSPARENT.fullmatch(node.style.get("-webkit-text-fill-color", "")) or any(
        above.style.get("background-clip") == "text" for above in node.lineage()
    )


def is_seen(node: Node, rect: Rect) -> bool:
    """Tell whether enough of *rect*, a box of *node*, is left by the boxes around it."""
    if node.style.get("visibility") != "visible" or rect.width <= 0 or rect.height <= _SLIVER:
        return False
    least_width = min(_SLIVER, rect.width / 2)
    position = "static"
    for above in node.lineage():
        # A text node repeats the style of its parent.
        if above.name == "#text" or above.rect is None:
            continue
        if above.parent is None:
            beyond = rect.left >= above.rect.right or rect.top >= above.rect.bottom
            return rect.right > 0 and rect.bottom > 0 and not (position == "fixed" and beyond)
        if _hides_everything(above):
            return False
        if _contains(above, position):
            position = above.style["position"]
            rect = _through(above, above.rect, rect)
            if rect.width <= least_width or rect.height <= _SLIVER:
                return False
    return True


def _hides_everything(node: Node) -> bool:
    style = node.style
    if style["opacity"] == "0" or style["content-visibility"] == "hidden":
        return True
    edges = [float(edge) for edge in re.findall(r"(-?[\d.]+)px", style["clip"])]
    if len(edges) == 4 and style["position"] in ("absolute", "fixed"):
        top, right, bottom, left = edges
        if min(right - left, bottom - top) <= _SLIVER:
            return True
    return bool(_EMPTY_CLIP_PATH.match(style["clip-path"]))


def _contains(node: Node, position: str) -> bool:
    """Tell whether a node's overflow applies to a descendant that is positioned so."""
    if position not in ("absolute", "fixed") or node.style["transform"] != "none":
        return True
    return position == "absolute" and node.style["position"] != "static"


def _through(node: Node, frame: Rect, rect: Rect) -> Rect:
    """Return what shows of *rect* in a node. What a pane can scroll to shows where the pane is."""
    if node.name in ("html", "body") or node.style["display"] in ("inline", "table-row"):
        return rect
    if node.style["overflow-x"] in _SCROLLS:
        rect = replace(rect, left=frame.left, width=frame.width)
    elif node.style["overflow-x"] != "visible":
        left = max(rect.left, frame.left)
        rect = replace(rect, left=left, width=min(rect.right, frame.right) - left)
    if node.style["overflow-y"] in _SCROLLS:
        rect = replace(rect, top=frame.top, height=frame.height)
    elif node.style["overflow-y"] != "visible":
        top = max(rect.top, frame.top)
        rect = replace(rect, top=top, height=min(rect.bottom, frame.bottom) - top)
    return rect
