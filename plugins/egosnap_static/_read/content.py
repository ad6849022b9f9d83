"""The captured tree while it is being built."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import attrs

from egosnap.backend import Captured
from egosnap_static._dom.text import BREAK, clipped, tidy, unmarked


@attrs.define(eq=False)
class Item:
    """A `Captured` that can still be changed."""

    role: str
    handle: int = 0
    name: str = ""
    children: Content = attrs.field(factory=list)
    control: bool = False
    record: bool = False
    secret: bool = False
    purpose: str = ""
    value: str | None = None
    states: list[str] = attrs.field(factory=list)
    details: list[list[str]] = attrs.field(factory=list)
    options: list[str] = attrs.field(factory=list)
    anchors: list[list[list[str]]] = attrs.field(factory=list)
    hint: str = ""
    url: str | None = None
    key: str = ""
    position: int = 0
    level: int = 0
    gap: str = ""
    frame: str | None = None
    span: Sequence[int] = ()
    index: int = 0
    total: Sequence[int] = ()

    def add_state(self, state: str, holds: object = True) -> None:
        if holds and state not in self.states:
            self.states.append(state)

    def add_detail(self, key: str, value: str) -> None:
        if value:
            self.details.append([key, value])

    def captured(self) -> Captured:
        fields = attrs.asdict(self, recurse=False)
        fields["children"] = [c if isinstance(c, str) else c.captured() for c in self.children]
        return Captured(**fields)


Content = list[Item | str]


def finish(parts: Content) -> Content:
    """Join neighbouring texts, and drop the white space that separates nothing."""
    joined: Content = []
    texts: list[str] = []
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
            continue
        text, last = "".join(texts), joined[-1] if joined else None
        texts.clear()
        if text.strip():
            joined.append(tidy(text))
        elif isinstance(last, Item) and _continues_mark(last, part, BREAK in text):
            last.children = [tidy(f"{last.children[0]}{text}{part.children[0]}")]
            continue
        elif BREAK in text and last and _flows(last) and _flows(part):
            joined.append(BREAK)
        joined.append(part)
    if (text := "".join(texts)).strip():
        joined.append(tidy(text))
    return joined


def _continues_mark(earlier: Item, later: Item, broken: bool) -> bool:
    """Whether two runs of struck or unseen text join into one. Unseen ones join across lines."""
    alike = earlier.role == later.role == "text" and earlier.states == later.states
    return alike and (not broken or later.states == ["unseen"])


def _flows(part: Item | str) -> bool:
    """Whether it shares its line with the text around it."""
    if isinstance(part, str):
        return True
    return part.role in ("text", "img", "icon") or (part.control and not part.record)


def _marked_text(content: Sequence[Item | str], counts: Callable[[Item], bool]) -> str:
    text = ""
    for part in content:
        if isinstance(part, str):
            text += part
        elif counts(part):
            text += f"{BREAK}{_marked_text(part.children, counts) or part.name}{BREAK}"
    return text


def seen_text(content: Sequence[Item | str]) -> str:
    """Return what a person reads in some content, its controls and unseen text aside."""
    return unmarked(_marked_text(content, lambda i: not i.control and "unseen" not in i.states))


def seen_lines(content: Content) -> list[str]:
    return list(filter(None, map(unmarked, _marked_text(content, lambda _: True).split(BREAK))))


def items_in(content: Content) -> Iterator[Item]:
    for part in content:
        if isinstance(part, Item):
            yield part
            yield from items_in(part.children)


def clip_fields(item: Item) -> int:
    """Cut an item's own texts down to size, and return their length."""
    item.name, item.hint, item.key = map(clipped, (item.name, item.hint, item.key))
    item.value = item.value and clipped(item.value)
    item.url = item.url and clipped(item.url)
    item.options = [clipped(option) for option in item.options]
    item.details = [[key, clipped(value)] for key, value in item.details]
    texts = [item.name, item.hint, item.key, item.value or "", item.url or "", *item.options]
    return sum(map(len, texts)) + sum(len(value) for _, value in item.details)
