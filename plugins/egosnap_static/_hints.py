"""A guess at what a nameless control is for, from what its author left in the markup."""

from __future__ import annotations

import re
from collections.abc import Iterable

from egosnap_static._dom import Node, elements
from egosnap_static._fields import NATIVE_FIELDS
from egosnap_static._names import is_aria_hidden
from egosnap_static._roles import href_of
from egosnap_static._tables import ICON_MODIFIERS, ICON_PREFIXES, TEST_ID_ATTRIBUTES
from egosnap_static._text import fold, has_letter, is_wordlike

_PURPOSE_ATTRIBUTES = (
    "data-original-title", "data-bs-original-title", "data-bs-title", "data-tooltip", "data-tip",
    "data-placeholder", "data-action", *TEST_ID_ATTRIBUTES,
)  # fmt: skip
_CONTROL_TAGS = NATIVE_FIELDS | {"a", "button"}
_MAX_HINT = 40
_MAX_PARTS = 24
_icon_class = re.compile(rf"(?:{'|'.join(ICON_PREFIXES)})(?:--?|_)(.+)|(.+)[-_]icon")


def hint_for(node: Node, role: str, name: str) -> str:
    if has_letter(name):
        return ""
    parts = _parts_of(node)
    if name:
        return _first(map(_icon_words, parts))[:_MAX_HINT]
    boxed = role in ("checkbox", "radio", "switch")
    field = (
        boxed
        or node.tag in NATIVE_FIELDS
        or node.get("role") in ("combobox", "textbox")
        or node.has("contenteditable")
    )
    if field:
        hint = _nearby_text(node, after=boxed)
    else:
        hint = _first(fold(part.get("title")) or _icon_words(part) for part in parts)
    hint = (
        hint
        or _first(_words_of(node.get(each)) for each in _PURPOSE_ATTRIBUTES)
        or _first(map(image_words, parts))
        or _file_words(node.get("href"))
        or _words_of(node.get("name"))
        or _words_of(node.get("id").rstrip("0123456789"))
        or ("" if field else _nearby_text(node, after=True))
    )
    return hint[:_MAX_HINT]


def image_words(node: Node) -> str:
    if node.tag == "img":
        return _file_words(node.get("src"))
    declared = node.style.declared
    background = declared.get("background-image", declared.get("background", ""))
    address = re.search(r"""url\(["']?([^"')]*)""", background)
    return _file_words(address[1]) if address else ""


def _first(texts: Iterable[str]) -> str:
    return next(filter(None, texts), "")


def _words_of(code: str) -> str:
    """Turn "trash-alt" into "trash", and "DeleteIcon" into "delete"."""
    spaced = re.sub(r"([a-z])([A-Z])", r"\1 \2", code).lower()
    found = "".join(char if is_wordlike(char) else " " for char in spaced).split()
    return " ".join(w for w in found if w not in ICON_MODIFIERS and not re.search("[0-9]", w))


def _file_words(address: str) -> str:
    if address.startswith(("data:", "blob:", "javascript:")):
        return ""
    path, _, fragment = address.partition("#")
    file = re.sub(r"\.\w+$", "", path.partition("?")[0].rstrip("/").rpartition("/")[2])
    return _words_of(fragment) or _words_of(re.sub("[0-9]+", " ", file))


def _icon_words(node: Node) -> str:
    classes = node.get("class")
    by_name = re.search("material-(icons|symbols)", classes) or node.tag.endswith("-icon")
    if by_name and (named := _words_of(node.get("name") or node.get("icon") or node.text())):
        return named
    for match in filter(None, map(_icon_class.fullmatch, classes.split())):
        # "nav-icon" says where an icon stands, so it counts only when it is the one class.
        if found := _words_of(match[1] or (match[2] if classes.strip() == match[0] else "")):
            return found
    if node.tag == "use":
        return _file_words(href_of(node) or "")
    marks = ["data-icon", "data-lucide", "data-feather"]
    marks += ["data-testid", "aria-label"] if node.tag == "svg" else []
    return _words_of(_first(map(node.get, marks)))


def _parts_of(node: Node) -> list[Node]:
    """Return it and what is drawn inside it, as far as an icon is worth seeking."""
    parts = [node]
    for part in parts:
        if len(parts) >= _MAX_PARTS:
            break
        parts += [each for each in elements(part.drawn) if each.style.display != "none"]
    return parts


def _nearby_text(node: Node, after: bool) -> str:
    """Return the text that stands beside a control where a label would."""
    for _ in range(4):
        outer = node.outer
        if not outer or outer.tag in ("body", "tr", "form") or node not in outer.drawn:
            break
        at = outer.drawn.index(node)
        sides = [outer.drawn[:at][::-1], outer.drawn[at + 1 :]]
        label = next((n for n in elements(sides[0]) if n.tag == "label" and not n.control), None)
        for side in sides[::-1] if after else sides:
            text = fold(label.text() if label else _first_text(side))
            if 0 < len(text) <= 2 * _MAX_HINT:
                return re.sub(r"\s*[:*]+$", "", text)
        if sum(each.tag in ("input", "textarea", "button") for each in outer.below()) > 2:
            break
        node = outer
    return ""


def _first_text(parts: list[Node | str]) -> str:
    """Return the first text among `parts`, unless another control comes first."""
    for part in parts:
        if isinstance(part, Node):
            if not part.rendered or is_aria_hidden(part):
                continue
            if part.shadow or any(each.tag in _CONTROL_TAGS for each in (part, *part.below())):
                return ""
        if has_letter(text := part if isinstance(part, str) else part.text()):
            return text
    return ""
