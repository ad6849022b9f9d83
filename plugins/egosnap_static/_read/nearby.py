"""The text that stands where a control's label would, though nothing ties the two together."""

import itertools
import re
import unicodedata

from egosnap_static._dom.names import is_aria_hidden
from egosnap_static._dom.tables import LIMITS
from egosnap_static._dom.text import collapse, has_letter
from egosnap_static._dom.tree import Node, elements


def sides_of(
    node: Node, most: int = LIMITS["labelSiblings"]
) -> tuple[list[Node | str], list[Node | str]]:
    """Return what comes before and after it, the nearest first."""
    siblings, at = node.parent.children if node.parent else node.scope.top, node.index
    return siblings[max(0, at - most) : at][::-1], siblings[at + 1 : at + 1 + most]


def _ends_search(node: Node) -> bool:
    """Whether it is or holds a heading or another control, to which the text beyond belongs."""
    return bool(node.shadow or node.matches("endsLabelSearch") or any(node.find("endsLabelSearch")))


def neighbours_of(node: Node) -> list[Node]:
    """Return the elements next to it that are no controls."""
    nearest = (next(elements(side), None) for side in sides_of(node))
    return [each for each in nearest if each and not _ends_search(each)]


def _shown_text(part: Node | str) -> str:
    pending, text = [part], ""
    while pending:
        if isinstance(each := pending.pop(), str):
            text += each
        elif each.rendered:
            edge = " " * (each.style.boxed or each.tag == "br")
            pending += [edge, *each.children[::-1], edge]
    return collapse(text)


def _first_words(parts: list[Node | str]) -> str:
    """Return the first words, unless a heading, or another control or its label, comes first."""
    for part in parts:
        if isinstance(part, Node):
            if not part.rendered or is_aria_hidden(part) or part.has("aria-live"):
                continue
            if _ends_search(part):
                return ""
        text = _shown_text(part)
        if has_letter(text) or any(c == "%" or unicodedata.category(c) == "Sc" for c in text):
            return "" if isinstance(part, Node) and part.control and part.control.rendered else text
    return ""


def nearby_text(node: Node, after: bool, levels: int = LIMITS["labelLevels"]) -> str:
    """Return the text beside a control. With `after`, try what follows it first."""
    for level in range(levels):
        outer = node.outer
        if not outer or outer.tag == "tr":
            break
        before, behind = sides_of(node)
        # Further out, what follows belongs to the next control.
        sides = [before] if level > 1 else [behind, before] if after else [before, behind]
        loose = [n for n in elements(before) if n.tag == "label" and not (n.control or after)]
        for text in [_shown_text(loose[0])] if loose else map(_first_words, sides):
            if 0 < len(text) <= LIMITS["labelLength"]:
                return re.sub(r"\s*[:*]+$", "", text)
        third_field = itertools.islice(outer.find("wantsLabel"), 2, 3)
        if outer.tag in ("body", "form", "li") or any(third_field):
            break
        node = outer
    return ""


def column_hint(node: Node, box: bool) -> str:
    """Return what its column says of a field in a table."""
    cell = next((each for each in node.lineage() if each.tag in ("td", "th")), None)
    table = cell.closest("table") if cell else None
    if not (cell and cell.parent and table):
        return ""
    rows = (each for each in (table.child("thead") or table).below() if each.tag == "tr")
    head = next(rows, None)
    cells = list(elements(cell.parent.children))
    titles = list(elements(head.children if head else []))
    at = cells.index(cell)
    if len(titles) == len(cells) and titles[at].tag == "th":
        text = _shown_text(titles[at])
        if has_letter(text):
            return text
    if not box or at:
        return ""
    return "select all" if cell.tag == "th" and cell.parent is head else "select row"
