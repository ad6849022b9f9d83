"""An action, and the account of what it did."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from egosnap._diff import Diff
from egosnap._render import address, dialog_line
from egosnap._snapshot import Node
from egosnap._text import defused, printable, quoted
from egosnap.backend import Dialog

if TYPE_CHECKING:
    from egosnap._page import Page


@attrs.frozen(kw_only=True)
class Action:
    """An action as plugins see it."""

    name: str
    """The method of `Page`: click, fill, goto and so on."""
    page: Page = attrs.field(repr=False)
    target: str | None = None
    """The target as the caller wrote it."""
    node: Node | None = None
    """The element that it resolved to."""
    arguments: Mapping[str, Any] = attrs.field(factory=dict)
    """Text that is meant for a secret field is masked."""


@attrs.frozen(kw_only=True)
class Outcome:
    """What an action did, and what followed while the page settled."""

    summary: str
    url: str
    title: str = ""
    navigated: bool = False
    """Whether the address or the document changed."""
    changes: Diff = attrs.field(factory=Diff)
    notices: tuple[str, ...] = ()
    """The toasts and alerts that came and went again."""
    dialog: Dialog | None = None
    downloads: tuple[Path, ...] = ()
    new_pages: tuple[Page, ...] = ()
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = []
        if self.navigated:
            lines += [f"navigated: {address(self.url)}", f"title: {defused(printable(self.title))}"]
        lines += [f"notice: {quoted(notice)}" for notice in self.notices]
        lines += [dialog_line(self.dialog)] if self.dialog else []
        lines += [f"downloaded: {printable(str(path))}" for path in self.downloads]
        for page in self.new_pages:
            title, url = getattr(page, "sync", page)._reader.last_seen
            lines.append(f"new tab, not switched to: {quoted(title)} {address(url)}".rstrip())
        if self.changes or not (lines or self.notes):
            lines.append(str(self.changes))
        lines += [f"note: {note}" for note in self.notes]
        return "\n".join([self.summary, *lines])
