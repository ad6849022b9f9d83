"""A page's text as Markdown."""

import re
from urllib.parse import quote

from egosnap._model.addresses import without_credentials
from egosnap._model.text import printable, unmarked
from egosnap._model.tree import BOX_ROLES, CELL_ROLES, FIELD_ROLES, Place

_TABLES = ("table", "grid", "treegrid")
_special = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!(?=\s*$)")
_line_start = re.compile(r"(?=#|>|[-+](?: |$)|[-=]+$)|\d+(?=[.)](?: |$))")


def markdown(place: Place) -> str:
    return "\n\n".join(_paragraphs([place])) + "\n"


def _escaped(text: str) -> str:
    clean = printable(f"x{text}x")[1:-1]
    return _special.sub(r"\\\g<0>", clean).replace("\\!", "!") if clean.strip() else clean


def _flows(place: Place) -> bool:
    node = place.node
    if node.role in ("text", "img", "canvas", "video", "audio", "progressbar", "meter"):
        return True
    structured = node.record or node.frame or node.role == "heading" or "scrollable" in node.states
    return node.control and not structured and not any(isinstance(c, Place) for c in place.children)


def _paragraphs(children: list[Place | str]) -> list[str]:
    paragraphs: list[str] = []
    line = ""

    def end_line() -> None:
        nonlocal line
        if text := " ".join(line.split()):
            start = _line_start.match(text)
            paragraphs.append(f"{text[: start.end()]}\\{text[start.end() :]}" if start else text)
        line = ""

    for at, child in enumerate(children):
        if isinstance(child, str):
            first, *others = child.split("\n")
            line += _escaped(first)
            for other in others:
                end_line()
                line = _escaped(other)
        elif _flows(child):
            # "!" before a link would make it an image.
            line = line[:-1] + "\\!" if line.endswith("!") else line
            line += " " * (at > 0 and isinstance(children[at - 1], Place)) + _inline(child)
        else:
            end_line()
            paragraphs += _paragraphs_of(child)
    end_line()
    return paragraphs


def _inline(place: Place) -> str:
    node = place.node
    name = _escaped(node.name)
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
        return [_code(place)]
    if node.role in _TABLES and (table := _table(place)):
        return table
    inner = _paragraphs(place.children)
    if node.role == "heading":
        return [f"{'#' * min(node.level or 2, 6)} {' '.join(inner) or _escaped(node.name)}"]
    if node.role == "list":
        return ["\n".join(inner)] if inner else []
    if node.role == "listitem" and inner:
        bullet = f"{node.level}. " if node.level else "- "
        return [bullet + "\n".join(inner).replace("\n", "\n" + " " * len(bullet))]
    if node.role == "link" and node.url:
        return [_inline(place)]
    if node.gap:
        return [f"(not read: {_escaped(node.gap)})"]
    return inner or ([_inline(place).strip()] if node.control and node.name else [])


def _code(place: Place) -> str:
    def verbatim(inner: Place) -> str:
        texts = (unmarked(c) if isinstance(c, str) else verbatim(c) for c in inner.children)
        return "".join(texts) or inner.node.name

    lines = verbatim(place).strip("\n").split("\n")
    text = "\n".join("".join(" " if c.isspace() else printable(c) for c in line) for line in lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _table(place: Place) -> list[str] | None:
    """Return None for a table that only lays out other tables."""
    rows: list[list[Place]] = []
    others: list[Place | str] = []
    pending = list(reversed(place.children))
    while pending:
        child = pending.pop()
        if isinstance(child, str) or not child.children:
            others.append(child)
        elif child.node.role == "row":
            rows.append(
                [c for c in child.children if isinstance(c, Place) and c.node.role in CELL_ROLES]
            )
        else:
            pending += reversed(child.children)
    cells = [[" ".join(_paragraphs([cell])) for cell in row] for row in rows if row]
    if not cells or any("\n" in cell for row in cells for cell in row):
        return None
    width = max(map(len, cells))
    headed = all(cell.node.role == "columnheader" or not cell.children for cell in rows[0])
    header, *body = cells if headed else [[], *cells]
    lines = [
        f"| {' | '.join(row + [''] * (width - len(row)))} |"
        for row in (header, ["---"] * width, *body)
    ]
    return [*_paragraphs(others), "\n".join(lines)]
