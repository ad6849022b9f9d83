"""Arranging a tree in lines: wrappers vanish, a row is one line, and nothing is said twice."""

from __future__ import annotations

from collections.abc import Iterator

from egosnap._text import essence, fold, text_of, unmarked
from egosnap._tree import BOX_ROLES, CELL_ROLES, FIELD_ROLES, Place
from egosnap.backend import SEAM

_ALWAYS_SHOWN = frozenset({
    "alert", "alertdialog", "banner", "complementary", "contentinfo", "dialog", "frame", "grid",
    "listbox", "log", "menu", "menubar", "navigation", "search", "status", "table", "tablist",
    "tooltip", "tree", "treegrid",
})  # fmt: skip
_ONE_LINERS = frozenset({"alert", "status", "tooltip", "log"})
_LEAVES = frozenset({"text", "img", "canvas", "video", "audio", "progressbar", "meter", "behind"})
_LABELLED = FIELD_ROLES | BOX_ROLES | {"progressbar", "meter", "button"}
_MAX_JOINED_RECORD = 200
_MAX_CELL_LINES = 12


class Sign(str):
    """A piece of structure, printed as it is. Any other string is page text."""

    __slots__ = ()


class Tag:
    """A place printed without its name, because its content follows."""

    __slots__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place = place


Part = str | Place | Tag
BAR, DOT, DASH = Sign("|"), Sign("·"), Sign("-")


class Block:
    """A line and the blocks indented under it. Without `parts`, it only groups its children."""

    __slots__ = ("children", "parts", "place")

    def __init__(
        self, parts: list[Part], children: list[Block] | None = None, place: Place | None = None
    ) -> None:
        self.parts = parts
        self.children = children or []
        self.place = place

    def lines(self, depth: int = 0) -> Iterator[tuple[int, Block]]:
        if self.parts:
            yield depth, self
            depth += 1
        for child in self.children:
            if child.children:
                yield from child.lines(depth)
            elif child.parts:
                yield depth, child


def lay_out(place: Place) -> Block:
    return _block(place) if _stands_alone(place) else Block([place])


def _stands_alone(place: Place) -> bool:
    """Whether it takes lines of its own, and does not flow with the text around it."""
    node = place.node
    if not node.control:
        return node.role not in _LEAVES
    return (
        node.role in CELL_ROLES or node.role in ("row", "frame", "heading") or _has_content(place)
    )


def _has_content(control: Place) -> bool:
    if not control.children:
        return False
    return "scrollable" in control.node.states or any(
        isinstance(child, Place) and (child.node.control or child.node.frame or _has_content(child))
        for child in control.children
    )


def _content(place: Place) -> list[Block]:
    blocks: list[Block] = []
    line: list[Part] = []
    for child in _without_labels(place.children):
        if isinstance(child, str):
            first, *others = child.split("\n")
            line.append(first)
            for text in others:
                _end_line(line, blocks)
                line = [text]
        elif _stands_alone(child):
            _end_line(line, blocks)
            line = []
            block = _block(child)
            if block.parts or block.children:
                blocks.append(block)
        else:
            line.append(child)
    _end_line(line, blocks)
    return blocks


def _end_line(line: list[Part], blocks: list[Block]) -> None:
    parts = [part for part in line if not isinstance(part, str) or (part and not part.isspace())]
    if len(parts) > 1 and all(isinstance(part, Place) and part.node.control for part in parts):
        blocks.extend([Block([part]) for part in parts])
    elif parts:
        blocks.append(Block(parts))


def _without_labels(children: list[Place | str]) -> list[Place | str]:
    """Drop the text beside a field that its name repeats."""
    result = children
    for at, child in enumerate(children):
        if isinstance(child, str) or child.node.role not in _LABELLED or not child.node.name:
            continue
        node = child.node
        if node.role == "button" and node.value is None:
            continue
        name = essence(node.name)
        for step in (1, -1) if node.role in BOX_ROLES else (-1, 1):
            beside = at + step
            if 0 <= beside < len(children) and children[beside] == "\n":
                beside += step
            if name and 0 <= beside < len(children):
                rest = _without_label(result[beside], name, at_end=step < 0)
                if rest is not None:
                    result = list(result) if result is children else result
                    result[beside] = rest
                    break
    return result


def _without_label(neighbour: Place | str, name: str, at_end: bool) -> str | None:
    if isinstance(neighbour, Place):
        unseen = neighbour.node.role == "text" and essence(text_of(neighbour.node)) == name
        return "" if unseen else None
    text = neighbour.rstrip() if at_end else neighbour.lstrip()
    for divider in ("\n", SEAM):
        if at_end:
            rest, found, label = text.rpartition(divider)
            rest += found + neighbour[len(text) :]
        else:
            label, found, rest = text.partition(divider)
            rest = found + rest
        if essence(unmarked(label)) == name:
            return rest
    return None


def _block(place: Place) -> Block:
    node = place.node
    role = node.role
    if role == "row" and (row := _row(place)):
        return row
    inner = _content(place)
    if node.control:
        return _control(place, inner)
    if role == "heading":
        parts = _flattened(inner) or [node.name]
        return Block([Sign("#" * min(node.level or 2, 6)), *parts], place=place)
    if node.record and role != "row":
        return _record(place, inner)
    if role == "document" and node.gap:
        return Block([], place=place)

    shown = role in _ALWAYS_SHOWN or (bool(node.name) and role not in ("document", "main"))
    if role == "table" and not any(block.parts[:1] == [BAR] for block in inner[:8]):
        shown = bool(node.name) or any(BAR in block.parts for block in inner)
    if not shown or not (inner or role == "frame"):
        return Block([], inner, place)
    if node.name and inner and _says(inner[0], node.name):
        if role not in _ALWAYS_SHOWN and inner[0].place:
            return Block([], inner, place)
        inner = inner[1:]
    if role in _ONE_LINERS and len(inner) == 1 and not inner[0].children:
        return Block([place, *inner[0].parts], place=place)
    return Block([place], inner, place)


def _control(place: Place, inner: list[Block]) -> Block:
    node = place.node
    if "scrollable" not in node.states:
        inner = _without_said(inner, essence(node.name))
    if node.role == "heading":
        return Block([Sign("#" * min(node.level or 2, 6)), place], inner, place)
    return Block([place], inner, place)


def _without_said(blocks: list[Block], said: str) -> list[Block]:
    kept = []
    for block in blocks:
        parts = [p for p in block.parts if not isinstance(p, str) or essence(p) not in said]
        if any(not isinstance(part, str) for part in parts):
            parts = [p for p in block.parts if isinstance(p, Sign) or p in parts]
        children = _without_said(block.children, said)
        if parts or children:
            kept.append(Block(parts, children, block.place))
    return kept


def _says(block: Block, name: str) -> bool:
    texts = [part for part in block.parts if isinstance(part, str) and not isinstance(part, Sign)]
    plain = not block.children and all(isinstance(part, str) for part in block.parts)
    return plain and fold(" ".join(texts)) == name


def _flattened(blocks: list[Block], divider: Sign | None = None) -> list[Part]:
    parts: list[Part] = []
    for block in blocks:
        for _, line in block.lines():
            own = [p for p in line.parts if not isinstance(p, Sign) or p is DOT]
            if divider and parts and own and isinstance(own[0], str):
                parts.append(divider)
            parts += own
    return parts


def _flags(place: Place) -> list[Part]:
    return [Sign(f"[{state}]") for state in place.node.states if state.isalpha()]


def _row(place: Place) -> Block | None:
    """Return a row as one line, or None if the table only lays the page out."""
    cells: list[list[Part]] = []
    for child in place.children:
        if isinstance(child, str):
            cells += [[child.replace("\n", " ")]] if not child.isspace() else []
        elif child.node.role not in CELL_ROLES or child.node.control:
            cells.append(_flattened([lay_out(child)]))
        elif len(child.children) == 1 and isinstance(text := child.children[0], str):
            cells.append([*(line for line in text.split("\n") if line.strip()), *_flags(child)])
        else:
            blocks = _content(child)
            lines = [line for block in blocks for _, line in block.lines()]
            texts = sum(any(isinstance(part, str) for part in line.parts) for line in lines)
            if texts > _MAX_CELL_LINES or any(BAR in line.parts for line in lines):
                return None
            cells.append(_flattened(blocks) + _flags(child))
    while cells and not cells[-1]:
        cells.pop()
    parts: list[Part] = [Tag(place)] if place.node.control else _flags(place) if cells else []
    for cell in cells:
        parts += (BAR, *cell)
    return Block(parts, place=place)


def _record(place: Place, inner: list[Block]) -> Block:
    """Keep a list item or card together: on one line if it is short, else under its first."""
    node = place.node
    flags = _flags(place)
    if not inner:
        return Block([], place=place)
    first = inner[0]
    lone_control = len(first.parts) == 1 and isinstance(first.parts[0], Place)
    if len(inner) == 1 and lone_control and not (flags or node.level):
        return Block(first.parts, first.children, place)
    bullet = [Sign(f"{node.level}.") if node.level else DASH, *flags]
    flat = not any(block.children or (block.place and block.place.node.record) for block in inner)
    headed = any(block.place for block in inner)
    if flat and not headed and (len(inner) == 1 or _length(inner) <= _MAX_JOINED_RECORD):
        return Block(bullet + _flattened(inner, DOT), place=place)
    if not first.parts or first.children:
        return Block([], inner, place) if not flags else Block(bullet, inner, place)
    if lone_control and not (flags or node.level):
        bullet = []
    return Block(bullet + first.parts, inner[1:], place)


def _length(blocks: list[Block]) -> int:
    total = 0
    for block in blocks:
        for part in block.parts:
            is_field = isinstance(part, Place) and part.node.role in FIELD_ROLES
            total += len(part) if isinstance(part, str) else 70 if is_field else 25
    return total


def places_in(block: Block) -> Iterator[Place]:
    """Yield the controls that a line shows."""
    for part in block.parts:
        if not isinstance(part, str):
            place = part.place if isinstance(part, Tag) else part
            if place.node.control:
                yield place
