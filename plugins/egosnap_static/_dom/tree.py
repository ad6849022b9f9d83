"""A parsed document: its elements, its shadow trees, and the tree as it would be drawn."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs
from selectolax.lexbor import LexborHTMLParser, LexborNode

from egosnap_static._dom.style import Style, pixels, style_of
from egosnap_static._dom.tables import SELECTORS, SETS, TABLES, words
from egosnap_static._dom.text import clipped

_SHADOW_HOSTS = words(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span"
)
_MAX_DEPTH = 512
"""As in browsers, elements that would lie deeper become siblings."""
_UNSTYLED = Style()
_integer = re.compile(r"\s*([+-]?[0-9]{1,9})")


@attrs.define(eq=False)
class Scope:
    """The document, or one shadow tree. Ids and labels do not cross between scopes."""

    host: Node | None = None
    nodes: list[Node] = attrs.field(factory=list)
    """Its elements, in document order."""
    top: list[Node | str] = attrs.field(factory=list)
    ids: dict[str, Node] = attrs.field(factory=dict)
    labelling: set[str] = attrs.field(factory=set)
    """The ids that some aria-labelledby lists."""
    pointing: dict[str, list[Node]] = attrs.field(factory=dict)
    """The labels that point to each id."""
    census: dict[tuple[str, ...], Counter[tuple[str | None, ...]]] = attrs.field(factory=dict)
    """For some attributes, how many elements have each set of values. Filled on demand."""
    matching: dict[str, set[Node | None]] = attrs.field(factory=dict)
    """The elements that match each of the shared selectors, by its name."""


@attrs.define(eq=False, repr=False)
class Node:
    """An element. `parent` and `children` are as written; `outer` and `drawn` follow slots."""

    tag: str
    attributes: dict[str, str]
    scope: Scope
    parent: Node | None
    handle: int
    index: int
    """Its place among its siblings, texts included."""
    children: list[Node | str] = attrs.field(factory=list)
    shadow: Scope | None = None
    outer: Node | None = None
    drawn: list[Node | str] = attrs.field(factory=list)
    labels: list[Node] = attrs.field(factory=list)
    control: Node | None = None
    """For a label, what it labels."""
    style: Style = _UNSTYLED
    laid_out: bool = False
    """False if it or an ancestor has `display: none`, is in a closed <details>, or has no slot."""

    @property
    def rendered(self) -> bool:
        return self.laid_out and self.style.visible

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def has(self, *names: str) -> bool:
        return not self.attributes.keys().isdisjoint(names)

    def matches(self, selector_name: str) -> bool:
        return self in self.scope.matching[selector_name]

    def find(self, selector_name: str) -> Iterator[Node]:
        return (each for each in self.below() if each.matches(selector_name))

    def integer(self, name: str, default: int) -> int:
        match = _integer.match(self.get(name))
        return int(match[1]) if match else default

    def length(self, side: str, default: float) -> float:
        """Return its width or height, where its markup gives that in pixels."""
        return pixels(self.style.declared.get(side, self.get(side)), default)

    def child(self, tag: str) -> Node | None:
        return next((each for each in elements(self.children) if each.tag == tag), None)

    def lineage(self) -> Iterator[Node]:
        """Yield it and the elements that it is drawn inside, innermost first."""
        node: Node | None = self
        while node:
            yield node
            node = node.outer

    def closest(self, tag: str) -> Node | None:
        return next((each for each in self.lineage() if each.tag == tag), None)

    def _content(self) -> Iterator[Node | str]:
        pending = self.children[::-1]
        while pending:
            yield (part := pending.pop())
            if isinstance(part, Node):
                pending += part.children[::-1]

    def below(self) -> Iterator[Node]:
        return elements(self._content())

    def text(self) -> str:
        return "".join(part for part in self._content() if isinstance(part, str))

    def referenced(self, name: str) -> list[Node]:
        """Return the elements that an attribute such as aria-labelledby lists by id."""
        ids = self.scope.ids
        return [ids[each] for each in self.get(name).split() if each in ids]


def elements(parts: Iterable[Node | str]) -> Iterator[Node]:
    return (part for part in parts if isinstance(part, Node))


def parse(html: str) -> list[Node]:
    """Return every element, the root first. An element's handle is its index plus one.

    Lexbor builds the tree, because lxml's own parser departs from the HTML standard: it ends a
    link where a table begins, and leaves a list item open if a tag inside it is.
    """
    root = LexborHTMLParser(html).root
    assert root is not None
    by_source: dict[int, Node] = {}
    scopes = {(document := Scope()): root}
    pending: list[tuple[LexborNode, Node | None, Scope, int]] = [(root, None, document, 0)]
    while pending:
        source, parent, scope, depth = pending.pop()
        siblings = parent.children if parent else scope.top
        if source.is_text_node:
            siblings.append(clipped(source.text_content or "", TABLES["longestText"]))
        if not source.is_element_node:
            continue
        tag = (source.tag or "").lower()
        attributes = {name: value or "" for name, value in source.attributes.items()}
        if tag == "template" and parent and _declares_shadow(attributes, parent):
            parent.shadow = scope = Scope(parent)
            source, parent = source.template_fragments()[0], None
            scopes[scope] = source
        else:
            node = Node(tag, attributes, scope, parent, len(by_source) + 1, len(siblings))
            by_source[source.mem_id] = node
            scope.nodes.append(node)
            siblings.append(node)
            if attributes.get("id"):
                scope.ids.setdefault(attributes["id"], node)
            leaf = not any(each.is_element_node for each in source.iter())
            parent = node if depth < _MAX_DEPTH or leaf else parent
        # A browser that runs scripts parses no elements inside <noscript>, so we keep none.
        inner = [] if tag == "noscript" else list(source.iter(include_text=True))
        pending += [(each, parent, scope, depth + 1) for each in reversed(inner)]
    for scope, source in scopes.items():
        _link_labels(scope)
        for name, selector in SELECTORS.items():
            scope.matching[name] = {by_source.get(each.mem_id) for each in source.css(selector)}
    _draw(nodes := list(by_source.values()), list(scopes))
    return nodes


def _declares_shadow(attributes: dict[str, str], host: Node) -> bool:
    return (
        attributes.get("shadowrootmode", "").lower() in ("open", "closed")
        and host.shadow is None
        and (host.tag in _SHADOW_HOSTS or "-" in host.tag)
    )


def _link_labels(scope: Scope) -> None:
    scope.labelling.update(*(node.get("aria-labelledby").split() for node in scope.nodes))
    first_inside: dict[Node, Node] = {}
    for field in filter(_is_labelable, scope.nodes):
        outer = field.parent
        while outer and outer not in first_inside:
            first_inside[outer], outer = field, outer.parent
    for label in (node for node in scope.nodes if node.tag == "label"):
        node = scope.ids.get(label.get("for")) if label.has("for") else first_inside.get(label)
        if label.get("for"):
            scope.pointing.setdefault(label.get("for"), []).append(label)
        if node and _is_labelable(node):
            label.control = node
            node.labels.append(label)


def _is_labelable(node: Node) -> bool:
    return node.tag in SETS["labelableTags"] and node.get("type").lower() != "hidden"


def _draw(nodes: list[Node], scopes: list[Scope]) -> None:
    for node in nodes:
        node.drawn = node.shadow.top if node.shadow else node.children
        node.outer = node.parent or node.scope.host
    for scope in scopes:
        if scope.host:
            _fill_slots(scope, scope.host)

    pending = [(nodes[0], _UNSTYLED, True)]
    while pending:
        node, outer, shown = pending.pop()
        node.style = style_of(node.tag, node.attributes, outer)
        node.laid_out = (
            shown and node.style.display != "none" and node.tag not in SETS["skippedTags"]
        )
        showing = set(elements(shown_children(node))) if node.laid_out else set()
        pending += [(each, node.style, each in showing) for each in elements(node.drawn)]


def _fill_slots(scope: Scope, host: Node) -> None:
    given: dict[str, list[Node | str]] = {}
    for part in host.children:
        given.setdefault(part.get("slot") if isinstance(part, Node) else "", []).append(part)
    for slot in scope.nodes:
        if slot.tag == "slot" and (assigned := given.pop(slot.get("name"), None)):
            slot.drawn = assigned
            for node in elements(assigned):
                node.outer = slot


def shown_children(node: Node) -> list[Node | str]:
    if node.tag == "details" and not node.has("open"):
        summary = node.child("summary")
        return [summary] if summary else []
    return [] if node.style.declared.get("content-visibility") == "hidden" else node.drawn
