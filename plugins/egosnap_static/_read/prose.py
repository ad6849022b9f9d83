"""Where two texts meet, as far as tags and `style` attributes tell. See the script's prose.js."""

import functools
import itertools
import re
import unicodedata

import attrs

from egosnap.backend import SEAM
from egosnap_static._dom.style import pixels
from egosnap_static._dom.tables import PATTERNS, TABLES
from egosnap_static._dom.text import BREAK, collapse, essence
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Content, Item
from egosnap_static._read.nearby import sides_of

EDGES = (SEAM, " ", BREAK, f" {SEAM}", "")
_RISES = {"sup": 1, "super": 1, "sub": -1}
_whole_term = re.compile(r"(-?[0-9.]+|.|\(.*\))?").fullmatch
_LEAST_GAP = 2
_NEAR = 4
"""How many elements around a text are asked how it is set."""


def last_part_in(out: Content) -> int:
    """Return where the part before the edges at the end is, or -1."""
    return next((at for at in range(len(out) - 1, -1, -1) if out[at] not in EDGES), -1)


def starts_line(out: Content) -> bool:
    last = next((part for part in reversed(out) if part not in (SEAM, "")), BREAK)
    return isinstance(last, str) and last.endswith(BREAK)


def _starts_figure(text: str) -> bool:
    return text[0].isdigit() or unicodedata.category(text[0]) == "Sc"


@attrs.define
class Writer:
    """Appends texts, with what must stand between them."""

    _node: Node | None = None
    _text: str = ""
    _part: Item | str = ""
    _ornament: tuple[Content, int, str] | None = None

    def write(self, text: str, node: Node, mark: str, out: Content, measured: bool) -> None:
        if self._ornament and text.strip() and _starts_figure(text.strip()):
            held, at, sign = self._ornament
            if held is out and out[at : at + 1] == [" "] and last_part_in(out) < at:
                out[at] = sign
        separator = self._separator(text, node, out) if measured else ""
        grouped = separator in ("^", "_") and PATTERNS["needsBrackets"].search(text)
        written = separator + (f"({text})" if grouped else text)
        self._part = Item("text", states=[mark], children=[written]) if mark else written
        self._node, self._text, self._ornament = node if mark != "unseen" else None, text, None
        out.append(self._part)

    def is_decoration(self, text: str, in_face: bool, out: Content) -> bool:
        """Whether a text under aria-hidden is so. If a figure follows, `write` puts it back."""
        signs = text.strip()
        divides = PATTERNS["divider"].search(signs) is not None
        caret = PATTERNS["caret"].search(signs) is not None
        if essence(signs) or PATTERNS["verdictSign"].search(signs):
            return False
        if not (divides or in_face or PATTERNS["punctuation"].search(signs)):
            return False
        before = out[at] if (at := last_part_in(out)) >= 0 else ""
        after_figure = isinstance(before, str) and re.search(r"[0-9%]\s*$", before) is not None
        if after_figure and not (divides or caret):
            return False
        if after_figure == divides and not caret:
            self._ornament = out, len(out), text
        out.append(" ")
        return True

    def _separator(self, text: str, node: Node, out: Content) -> str:
        earlier, at = self._node, last_part_in(out)
        if earlier is None or at < 0 or out[at] is not self._part or {*out[at + 1 :]} != {SEAM}:
            return ""
        last, first = self._text[-1:], text[:1]
        figure = first and (_starts_figure(first) or first in "+-−±")
        if last.isspace() or not (figure or (last + first).isalnum()):
            return ""
        ours, theirs = (list(itertools.islice(n.lineage(), _NEAR)) for n in (node, earlier))
        entered, left = [n for n in ours if n not in theirs], [n for n in theirs if n not in ours]
        digits = (last + first).isdigit()
        if _room(left, "right") + _room(entered, "left") >= _LEAST_GAP * (1 if digits else 2):
            return f" {SEAM}"
        if (rise := _rise(entered)) > 0:
            cents = PATTERNS["wholePrice"].search(self._text)
            return "" if cents or PATTERNS["ordinalEnding"].search(text) else "^"
        if rise < 0:
            following = node.parent.children[node.index + 1 :][:1] if node.parent else []
            goes_on = any(isinstance(part, str) and part[:1].isdigit() for part in following)
            return "" if last.isalpha() and first.isdigit() and not goes_on else "_"
        resized = any(n.tag == "small" or "font-size" in n.style.declared for n in entered + left)
        return f" {SEAM}" if digits and (resized or _rise(left)) else ""


def _rise(nodes: list[Node]) -> int:
    return sum(_RISES.get(n.style.declared.get("vertical-align", n.tag), 0) for n in nodes)


def _room(nodes: list[Node], side: str) -> float:
    """Add up the margins and padding that they declare on one side. An em counts as 16 pixels."""
    total = 0.0
    for declared, part in itertools.product(
        (n.style.declared for n in nodes), ("margin", "padding")
    ):
        sizes = declared.get(part, "0").split()
        across = sizes[3] if side == "left" and len(sizes) > 3 else sizes[min(1, len(sizes) - 1)]
        size = declared.get(f"{part}-{side}", across)
        total += pixels(re.sub("r?em$", "", size), 0) * (16 if size.endswith("em") else 1)
    return total


def formula_text(node: Node, depth: int = 0) -> str:
    """Return MathML as one line of text. See the script's formulas.js."""
    inner = list(elements(node.drawn))
    if node.tag.startswith(("annotation", "mphantom")):
        return ""
    if not inner or depth > 40:
        return collapse(node.text())
    parts = [formula_text(part, depth + 1) for part in inner]
    form: str = TABLES["formulaForms"].get(node.tag, "")
    if not form:
        return functools.reduce(
            lambda a, b: a + " " * (a[-1:].isdigit() and b[:1].isdigit()) + b, parts
        )
    if "{1}" not in form:
        return form.format("".join(parts))
    return form.format(*(p if _whole_term(p) else f"({p})" for p in parts), "", "")


def formula_drawn_by(node: Node | None) -> Node | None:
    """Return the MathML, kept out of sight before it, in favour of which a drawing is hidden."""
    if node is None or node.get("aria-hidden") != "true":
        return None
    before = next(elements(sides_of(node)[0]), None)
    return before.child("math") if before and len(list(elements(before.children))) == 1 else None
