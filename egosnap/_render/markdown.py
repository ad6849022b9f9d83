"""A page's text as Markdown."""

import re
from urllib.parse import quote

from egosnap._model.addresses import without_credentials
from egosnap._model.grid import Covered, in_order, slots_of
from egosnap._model.text import printable, says, text_of, verbatim
from egosnap._model.tree import BOX_ROLES, CELL_ROLES, FIELD_ROLES, TABLE_ROLES, Place
from egosnap._model.windows import window_of
from egosnap._render.layout import number_of

_INLINE_ROLES = (
    "text",
    "img",
    "icon",
    "loading",
    "canvas",
    "video",
    "audio",
    "progressbar",
    "meter",
)
_indentation = re.compile("^[ \x1e\x1f]*((?:[\xa0\u2007][\x1e\x1f]*){2,})")
_special = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!(?=\s*$)")
_line_start = re.compile(r"(?=#|>|[-+](?: |$)|[-=]+$)|\d+(?=[.)](?: |$))")


def markdown(place: Place) -> str:
    return "\n\n".join(_paragraphs([place])) + "\n"


def _escaped(text: str) -> str:
    clean = printable(f"x{text}x")[1:-1]
    return _special.sub(r"\\\g<0>", clean).replace("\\!", "!") if clean.strip() else clean


def _flows(place: Place) -> bool:
    node = place.node
    if node.role in _INLINE_ROLES:
        return node.role != "img" or not node.children
    if _is_editor(place):
        return False
    structured = node.record or node.frame or node.role == "heading" or "scrollable" in node.states
    return node.control and not structured and not any(isinstance(c, Place) for c in place.children)


def _is_editor(place: Place) -> bool:
    node = place.node
    return node.role == "textbox" and ("\n" in (node.value or "") or bool(node.undrawn))


def _indent(text: str) -> str:
    found = _indentation.match(text)
    return verbatim(found[1]) if found else ""


def _paragraphs(children: list[Place | str]) -> list[str]:
    paragraphs: list[str] = []
    line = indent = ""

    def end_line() -> None:
        nonlocal line, indent
        if text := " ".join(line.split()):
            start = _line_start.match(text)
            text = f"{text[: start.end()]}\\{text[start.end() :]}" if start else text
            paragraphs.append(indent + text)
        line = indent = ""

    for at, child in enumerate(children := in_order(children)):
        if isinstance(child, str):
            first, *others = child.split("\n")
            indent = indent if line.strip() else _indent(first)
            line += _escaped(first)
            for other in others:
                end_line()
                line, indent = _escaped(other), _indent(other)
        elif _flows(child):
            # "!" before a link would make it an image.
            line = line[:-1] + "\\!" if line.endswith("!") else line
            line += " " * (at > 0 and isinstance(children[at - 1], Place)) + _inline(child)
        else:
            end_line()
            paragraphs += _paragraphs_of(child)
            if window := window_of(child):
                paragraphs.append(f"(drawn: {window})")
    end_line()
    return paragraphs


def _inline(place: Place) -> str:
    node = place.node
    name = _escaped(node.name)
    if (
        node.control
        and not says(node.name, shown := text_of(node))
        and any(map(str.isdigit, shown))
    ):
        name = _escaped(shown)
    if node.role in ("icon", "gridcell") and not name:
        return f"(icon: {_escaped(node.hint)})" if node.hint else "(icon)" * (node.role == "icon")
    if node.role == "text":
        text = " ".join(_paragraphs(place.children))
        return "" if "unseen" in node.states else f"~~{text}~~"
    if node.role in BOX_ROLES:
        return "☑ " if "checked" in node.states else "☐ "
    if node.role in FIELD_ROLES or node.value:
        return f" {_escaped(node.value or '')} "
    if node.role == "link" and node.url and not node.url.startswith(("javascript:", "data:")):
        return f"[{name or _escaped(node.hint) or 'link'}]({_destination(node.url)})"
    if node.control:
        return f" {name} "
    return f"({'image' if node.role == 'img' else node.role}{': ' * bool(name)}{name})"


def _destination(url: str) -> str:
    return quote(without_credentials(url), safe="%/:?#@!$&'*+,;=~")


def _paragraphs_of(place: Place) -> list[str]:
    node = place.node
    if node.role == "code":
        return [_fenced(re.sub(r"(?m)^ $", "", _code(place)).strip("\n"))]
    if _is_editor(place):
        return [_fenced(node.value or "")]
    if node.role in TABLE_ROLES and (table := _table(place)):
        return table
    inner = _paragraphs(place.children)
    if node.role == "heading":
        return [f"{'#' * min(node.level or 2, 6)} {' '.join(inner) or _escaped(node.name)}"]
    if node.role == "list":
        return ["\n".join(inner)] if inner else []
    if node.role == "listitem" and inner:
        bullet = f"{number}. " if (number := number_of(place)) else "- "
        return [bullet + "\n".join(inner).replace("\n", "\n" + " " * len(bullet))]
    if node.role == "link" and node.url:
        return [_inline(place)]
    if node.gap:
        readable = inner if node.role == "behind" else []
        return [*readable, f"(not {'in reach' if readable else 'read'}: {_escaped(node.gap)})"]
    if node.role == "img":
        return [_inline(place), *inner]
    return inner or ([_inline(place).strip()] if node.control and node.name else [])


def _code(place: Place) -> str:
    texts = (verbatim(c) if isinstance(c, str) else _code(c) for c in place.children)
    return "".join(texts) or place.node.name


def _fenced(code: str) -> str:
    text = "".join(c if c in "\n\t" else " " if c.isspace() else printable(c) for c in code)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _cells(row: Place) -> list[str]:
    slots = slots_of(row)
    own = (c for c in row.children if isinstance(c, Place) and c.node.role in CELL_ROLES)
    texts = [
        f"({slot.side})"
        if isinstance(slot, Covered)
        else " ".join(_paragraphs([slot] if slot else []))
        for slot in (slots.values() if slots else own)
    ]
    while slots and texts[-1] == "(left)":
        texts.pop()
    return texts


def _table(place: Place) -> list[str] | None:
    """Return None for a table that only lays out other tables."""
    rows: list[Place] = []
    others: list[Place | str] = []
    pending = list(reversed(in_order(place.children)))
    while pending:
        child = pending.pop()
        if isinstance(child, str) or not child.children:
            others.append(child)
        elif child.node.role == "row":
            rows.append(child)
        else:
            pending += reversed(in_order(child.children))
    cells = list(filter(None, map(_cells, rows)))
    if not cells or any("\n" in cell for row in cells for cell in row):
        return None
    width = max(map(len, cells))
    first = (cell for cell in rows[0].children if isinstance(cell, Place))
    headed = all(cell.node.role == "columnheader" or not cell.children for cell in first)
    header, *body = cells if headed else [[], *cells]
    lines = [
        f"| {' | '.join(row + [''] * (width - len(row)))} |"
        for row in (header, ["---"] * width, *body)
    ]
    return [*_paragraphs(others), "\n".join(lines)]
