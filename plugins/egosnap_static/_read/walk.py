"""One walk over a document, or a part of it, that keeps what a reader needs.

It follows the script's walk.js, without the steps that need layout.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Generator, Iterator

import attrs

from egosnap.backend import SEAM
from egosnap_static._dom.anchors import anchors_of
from egosnap_static._dom.fields import NATIVE_FIELDS, input_type, stand_in_labels
from egosnap_static._dom.names import name_of
from egosnap_static._dom.roles import href_of, role_of
from egosnap_static._dom.tables import RECORD_ROLES, SKIPPED_TAGS, STRUCTURE_ROLES, words
from egosnap_static._dom.text import BREAK, essence, preformatted, squeeze
from egosnap_static._dom.tree import Node, shown_children
from egosnap_static._read import controls, records
from egosnap_static._read.content import Content, Item, finish
from egosnap_static._read.controls import Setting
from egosnap_static._read.limits import TOO_DEEP, TOO_LARGE, clip_fields
from egosnap_static._read.media import MEDIA_ROLES, describe_media
from egosnap_static._read.records import Span
from egosnap_static._read.structure import describe_structure

_LEAF_TAGS = NATIVE_FIELDS | words("audio iframe meter progress video")
_MAX_NESTING = 60
_MAX_CONTROL_NESTING = 80
_several_lines = re.compile(r"\S[^\S\n]*\n\s*\S")
_icon = re.compile("icon|symbol", re.I)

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
            gap = f"{count}, blocked until what is in front closes"
            item.children.append(Item("behind", gap=gap))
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
        setting = Setting()
        for outer in list(root.lineage())[:0:-1]:
            setting = setting.at(outer, role := role_of(outer))
            if controls.is_control(outer, role):
                setting = setting._replace(control=role)
        out: Content = []
        span = Span(root, controls.role_in(root, setting))
        stack = [self._visit(span, setting, out)]
        while stack:
            if inner := next(stack[-1], None):
                stack.append(inner)
            else:
                stack.pop()
        item = span.item or Item(span.role, root.handle, children=finish(out))
        if not span.item and controls.is_control(root, span.role):
            self._as_control(root, item, Setting())
        item.add_state("hidden", not root.rendered)
        if self.cut:
            item.children.append(Item("group", gap=TOO_LARGE))
        return item

    def _visit(self, span: Span, outer: Setting, out: Content) -> Steps:
        node, style = span.node, span.node.style
        if node.tag in SKIPPED_TAGS or style.display == "none":
            return
        if node.tag == "br":
            out.append(BREAK)
            return
        edge = (
            (f" {SEAM}" if style.display.startswith("inline") else BREAK) if style.boxed else SEAM
        )
        out.append(edge)
        span.item = yield from self._item_for(span, outer.at(node, span.role), out)
        self.characters_left -= clip_fields(span.item) if span.item else 0
        out += [span.item, edge] if span.item else [edge]

    def _item_for(self, span: Span, setting: Setting, out: Content) -> ItemSteps:
        """Return the item for an element. If it deserves none, its content goes to `out`."""
        node, role, style = span.node, span.role, span.node.style
        if self._nesting > _MAX_CONTROL_NESTING:
            return Item("group", node.handle, gap=TOO_DEEP)
        control = controls.is_control(node, role)
        if not style.visible or style.collapsed or setting.inert:
            self._blocked += control and style.visible and not style.collapsed
            if role != "frame":
                yield from self._children(node, setting, out)
            return None
        for boxless in controls.boxless_controls(node):
            out.append(self._as_control(boxless, Item(role_of(boxless), boxless.handle), setting))
        if control:
            return (yield from self._control(node, role, setting, out))
        clickable = controls.may_be_clickable(node, role, setting)
        if role in MEDIA_ROLES:
            return (yield from self._media(node, role, clickable, setting, out))
        if clickable and (box := controls.hidden_box_in(node)):
            toggle = Item(input_type(box), node.handle)
            yield from self._fill(toggle, node, setting._replace(control=toggle.role))
            return self._as_control(node, toggle, setting, box)
        return (yield from self._container(span, clickable, setting, out))

    def _control(self, node: Node, role: str, setting: Setting, out: Content) -> ItemSteps:
        out_of_sight = (node.style.tiny or node.style.faded) and not stand_in_labels(node)
        if out_of_sight and controls.is_out_of_reach(node, setting):
            yield from self._children(node, setting, out)
            return None
        item = Item(role, node.handle)
        yield from self._fill(item, node, setting._replace(control=role))
        if not (item.children or controls.could_be_seen(node)):
            return None
        self._as_control(node, item, setting)
        item.add_state("unseen", out_of_sight and node.tag not in ("input", "select"))
        return item

    def _media(
        self, node: Node, role: str, clickable: bool, setting: Setting, out: Content
    ) -> ItemSteps:
        if node.style.tiny or node.style.faded:
            return None
        item = Item(role, node.handle)
        if node.tag == "canvas":
            yield from self._fill(item, node, setting)
        worthy = not (role == "img" and setting.muted) and describe_media(node, item, self.frame_id)
        if clickable and controls.is_one_thing(node, role, item.children):
            return self._as_control(node, item, setting)
        if not worthy and node.tag == "object":
            yield from self._children(node, setting, out)
        return item if worthy else None

    def _container(self, span: Span, clickable: bool, setting: Setting, out: Content) -> ItemSteps:
        """Read a clickable box, a part of the page's structure, or a mere wrapper."""
        node, role = span.node, span.role
        structure = (role in STRUCTURE_ROLES or node.tag == "pre") and self._nesting < _MAX_NESTING
        if not (clickable or structure):
            yield from self._children(node, setting, out)
            return None
        item = Item("generic" if role == "none" else role, node.handle)
        parts = yield from self._fill(item, node, setting)
        if role in RECORD_ROLES:
            records.mark_record(node, item, span.position)
        if clickable and controls.is_one_thing(node, role, item.children):
            return self._as_control(node, item, setting)
        if not structure:
            out += parts
        elif describe_structure(node, item):
            self._dialog |= role.endswith("dialog")
            return item
        return None

    def _as_control(
        self, node: Node, item: Item, setting: Setting, source: Node | None = None
    ) -> Item:
        self._controls += 1
        if item.role == "link" and (href := href_of(node)) is not None:
            item.url = self.absolute(href)
        controls.describe_control(node, item, setting, source or node)
        return item

    def _fill(self, item: Item, node: Node, setting: Setting) -> Generator[Steps, None, Content]:
        """Give an item its children, and return them as they were before they were joined."""
        parts: Content = []
        self._nesting += 1
        yield from self._children(node, setting, parts)
        self._nesting -= 1
        item.children = finish(parts)
        return parts

    def _children(self, node: Node, setting: Setting, out: Content) -> Steps:
        spans, positions = [], itertools.count()
        for part in [] if node.tag in _LEAF_TAGS else shown_children(node):
            if self.elements_left < 0 or self.characters_left < 0:
                self.cut = True
                break
            if isinstance(part, str):
                self._text(part, node, setting, out)
                continue
            self.elements_left -= 1
            span = Span(part, controls.role_in(part, setting), next(positions), len(out))
            controls_before, prose = self._controls, self._prose
            letters, bold_letters = self._letters, self._bold_letters
            yield self._visit(span, setting, out)
            if part.style.boxed and (
                self._controls > controls_before or (span.item and span.item.record)
            ):
                span.end = len(out)
                span.controls, span.prose = self._controls - controls_before, self._prose - prose
                if self._letters > letters:
                    span.boldness = (self._bold_letters - bold_letters) / (self._letters - letters)
                spans.append(span)
        if spans and not setting.control and node.tag != "html":
            records.wrap_cards(spans, out)
        if len(spans) > 1:
            records.mark_bold_rows(spans)

    def _text(self, data: str, node: Node, setting: Setting, out: Content) -> None:
        style, verbatim = node.style, setting.passage == "pre"
        if not style.visible or style.collapsed or setting.inert:
            return
        if not data.strip():
            out.append(preformatted(data) if verbatim else " ")
            return
        keeps_lines = verbatim or (style.keeps_lines and _several_lines.search(data))
        text = preformatted(data) if keeps_lines else squeeze(data)
        self.characters_left -= len(text)
        unseen = (style.faded and not setting.control) or style.tiny or style.inkless
        # What is hidden from screen readers is kept if a person can read it; an icon is no text.
        if setting.muted and (unseen or not essence(text) or _icon.search(node.get("class"))):
            return
        if not setting.control and setting.passage != "label":
            self._prose += len(text)
        # Labels, headings and buttons are bold by custom.
        if not (unseen or setting.passage or setting.control == "button"):
            self._letters += len(text)
            self._bold_letters += len(text) * style.bold
        if unseen or style.struck:
            out.append(Item("text", states=["unseen" if unseen else "struck"], children=[text]))
        else:
            out.append(text)
