"""Chromium's layout of a page, as a tree with boxes. Nothing here uses egosnap."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from selenium.webdriver import Chrome

_STYLES = (
    "-webkit-text-fill-color background-clip clip clip-path content-visibility direction display "
    "font-size opacity overflow-x overflow-y position transform visibility"
)
_PSEUDO_ORDER = {"::marker": -3, "::before": -2, "::first-letter": -1, "::after": 1}


@dataclass(frozen=True)
class Rect:
    """In the coordinates of its own document, after transforms."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


@dataclass(frozen=True)
class TextBox:
    """The part of a text that lies on one line."""

    text: str
    rect: Rect
    continues: bool = False
    """It follows the previous box of the same text with no white space between them."""


@dataclass(eq=False)
class Node:
    name: str
    parent: "Node | None"
    """None for a document, even that of a frame."""
    attributes: dict[str, str]
    children: list["Node"] = field(default_factory=list)
    """As they are laid out: through slots, with generated content and a frame's document."""
    rect: Rect | None = None
    """For a document, the window. None if the node has no box."""
    style: dict[str, str] = field(default_factory=dict)
    boxes: list[TextBox] = field(default_factory=list)
    source: str = ""
    """The characters of a text node, or the value of a field."""
    selected: bool = False

    def lineage(self) -> Iterator["Node"]:
        """Yield this node and then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


def capture(driver: Chrome) -> Node:
    """Return the top document, with the frames that share its process."""
    taken = driver.execute_cdp_cmd(
        "DOMSnapshot.captureSnapshot", {"computedStyles": _STYLES.split()}
    )
    strings = [*taken["strings"], ""]  # An absent string has the index -1.
    documents = [_nodes(document["nodes"], strings) for document in taken["documents"]]
    for document, nodes in zip(taken["documents"], documents, strict=True):
        _lay_out(document, nodes, strings)
        for owner, content in _sparse(document["nodes"]["contentDocumentIndex"]):
            nodes[owner].children = [documents[content][0]]
    return documents[0][0]


def _nodes(table: dict[str, Any], strings: list[str]) -> list[Node]:
    nodes: list[Node] = []
    for at, parent in enumerate(table["parentIndex"]):
        pairs = [strings[index] for index in table["attributes"][at]]
        node = Node(
            strings[table["nodeName"][at]].lower(),
            nodes[parent] if parent >= 0 else None,
            dict(zip(pairs[::2], pairs[1::2], strict=True)),
            source=strings[table["nodeValue"][at]],
        )
        nodes.append(node)
        if node.parent:
            node.parent.children.append(node)
    for at, value in (*_sparse(table["inputValue"]), *_sparse(table["textValue"])):
        nodes[at].source = strings[value]
    for at in table["optionSelected"]["index"]:
        nodes[at].selected = True
    for node in nodes:
        node.children.sort(key=lambda child: _PSEUDO_ORDER.get(child.name, 0))
    return nodes


def _lay_out(document: dict[str, Any], nodes: list[Node], strings: list[str]) -> None:
    layout, boxes = document["layout"], document["textBoxes"]
    names = _STYLES.split()
    for at, bounds, style in zip(
        layout["nodeIndex"], layout["bounds"], layout["styles"], strict=True
    ):
        if nodes[at].rect is None:
            nodes[at].rect = Rect(*bounds)
            nodes[at].style = dict(zip(names, (strings[index] for index in style), strict=False))

    read_to: dict[int, int] = {}
    columns = (boxes[key] for key in ("layoutIndex", "start", "length", "bounds"))
    for at, start, length, bounds in sorted(zip(*columns, strict=True)):
        # A line that ends in an ellipsis is listed twice, whole and shortened.
        start, end = max(start, read_to.get(at, 0)), start + length
        if start < end:
            units = strings[layout["text"][at]].encode("utf-16-le", "replace")
            text = units[2 * start : 2 * end].decode("utf-16-le", "replace")
            box = TextBox(text, Rect(*bounds), continues=read_to.get(at) == start)
            nodes[layout["nodeIndex"][at]].boxes.append(box)
            read_to[at] = end


def _sparse(column: dict[str, list[int]]) -> Iterator[tuple[int, int]]:
    return zip(column["index"], column["value"], strict=True)
