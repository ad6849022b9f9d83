"""Printing lines. docs/reference/snapshots.md describes the format."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from egosnap._model.addresses import printed_url, relative_url
from egosnap._model.text import (
    defused,
    defused_start,
    essence,
    printable,
    quoted,
    text_of,
    unmarked,
    without_controls,
)
from egosnap._model.tree import Place
from egosnap._render.layout import DOT, Block, Part, Sign, Tag, is_row
from egosnap.backend import Document

_MAX_OPTIONS = 10
_bare = re.compile(r"[\w.-]+")
_CLINGING = frozenset(".,;:!?)")
# What text must not begin with after a control, lest it read as part of that control.
_attribute = re.compile(
    r"""["+>\\·]|\(\+|[\w-]+=|unread:|(?:checked|mixed|pressed|expanded|collapsed|selected|current
    |disabled|readonly|required|invalid|focused|multiple|struck|unseen|bold|unread|draggable
    |ascending|descending|scrollable|paused|playing|hidden)(?!\S)""",
    re.X,
)
# A CSS selector may hold spaces, so words after one would read as more of it.
_open_selector = re.compile(r"(?: loc=| >> )css:\S+$")
# Most lines of text need no escape: printable ASCII that begins with a capital or a digit.
_harmless = re.compile(r"[A-Z0-9][ -<>?A-Z\\-~]*").fullmatch
_PASSING_DETAILS = frozenset({"above", "below", "left", "right"})


@attrs.frozen(kw_only=True)
class Printer:
    """Turns lines into text. With no arguments, into the text by which two pages are compared."""

    numbers: Mapping[Place, int] | None = None
    locate: Callable[[Place], str | None] | None = None
    urls: bool = False
    all_options: bool = False

    def line(self, block: Block) -> str:
        if len(block.parts) == 1:
            only = block.parts[0]
            if isinstance(only, Place):
                return self.place(only)
            if type(only) is str and _harmless(text := unmarked(only).strip(" ")):
                return text
        in_row = len(block.parts) > 1 and is_row(block)
        out = ""
        after_place = False
        for part in _with_texts_joined(block.parts):
            space = " " if out else ""
            if isinstance(part, Sign):
                out += space + part
                after_place = False
                continue
            if not isinstance(part, str):
                text = self.place(part.place, False) if isinstance(part, Tag) else self.place(part)
            elif after_place:
                space, text = _after_place(out, defused(part.lstrip()))
            else:
                text = defused(part) if in_row else _at_start(defused(part))
            out += space + (text.replace("|", "\\|") if in_row else text)
            after_place = not isinstance(part, str)
        return out

    def place(self, place: Place, named: bool = True) -> str:
        node = place.node
        if node.role == "text":
            return f"[{node.states[0]}] {quoted(text_of(node))}"
        number = self.numbers.get(place) if self.numbers else None
        text = f"@{number} [{place.label}]" if number else f"[{place.label}]"
        if node.name and named:
            text += f" {quoted(node.name)}"
        if node.hint:
            text += f" hint={quoted(node.hint)}"
        if node.value:
            text += " value=(hidden)" if node.secret else f" value={quoted(node.value)}"
        if node.states or node.details or node.options or (node.control and node.children):
            text += self._particulars(place, number)
        if self.urls and node.url:
            text += f" url={printed_url(relative_url(node.url, place.frame.document.url))}"
        if number and self.locate and (locator := self.locate(place)):
            text += f" {locator}"
        gap = node.gap or (_frame_gap(place) if node.frame else "")
        if gap:
            text += f" {'' if node.role == 'behind' else 'unread: '}{defused(printable(gap))}"
        return text

    def _particulars(self, place: Place, number: int | None) -> str:
        node = place.node
        comparing = self.numbers is None
        unsaid = {"focused"} if comparing else set()
        if place.label == "pane":
            unsaid.add("scrollable")
        words = [state for state in node.states if state not in unsaid]
        words += [
            f"{key}={value if _bare.fullmatch(value) else quoted(value)}"
            for key, value in node.details
            if not (comparing and key in _PASSING_DETAILS)
        ]
        if shown := _unsaid_text(place):
            words.append(f"text={quoted(shown)}")
        if node.options:
            listed = node.options if self.all_options else node.options[:_MAX_OPTIONS]
            words.append(f"options=[{','.join(map(quoted, listed))}]")
            if len(listed) < len(node.options):
                where = f": within=@{number}" if number else ""
                words.append(f"(+{len(node.options) - len(listed)} more{where})")
        return "".join(f" {word}" for word in words)


def _with_texts_joined(parts: list[Part]) -> Iterator[Part]:
    """Yield the parts, with each run of page text as one string, so that it is escaped whole."""
    run = ""
    for part in parts:
        if isinstance(part, str) and not isinstance(part, Sign):
            # No-break spaces are the indentation of code.
            text = unmarked(part)
            text = (
                (text if text.isprintable() else without_controls(text))
                .strip(" ")
                .replace("\xa0", " ")
                .rstrip()
            )
            run = f"{run} {text.lstrip()}".rstrip() if run else text
            continue
        if run:
            yield run
            run = ""
        yield part
    if run:
        yield run


def _at_start(text: str) -> str:
    body = text.lstrip()
    return text[: len(text) - len(body)] + defused_start(body)


def _after_place(line: str, text: str) -> tuple[str, str]:
    """Return what divides `text` from the place that ends `line`, and the text to print."""
    if _attribute.match(text):
        text = "\\" + text
    if text[0] in _CLINGING and line.endswith('"'):
        return "", text
    return (f" {DOT} " if "css:" in line and _open_selector.search(line) else " "), text


def _unsaid_text(place: Place) -> str:
    """Return what a control shows, if neither its name nor the lines under it say that."""
    node = place.node
    if not (node.control and node.children) or node.role == "row" or "scrollable" in node.states:
        return ""
    shown = text_of(node)
    inner = (child for child in place.children if isinstance(child, Place))
    return "" if essence(shown) in essence(node.name) or any(map(_holds_control, inner)) else shown


def _holds_control(place: Place) -> bool:
    inner = (child for child in place.children if isinstance(child, Place))
    return place.node.control or bool(place.node.frame) or any(map(_holds_control, inner))


def _frame_gap(place: Place) -> str:
    inside = place.children[0] if place.children else None
    if not isinstance(inside, Place):
        return ""
    return inside.node.gap or ("still loading" if inside.frame.document.loading else "")


def notes_of(document: Document) -> list[str]:
    return [defused(printable(note)) for note in document.notes]


def header(document: Document, notes: Sequence[str] = ()) -> list[str]:
    title = f"title: {defused(printable(document.title))}".rstrip()
    return [title, f"url: {printed_url(document.url)}", *(f"note: {note}" for note in notes)]
