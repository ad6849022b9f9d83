"""One walk over a document, or a part of it, that keeps what a reader needs.

It follows the script's walk.js, without the steps that need layout.
"""

import itertools
import re
from collections.abc import Callable, Generator, Iterator

import attrs

from egosnap.backend import SEAM
from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.fields import input_type, stand_in_labels
from egosnap_static._dom.names import name_of
from egosnap_static._dom.roles import href_of, role_of
from egosnap_static._dom.tables import GAPS, LIMITS, PATTERNS, SETS
from egosnap_static._dom.text import BREAK, essence, preformatted, squeeze
from egosnap_static._dom.tree import Node, shown_children
from egosnap_static._read import controls, records
from egosnap_static._read.content import Content, Item, clip_fields, finish
from egosnap_static._read.controls import Sight
from egosnap_static._read.media import describe_media
from egosnap_static._read.records import Span
from egosnap_static._read.structure import describe_structure

_worded = re.compile(r"[^\W\d_]|[0-9]{3}")
_several_lines = re.compile(r"\S[^\S\n]*\n\s*\S")

Steps = Iterator["Steps"]
"""A visit yields the visits of its children, so that a deep page needs no deep stack."""
ItemSteps = Generator[Steps, None, Item | None]


@attrs.define(eq=False)
class Walk:
    absolute: Callable[[str], str]
    """Turns an address on the page into a URL."""
    frame_id: Callable[[Node], str]
    elements_left: int
    characters_left: int
    cut: bool = False
    """Whether the rest of the page is left out."""
    _controls: int = 0
    _blocked: int = 0
    _dialog: bool = False
    _prose: int = 0
    _letters: int = 0
    _bold_letters: int = 0
    _nesting: int = 0

    def document(self, root: Node) -> Item:
        item = self._tree(root)
        item.role = "document"
        if self._dialog and self._blocked:
            count = "1 control" if self._blocked == 1 else f"{self._blocked} controls"
            item.children.append(Item("behind", gap=f"{count}, {GAPS['blocked']}"))
        return item

    def element(self, root: Node) -> Item:
        """Read one element, even if it is plain or hidden."""
        item = self._tree(root)
        if not item.control:
            item.name = item.name or name_of(root, item.role)
            item.anchors = anchors_of(root)
        clip_fields(item)
        return item

    def _tree(self, root: Node) -> Item:
        sight = Sight()
        for outer in list(root.lineage())[:0:-1]:
            sight = sight.at(outer, role := role_of(outer))
            if controls.is_control(outer, role):
                sight = sight._replace(control=role)
        out: Content = []
        span = Span(root, controls.role_in(root, sight))
        stack = [self._visit(span, sight, out)]
        while stack:
            if inner := next(stack[-1], None):
                stack.append(inner)
            else:
                stack.pop()
        item = span.item or Item(span.role, root.handle, children=finish(out))
        if not span.item and controls.is_control(root, span.role):
            self._as_control(root, item)
        item.add_state("hidden", not root.rendered)
        if self.cut:
            item.children.append(Item("group", gap=GAPS["tooLarge"]))
        return item

    def _visit(self, span: Span, outer: Sight, out: Content) -> Steps:
        node, style = span.node, span.node.style
        if node.tag in SETS["skippedTags"] or style.display == "none":
            return
        if node.tag == "br":
            out.append(BREAK)
            return
        apart = f" {SEAM}" if style.display.startswith("inline") else BREAK
        edge = apart if style.boxed else SEAM
        out.append(edge)
        span.item = yield from self._item_for(span, outer.at(node, span.role), out)
        self.characters_left -= clip_fields(span.item) if span.item else 0
        out += [span.item, edge] if span.item else [edge]

    def _item_for(self, span: Span, sight: Sight, out: Content) -> ItemSteps:
        """Return the item for an element. If it deserves none, its content goes to `out`."""
        node, role, style = span.node, span.role, span.node.style
        if self._nesting > LIMITS["controlNesting"]:
            return Item("group", node.handle, gap=GAPS["tooDeep"])
        control = controls.is_control(node, role)
        if not style.visible or style.collapsed or style.inert:
            self._blocked += control and style.visible and not style.collapsed
            if role != "frame":
                yield from self._children(node, sight, out)
            return None
        for boxless in controls.boxless_controls(node):
            out.append(self._as_control(boxless, Item(role_of(boxless), boxless.handle)))
        if control:
            return (yield from self._control(node, role, sight, out))
        clickable = controls.may_be_clickable(node, role, sight)
        if role in SETS["mediaRoles"]:
            return (yield from self._media(node, role, clickable, sight, out))
        if clickable and (box := controls.hidden_box_in(node)):
            toggle = Item(input_type(box), node.handle)
            yield from self._fill(toggle, node, sight._replace(control=toggle.role))
            return self._as_control(node, toggle, box)
        return (yield from self._container(span, clickable, sight, out))

    def _control(self, node: Node, role: str, sight: Sight, out: Content) -> ItemSteps:
        out_of_sight = (node.style.tiny or node.style.faded) and not stand_in_labels(node)
        if out_of_sight and controls.is_out_of_reach(node):
            yield from self._children(node, sight, out)
            return None
        item = Item(role, node.handle)
        yield from self._fill(item, node, sight._replace(control=role))
        if not (item.children or controls.could_be_seen(node)):
            return None
        self._as_control(node, item)
        item.add_state("unseen", out_of_sight and node.tag not in ("input", "select"))
        return item

    def _media(
        self, node: Node, role: str, clickable: bool, sight: Sight, out: Content
    ) -> ItemSteps:
        if node.style.tiny or node.style.faded:
            return None
        item = Item(role, node.handle)
        if node.tag == "canvas":
            yield from self._fill(item, node, sight)
        worthy = not (role == "img" and node.style.muted) and describe_media(
            node, item, self.frame_id
        )
        if clickable and controls.is_one_thing(node, role, item.children):
            return self._as_control(node, item)
        if not worthy and node.tag == "object":
            yield from self._children(node, sight, out)
        return item if worthy else None

    def _container(self, span: Span, clickable: bool, sight: Sight, out: Content) -> ItemSteps:
        """Read a clickable box, a part of the page's structure, or a mere wrapper."""
        node, role = span.node, span.role
        structure = role in SETS["structureRoles"] or node.tag == "pre"
        structure &= self._nesting < LIMITS["nesting"]
        if not (clickable or structure):
            yield from self._children(node, sight, out)
            return None
        item = Item("generic" if role == "none" else role, node.handle)
        parts = yield from self._fill(item, node, sight)
        if role in SETS["recordRoles"]:
            records.mark_record(node, item, span.position)
        if clickable and controls.is_one_thing(node, role, item.children):
            return self._as_control(node, item)
        if not structure:
            out += parts
        elif describe_structure(node, item):
            self._dialog |= role.endswith("dialog")
            return item
        return None

    def _as_control(self, node: Node, item: Item, source: Node | None = None) -> Item:
        self._controls += 1
        if item.role == "link" and (href := href_of(node)) is not None:
            item.url = self.absolute(href)
        controls.describe_control(node, item, source or node)
        return item

    def _fill(self, item: Item, node: Node, sight: Sight) -> Generator[Steps, None, Content]:
        """Give an item its children, and return them as they were before they were joined."""
        parts: Content = []
        self._nesting += 1
        yield from self._children(node, sight, parts)
        self._nesting -= 1
        item.children = finish(parts)
        return parts

    def _children(self, node: Node, sight: Sight, out: Content) -> Steps:
        spans, positions = [], itertools.count()
        for part in [] if node.tag in SETS["leafTags"] else shown_children(node):
            if self.elements_left < 0 or self.characters_left < 0:
                self.cut = True
                break
            if isinstance(part, str):
                self._text(part, node, sight, out)
                continue
            self.elements_left -= 1
            span = Span(part, controls.role_in(part, sight), next(positions), len(out))
            controls_before, prose = self._controls, self._prose
            letters, bold_letters = self._letters, self._bold_letters
            yield self._visit(span, sight, out)
            span.end = len(out)
            span.controls, span.prose = self._controls - controls_before, self._prose - prose
            if part.style.boxed and (span.controls or (span.item and span.item.record)):
                if self._letters > letters:
                    span.boldness = (self._bold_letters - bold_letters) / (self._letters - letters)
                spans.append(span)
        if spans and not sight.control and node.tag != "html":
            records.wrap_cards(spans, out)
        if len(spans) > 1:
            records.mark_bold_rows(spans)

    def _text(self, data: str, node: Node, sight: Sight, out: Content) -> None:
        style, verbatim = node.style, sight.passage == "pre"
        if not style.visible or style.collapsed or style.inert:
            return
        if not data.strip():
            out.append(preformatted(data) if verbatim else " ")
            return
        keeps_lines = verbatim or (style.keeps_lines and _several_lines.search(data))
        text = preformatted(data) if keeps_lines else squeeze(data)
        self.characters_left -= len(text)
        unseen = (style.faded and not sight.control) or style.tiny or style.inkless
        # Text under aria-hidden is kept if a person can read it, unless it is an icon font's glyph.
        icon = style.muted and PATTERNS["iconFont"].search(node.get("class").lower())
        if style.muted and (unseen or not essence(text) or icon):
            return
        if not sight.control and sight.passage != "label" and _worded.search(text):
            self._prose += len(text)
        # Labels, headings and buttons are often bold anyway, so their weight says nothing of a row.
        if not (unseen or sight.passage or sight.control == "button"):
            self._letters += len(text)
            self._bold_letters += len(text) * style.bold
        if unseen or style.struck:
            out.append(Item("text", states=["unseen" if unseen else "struck"], children=[text]))
        else:
            out.append(text)
