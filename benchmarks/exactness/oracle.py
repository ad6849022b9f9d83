"""The text that Chromium draws, joined by geometry alone. Nothing here uses egosnap."""

import bisect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from selenium.webdriver import Chrome

from benchmarks.exactness.layout import Node, Rect, TextBox, capture
from benchmarks.exactness.sight import is_inked, is_seen
from benchmarks.exactness.words import ICON_GLYPHS, SEAM, Place, Token, tokenize

# Each of these is a fraction of a text box's height.
_ASCENT = 0.8
_VISIBLE_GAP = 0.15
_OVERLAP = 0.3
_VISIBLE_SHIFT = 0.12

_BULLETS = "•◦▪■▸▾ "
_PICTURES = ("svg", "canvas", "video", "iframe", "frame", "object", "embed")
_SHOWN_VALUES = ("text", "search", "number", "tel", "email", "url", "button", "submit", "reset")
_SECRETS = ("cc-number", "cc-csc", "password", "one-time-code")


@dataclass(frozen=True)
class _Piece:
    box: TextBox
    place: Place
    right_to_left: bool = False
    alone: bool = False
    """It is the value of a field, and touches nothing."""


@dataclass
class _Run:
    """Pieces that touch, in reading order, each with what divides it from the one before."""

    pieces: list[tuple[str, _Piece]] = field(default_factory=list)

    def take(self, piece: _Piece) -> bool:
        first, last = self.pieces[0][1], self.pieces[-1][1]
        if piece.alone or last.alone:
            return False
        if piece.box.continues:
            self.pieces.append(("", piece))
        elif (joint := _joint(last, piece)) is not None:
            self.pieces.append((joint, piece))
        elif (joint := _joint(piece, first)) is not None:
            self.pieces[:1] = [(" ", piece), (joint, first)]
        else:
            return False
        return True


def drawn_tokens(driver: Chrome) -> list[Token]:
    """Return the words, figures and signs that a person can see on the driver's page."""
    runs: list[_Run] = []
    for piece in _pieces(capture(driver)):
        if not (runs and runs[-1].take(piece)):
            runs.append(_Run([(" ", piece)]))
    pieces = [pair for run in runs for pair in run.pieces]
    texts = [joint + ICON_GLYPHS.sub(" ", piece.box.text) for joint, piece in pieces]
    ends = list(itertools.accumulate(map(len, texts)))
    return [
        replace(token, place=pieces[bisect.bisect_right(ends, token.offset)][1].place)
        for token in tokenize("".join(texts))
    ]


def _joint(first: _Piece, second: _Piece) -> str | None:
    """Return "" if two pieces touch on one baseline, a seam if on two, and None if they do not."""
    a, b = first.box.rect, second.box.rect
    gap = a.left - b.right if first.right_to_left else b.left - a.right
    height = min(a.height, b.height)
    shared = min(a.bottom, b.bottom) - max(a.top, b.top)
    if not -_OVERLAP * height <= gap <= _VISIBLE_GAP * height or shared < _OVERLAP * height:
        return None
    level = abs(_baseline(a) - _baseline(b)) <= _VISIBLE_SHIFT * max(a.height, b.height)
    return "" if level else SEAM


def _baseline(rect: Rect) -> float:
    return rect.top + _ASCENT * rect.height


def _pieces(document: Node) -> Iterator[_Piece]:
    stack = [(document, Place())]
    while stack:
        node, outer = stack.pop()
        place = _place(node, outer)
        if node.name in ("input", "textarea", "select"):
            if node.rect and is_inked(node) and is_seen(node, node.rect):
                yield _Piece(TextBox(_value(node), node.rect), place, alone=True)
            continue
        if node.name in ("iframe", "frame") and not (node.rect and is_seen(node, node.rect)):
            continue
        if node.boxes and is_inked(node):
            follows = False
            for box in node.boxes:
                bullet = node.name == "::marker" and not box.text.strip(_BULLETS)
                seen = not bullet and is_seen(node, box.rect)
                if seen:
                    shown = replace(box, continues=box.continues and follows)
                    yield _Piece(shown, place, node.style["direction"] == "rtl")
                follows = seen
        stack.extend((child, place) for child in reversed(node.children))


def _place(node: Node, outer: Place) -> Place:
    if node.name.startswith("#"):
        return outer
    role = node.attributes.get("role", node.name)
    own = ".".join([node.name, *node.attributes.get("class", "").split()[:2]])
    if node.attributes.get("aria-hidden") == "true":
        own += "[aria-hidden]"
    return Place(
        path=(*outer.path[-2:], own),
        in_picture=outer.in_picture or node.name in _PICTURES or role == "img",
        in_dialog=outer.in_dialog or role in ("dialog", "alertdialog"),
    )


def _value(node: Node) -> str:
    """Return the text that a field shows, for which Chromium lists no boxes."""
    if node.name == "select":
        options = [o for child in node.children for o in (child, *child.children) if o.selected]
        return " ".join(text.source for option in options for text in option.children)
    secret = node.attributes.get("autocomplete", "").endswith(_SECRETS)
    shown = node.attributes.get("type", "text").lower() in _SHOWN_VALUES
    return node.source if shown and not secret else ""
