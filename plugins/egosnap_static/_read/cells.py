"""Where a cell, row or item stands among all that there are, and the numbers of a list."""

from egosnap_static._dom.tables import SETS
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Item

_WIDEST_SPAN = 1000
_MARKERS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


def read_placing(node: Node, item: Item) -> None:
    if item.role in SETS["cellRoles"]:
        columns = node.integer("colspan", 0) or node.integer("aria-colspan", 0)
        span = [min(max(1, columns), _WIDEST_SPAN), _rows_spanned(node)]
        item.span, item.index = span if max(span) > 1 else (), node.integer("aria-colindex", 0)
    elif item.role == "row":
        item.index = node.integer("aria-rowindex", 0)
    elif item.role in SETS["tableRoles"]:
        total = [node.integer("aria-rowcount", 0), node.integer("aria-colcount", 0)]
        item.total = total if any(total) else ()
    elif item.role in SETS["countedRoles"] and (size := node.integer("aria-setsize", 0)):
        item.index, item.total = node.integer("aria-posinset", 0), [size, 0]


def _rows_spanned(cell: Node) -> int:
    """Count the rows with content that it reaches over. It ends with its group of rows."""
    row = cell.parent
    if not (cell.tag in ("td", "th") and cell.has("rowspan") and row and row.parent):
        return max(1, cell.integer("aria-rowspan", 1))
    siblings, count = row.parent.children, 1
    left = cell.integer("rowspan", 1) or len(siblings)
    for later in elements(siblings[at] for at in range(row.index + 1, len(siblings))):
        if left <= 1:
            break
        if later.tag == "tr" and later.rendered:
            left, count = left - 1, count + any(elements(later.children))
    return count


def number_items(node: Node, item: Item) -> None:
    """Give an <ol>'s items the numbers or letters that it draws."""
    drawn = [each for each in elements(node.drawn) if each.style.display == "list-item"]
    entries = {part.handle: part for part in item.children if isinstance(part, Item)}
    step = -1 if node.has("reversed") else 1
    number = node.integer("start", len(drawn) if step < 0 else 1) - step
    for each in drawn:
        number = each.integer("value", number + step)
        entry, style = entries.get(each.handle), _marker_of(each) or _marker_of(node) or "decimal"
        if entry is None or entry.role != "listitem":
            continue
        if style == "decimal" and number > 0:
            entry.level = number
        elif style.startswith("decimal") or style.endswith(("-alpha", "-latin", "-roman")):
            entry.add_detail("marker", _numeral(number, style))


def _marker_of(node: Node) -> str:
    declared = node.style.declared
    given = declared.get("list-style-type", declared.get("list-style", ""))
    return given or _MARKERS.get(node.get("type"), "")


def _numeral(number: int, style: str) -> str:
    if style.startswith("decimal") or not 0 < number < 4000:
        return str(number).zfill(2 * style.endswith("zero"))
    text = ""
    for letters, worth in _ROMAN.items() if style.endswith("roman") else ():
        times, number = divmod(number, worth)
        text += letters * times
    while number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) + text
    return text.upper() if style.startswith("upper") else text
