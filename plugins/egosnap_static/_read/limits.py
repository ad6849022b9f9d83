"""How much of a page is read. What is left out says so. It follows the script's limits.js."""

from __future__ import annotations

from egosnap_static._dom.text import clipped
from egosnap_static._read.content import Item

TOO_DEEP = "nested too deeply"
TOO_LARGE = "the page is too large, so the rest is left out: snapshot within a part"
MAX_TAGS = 500_000


def clip_fields(item: Item) -> int:
    """Cut an item's own texts down to size, and return their length."""
    item.name, item.hint, item.key = map(clipped, (item.name, item.hint, item.key))
    item.value = item.value and clipped(item.value)
    item.url = item.url and clipped(item.url)
    item.options = [clipped(option) for option in item.options]
    item.details = [[key, clipped(value)] for key, value in item.details]
    texts = [item.name, item.hint, item.key, item.value or "", item.url or "", *item.options]
    return sum(map(len, texts)) + sum(len(value) for _, value in item.details)


def first_tags(html: str) -> str:
    """Return as much of a document as can be parsed in bounded memory."""
    if html.count("<") <= MAX_TAGS:
        return html
    return html[: -len(html.split("<", MAX_TAGS + 1)[-1]) - 1]
