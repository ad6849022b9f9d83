"""One walk over a document, or a part of it, that keeps what a reader needs.

It follows the script's walk.js, without the steps that need layout.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import attrs

from egosnap.backend import SEAM
from egosnap_static import _controls, _records
from egosnap_static._anchors import anchors_of
from egosnap_static._content import Content, Item, finish
from egosnap_static._controls import Setting
from egosnap_static._dom import Node, shown_children
from egosnap_static._fields import NATIVE_FIELDS, stand_in_labels
from egosnap_static._media import MEDIA_ROLES, areas_of, describe_media
from egosnap_static._names import name_of
from egosnap_static._roles import href_of, role_of
from egosnap_static._structure import describe_structure
from egosnap_static._tables import CONTROL_ROLES, RECORD_ROLES, SKIPPED_TAGS, STRUCTURE_ROLES, words
from egosnap_static._text import BREAK, essence, preformatted, squeeze

_LEAF_TAGS = NATIVE_FIELDS | words("audio iframe meter progress video")
_MAX_NESTING = 60
_MAX_CONTROL_NESTING = 80
_several_lines = re.compile(r"\S[^\S\n]*\n\s*\S")
_icon = re.compile("icon|symbol", re.I)

Steps = Iterator["Steps"]
"""A visit yields the visits of its children, so that a deep page needs no deep stack."""


@attrs.define(eq=False)
class Walk:
    absolute: Callable[[str], str]
    """Turns an address on the page into a URL."""
    frame_id: Callable[[Node], str]
    _controls: int = 0
    _blocked: int = 0
    _dialog: bool = False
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
        return item

    def _tree(self, root: Node) -> Item:
        setting = Setting()
        for outer in list(root.lineage())[:0:-1]:
            setting = setting.inside(outer)
            if (role := role_of(outer)) in CONTROL_ROLES:
                setting = setting._replace(control=role)
        out: Content = []
        stack = [self._visit(root, role_of(root), setting, out, 0)]
        while stack:
            if inner := next(stack[-1], None):
                stack.append(inner)
            else:
                stack.pop()
        content = finish(out)
        item = next((p for p in content if isinstance(p, Item) and p.handle == root.handle), None)
        if item is None:
            item = Item(role_of(root), root.handle, children=content)
            if item.role in CONTROL_ROLES or root.tag in _LEAF_TAGS:
                self._describe_control(root, item, Setting())
        item.add_state("hidden", not root.rendered)
        return item

    def _visit(self, node: Node, role: str, outer: Setting, out: Content, position: int) -> Steps:
        style = node.style
        if node.tag in SKIPPED_TAGS or style.display == "none":
            return
        if node.tag == "br":
            out.append(BREAK)
            return
        setting = outer.inside(node)
        edge = f" {SEAM}" if style.display.startswith("inline") else BREAK
        out.append(edge if style.boxed else SEAM)
        control = role in CONTROL_ROLES or node.tag in ("input", "select")
        if self._nesting > _MAX_CONTROL_NESTING:
            gap = "nested too deeply: snapshot within it"
            out.append(Item("group", node.handle, control=True, gap=gap))
        elif not style.visible or style.collapsed or setting.inert:
            self._blocked += control and style.visible and not style.collapsed
            if role != "frame":
                yield from self._children(node, setting, out)
        elif control:
            yield from self._control(node, role, setting, out)
        else:
            field = node.control
            if field and not field.rendered and stand_in_labels(field)[:1] == [node]:
                self._offer_boxless(field, setting, out)
            yield from self._other(node, role, setting, out, position)
        out.append(edge if style.boxed else SEAM)

    def _other(self, node: Node, role: str, setting: Setting, out: Content, position: int) -> Steps:
        clickable = _controls.may_be_clickable(node, role, setting)
        media = role in MEDIA_ROLES
        structure = (role in STRUCTURE_ROLES or node.tag == "pre") and self._nesting < _MAX_NESTING
        if not (clickable or media or structure):
            yield from self._children(node, setting, out)
            return

        before = self._letters, self._bold_letters
        parts: Content = []
        if not media or node.tag == "canvas":
            yield from self._nested(node, setting, parts)
        item = Item("generic" if role == "none" else role, node.handle, children=finish(parts))
        if role in RECORD_ROLES:
            _records.mark_record(node, item, position)
            if self._letters > before[0] and not (role == "row" and _is_header_row(node)):
                item.boldness = self._boldness_since(*before)

        if clickable and _controls.is_one_thing(node, role, item.children):
            if media:
                describe_media(node, item, self.frame_id)
            self._describe_control(node, item, setting)
        elif media:
            if node.style.tiny or node.style.faded or (setting.muted and role == "img"):
                return
            item.name = name_of(node, role)
            for area in areas_of(node):
                self._offer_boxless(area, setting, out)
            if not describe_media(node, item, self.frame_id):
                if node.tag == "object":
                    yield from self._children(node, setting, out)
                return
        elif not structure:
            out += parts
            return
        elif not describe_structure(node, item):
            return
        self._dialog |= role.endswith("dialog")
        out.append(item)

    def _control(self, node: Node, role: str, setting: Setting, out: Content) -> Steps:
        style = node.style
        out_of_sight = (style.tiny or style.faded) and not stand_in_labels(node)
        # A transparent control still takes clicks: it may show on hover.
        if style.tiny:
            unreachable = node.get("type").lower() != "file"
        else:
            unreachable = setting.muted or style.declared.get("pointer-events") == "none"
        if out_of_sight and unreachable:
            yield from self._children(node, setting, out)
            return
        parts: Content = []
        yield from self._nested(node, setting._replace(control=role), parts)
        item = Item(role, node.handle, children=finish(parts))
        if item.children or _controls.could_be_seen(node):
            self._describe_control(node, item, setting)
            item.add_state("unseen", out_of_sight and node.tag not in ("input", "select"))
            out.append(item)

    def _describe_control(self, node: Node, item: Item, setting: Setting) -> None:
        self._controls += 1
        if item.role == "link" and (href := href_of(node)) is not None:
            item.url = self.absolute(href)
        _controls.describe_control(node, item, setting)

    def _offer_boxless(self, node: Node, setting: Setting, out: Content) -> None:
        out.append(item := Item(role_of(node), node.handle))
        self._describe_control(node, item, setting)

    def _nested(self, node: Node, setting: Setting, out: Content) -> Steps:
        self._nesting += 1
        yield from self._children(node, setting, out)
        self._nesting -= 1

    def _children(self, node: Node, setting: Setting, out: Content) -> Steps:
        parts = [] if node.tag in _LEAF_TAGS else shown_children(node)
        spans = []
        first, position = len(out), 0
        for part in parts:
            if isinstance(part, str):
                self._text(part, node, setting, out)
                continue
            controls, start, before = self._controls, len(out), (self._letters, self._bold_letters)
            role = role_of(part)
            yield self._visit(part, role, setting, out, position)
            plain_box = part.style.boxed and role in ("generic", "form", "group")
            if plain_box and self._controls > controls and not setting.control:
                boldness = self._boldness_since(*before)
                spans.append(_records.Span(part, start, len(out), position, boldness))
            position += 1
        if spans and node.tag != "html":
            _records.wrap_cards(spans, out)
        listing = len(parts) > 1 and node.tag == "div" and node.has("role")
        if listing or len(spans) > 1 or node.tag in ("ul", "ol", "tbody", "table"):
            _records.mark_bold_records(out[first:])

    def _boldness_since(self, letters: int, bold_letters: int) -> float:
        return (self._bold_letters - bold_letters) / (self._letters - letters or 1)

    def _text(self, data: str, node: Node, setting: Setting, out: Content) -> None:
        style = node.style
        if not style.visible or style.collapsed or setting.inert:
            return
        if not data.strip():
            out.append(preformatted(data) if setting.verbatim else " ")
            return
        keeps_lines = setting.verbatim or (style.keeps_lines and _several_lines.search(data))
        text = preformatted(data) if keeps_lines else squeeze(data)
        unseen = (style.faded and not setting.control) or style.tiny or style.inkless
        # What is hidden from screen readers is kept if a person can read it; an icon is no text.
        if setting.muted and (unseen or not essence(text) or _icon.search(node.get("class"))):
            return
        self._letters += len(text)
        self._bold_letters += len(text) if style.bold and not unseen else 0
        if unseen or style.struck:
            out.append(Item("text", states=["unseen" if unseen else "struck"], children=[text]))
        else:
            out.append(text)


def _is_header_row(row: Node) -> bool:
    cells = ["th" if each.get("role") == "columnheader" else each.tag for each in row.below()]
    return "th" in cells and "td" not in cells
