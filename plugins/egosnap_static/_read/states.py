"""The value and the states of a control."""

import itertools
from collections.abc import Iterator

from egosnap_static._dom import fields
from egosnap_static._dom.tables import LIMITS, PATTERNS, SETS, TABLES
from egosnap_static._dom.text import collapse
from egosnap_static._dom.tree import Node, elements
from egosnap_static._read.content import Item
from egosnap_static._read.nearby import sides_of

_NEAR_BOXES = 8
_BOX_LEVELS = 4


def read_aria_states(node: Node, item: Item) -> None:
    for name, states in TABLES["ariaStates"].items():
        if state := states.get(node.get(name).lower()):
            item.add_state(state)
    item.add_state("current", node.get("aria-current") not in ("", "false"))
    if node.get("aria-invalid") not in ("", "false"):
        item.add_state("invalid")
        error, description = (
            collapse(" ".join(each.text() for each in node.referenced(name)))
            for name in ("aria-errormessage", "aria-describedby")
        )
        item.add_detail("error", error or description)


def read_native_state(node: Node, item: Item) -> None:
    if node.tag == "summary":
        item.add_state("expanded" if node.outer and node.outer.has("open") else "collapsed")
    if node.tag not in fields.NATIVE_FIELDS:
        return
    kind = fields.input_type(node)
    typed = node.tag != "select" and kind not in SETS["valuelessInputTypes"]
    item.add_state("checked", fields.is_checked(node))
    item.add_state("readonly", typed and node.has("readonly"))
    item.add_state("required", node.has("required"))
    if kind in SETS["shownInputTypes"]:
        item.add_detail("type", kind)
    if kind == "range":
        item.add_detail("min", node.get("min") or "0")
        item.add_detail("max", node.get("max") or "100")
    called = PATTERNS["invalidClass"].search(node.get("class"))
    item.add_state("invalid", called and not node.has("aria-invalid"))
    if node.tag == "select":
        item.add_state("multiple", node.has("multiple"))
        item.value = ", ".join(map(fields.option_label, fields.selected_options(node)))
        item.options = _offered_by(node)
    elif typed:
        set_value(node, item, fields.value_of(node))
        placeholder = collapse(node.get("placeholder"))
        if not item.value and item.name and placeholder not in item.name:
            item.add_detail("placeholder", placeholder)
        if datalist := fields.datalist_of(node):
            options = fields.options_of(datalist)
            item.options = [collapse(each.attributes.get("value", each.text())) for each in options]


def set_value(node: Node, item: Item, value: str) -> None:
    item.purpose = fields.secret_purpose(node, item.name or item.hint)
    item.secret = bool(item.purpose) or fields.is_secret(node)
    item.value = "(hidden)" if item.secret and value else value


def borrowed_options(node: Node) -> list[str]:
    """A combobox that a page draws in place of a select offers what that hidden select does."""
    for outer in itertools.islice(node.lineage(), 4):
        before = next(elements(sides_of(outer)[0]), None)
        if before and before.matches("replacedSelect"):
            return _offered_by(before)
    return []


def _offered_by(select: Node) -> list[str]:
    options = [] if fields.is_disabled(select) else fields.options_of(select)
    offered = (each for each in options if not each.has("hidden") and not fields.is_disabled(each))
    return list(filter(None, map(fields.option_label, offered)))


def read_range(node: Node, item: Item) -> None:
    """Read a slider, spin button, meter or progress bar."""
    given = (name for name in ("aria-valuetext", "aria-valuenow", "value") if node.has(name))
    item.value = next(map(node.get, given), None)
    highest = node.get("aria-valuemax") or node.get("max")
    if item.role == "slider":
        item.add_detail("min", node.get("aria-valuemin"))
    if item.role == "slider" or highest != "100":
        item.add_detail("max", highest)


def note_formats(node: Node, item: Item) -> None:
    """Say which words of a rich text are bold, linked and so on."""
    for name, tags in TABLES["formats"].items():
        runs = (collapse(each.text()) for each in node.below() if each.tag in tags)
        words = " · ".join(dict.fromkeys(filter(None, runs)))
        end = words.find(" ", LIMITS["labelLength"])
        item.add_detail(name, words if end < 0 else f"{words[:end]}…")


def _with_wrapper(node: Node) -> list[Node]:
    """Add the list item or cell that holds nothing before a control, and so may bear its state."""
    outer = node.outer
    wraps = outer and outer.tag in ("li", "td") and next(elements(outer.drawn), None) is node
    return [node, outer] if outer and wraps else [node]


def mark_chosen(node: Node, item: Item) -> None:
    """Give the state `chosen` to what only a class or a data attribute shows to be so."""
    for called in _with_wrapper(node) if item.control else [node]:
        classes = called.get("class")
        if PATTERNS["chosenClass"].search(classes) or called.matches("chosenByData"):
            # In a list of options, "active" only means that the pointer or the keyboard is on it.
            enough = item.control and not item.role.startswith(("option", "menuitem"))
            enough = enough and not _is_merely_enabled(node)
            plain = PATTERNS["selectedClass"].search(classes) or called.has("data-state")
            told = node.matches("chosenByAria") or called.matches("chosenByAria")
            item.add_state("chosen", (enough or plain) and not told)
            return


def _is_merely_enabled(node: Node) -> bool:
    """Whether the links in use in the same place of the boxes around it are all `active`."""
    own = {*node.get("class").split()}
    if node.tag != "a" or "active" not in own or own & {"selected", "current"}:
        return False
    classes = (each.get("class").split() for each in _counterparts(node))
    in_use = [each for each in classes if "disabled" not in each]
    return len(in_use) > 1 and all("active" in each for each in in_use)


def _counterparts(link: Node) -> list[Node]:
    """Return it and the links as deep in the innermost repeated box. A cell keeps to its column."""
    path: list[slice] = []
    for box in itertools.islice(link.lineage(), 1, _BOX_LEVELS + 1):
        row = box.parent if box.tag == "td" else None
        boxes = [box] if row else _boxes_near(box)
        links = [
            it for each in boxes for it in itertools.islice(_links_at(each, path), _NEAR_BOXES)
        ]
        if len(links) > 1:
            return links
        column = list(elements(row.children)).index(box) if row else 0
        path.insert(0, slice(column, column + 1 if row else None))
    return []


def _links_at(box: Node, path: list[slice]) -> Iterator[Node]:
    """Yield the links below it, where each step of the path says which children lead to them."""
    if not path:
        yield from (each for each in elements(box.children) if each.tag == "a")
        return
    for each in itertools.islice(elements(box.children), path[0].start, path[0].stop):
        yield from _links_at(each, path[1:])


def _boxes_near(box: Node) -> list[Node]:
    """Return it and the siblings of its kind on either side."""
    sides = sides_of(box, most=2 * _NEAR_BOXES + 1)  # text may stand between any two
    near = (each for side in sides for each in itertools.islice(elements(side), _NEAR_BOXES))
    return [box, *(each for each in near if each.tag == box.tag)]


def looks_disabled(node: Node, clickable: bool) -> bool:
    """Whether it is drawn as out of use, with no attribute to say so."""
    declared = node.style.declared
    untouchable = declared.get("pointer-events") == "none"
    if node.tag == "button" or declared.get("cursor") == "not-allowed":
        return node.tag != "button"
    if any(PATTERNS["disabledClass"].search(each.get("class")) for each in _with_wrapper(node)):
        return clickable or untouchable or not node.style.pointer
    return clickable and (
        (untouchable and bool(node.text().strip())) or node.matches("disabledByData")
    )
