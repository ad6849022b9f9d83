"""Roles, by WAI-ARIA 1.2 and HTML-AAM, as the script's roles.js gives them."""

from __future__ import annotations

from egosnap_static._dom.fields import NATIVE_FIELDS, datalist_of, input_type, is_list_box
from egosnap_static._dom.tables import ARIA_ROLES, INPUT_ROLES, ROLE_SYNONYMS, TAG_ROLES, words
from egosnap_static._dom.tree import Node

_SECTIONING_TAGS = words("article aside dialog main nav section")
_SECTIONING_ROLES = words("alertdialog article complementary dialog main navigation region")
_LABELS = ("aria-label", "aria-labelledby")


def href_of(node: Node) -> str | None:
    return node.attributes.get("href", node.attributes.get("xlink:href"))


def is_editable(node: Node) -> bool:
    return node.attributes.get("contenteditable", "false").lower() != "false"


def role_of(node: Node) -> str:
    if node.tag not in ("iframe", "canvas") and (role := _explicit_role(node)):
        return role
    if is_editable(node) and node.outer:
        holder = next((each for each in node.outer.lineage() if each.has("contenteditable")), None)
        if not (holder and is_editable(holder)):
            return "textbox"
    return _implicit_role(node)


def _explicit_role(node: Node) -> str:
    for token in node.get("role").lower().split():
        role = ROLE_SYNONYMS.get(token, token)
        # A focusable or labelled element cannot give up its role.
        if role == "none" and (_is_focusable(node) or node.has(*_LABELS)):
            return ""
        if role in ARIA_ROLES:
            return role
    return ""


def _is_focusable(node: Node) -> bool:
    native = node.tag in NATIVE_FIELDS or node.tag in ("button", "summary")
    return native or node.has("tabindex") or (node.tag == "a" and node.has("href"))


def _implicit_role(node: Node) -> str:
    role = TAG_ROLES.get(node.tag, "generic")
    match node.tag:
        case "input":
            role = INPUT_ROLES.get(input_type(node), "textbox")
            return "combobox" if role in ("textbox", "searchbox") and datalist_of(node) else role
        case "select":
            return "listbox" if is_list_box(node) else role
        case "img":
            decorative = node.attributes.get("alt") == "" and not node.has(*_LABELS, "title")
            return "none" if decorative else role
        case "tr" | "td" | "th":
            return _table_part_role(node, role)
        case "a" | "area":
            holds = href_of(node) is not None
        case "svg":
            holds = not any(
                each.tag in ("text", "a", "foreignobject") or each.has("role")
                for each in node.below()
            )
        case "header" | "footer":
            holds = not any(
                each.tag in _SECTIONING_TAGS or each.get("role") in _SECTIONING_ROLES
                for each in node.lineage()
            )
        case "section":
            holds = node.has(*_LABELS, "title")
        case "summary":
            parent = node.parent
            holds = bool(parent and parent.tag == "details" and parent.child("summary") is node)
        case _:
            holds = True
    return role if holds else "generic"


def _table_part_role(node: Node, role: str) -> str:
    table = node.closest("table")
    table_role = _explicit_role(table) if table else ""
    if table_role == "none":
        return "generic"
    if node.tag != "th":
        return "gridcell" if node.tag == "td" and table_role.endswith("grid") else role
    if scope := node.get("scope").lower():
        return "rowheader" if scope.startswith("row") else role
    row = node.parent
    in_body = row and row.parent and row.parent.tag != "thead" and row.child("td")
    return "rowheader" if in_body else role
