"""Choosing what a snapshot shows."""

from __future__ import annotations

import attrs

from egosnap._addresses import without_credentials
from egosnap._layout import lay_out
from egosnap._reader import Reader
from egosnap._resolve import Resolver, Target
from egosnap._snapshot import Snapshot, View
from egosnap._tree import Tree
from egosnap.backend import Captured, Dialogs, Document
from egosnap.errors import DialogOpenError


@attrs.frozen(kw_only=True)
class Selection:
    within: Target | None = None
    urls: bool = False
    locators: bool | None = None


def take_snapshot(reader: Reader, selection: Selection) -> Snapshot:
    resolver = None if selection.within is None else Resolver.of(reader, selection.within)
    backend, dialog = reader.session.backend, None
    try:
        view = reader.read()
    except DialogOpenError:
        assert isinstance(backend, Dialogs)
        dialog, resolver = backend.dialog(reader.tab), None
        title, url = reader.last_seen
        blank = Document(identity="", url=url, title=title, root=Captured(role="document"))
        tree = Tree(reader.tab, blank)
        view = View(reader, tree, tree)
    root = view.tree.root
    if resolver:
        root = resolver.resolve(view).place or root
    lines = list(lay_out(root).lines())
    blocks = (line for _, line in lines)
    view, printer = reader.printer(view, blocks, selection.locators, selection.urls)
    return Snapshot(
        title=view.tree.document.title,
        url=without_credentials(view.tree.document.url),
        dialog=dialog,
        view=view,
        root=root,
        lines=lines,
        printer=attrs.evolve(printer, all_options=bool(root.node.options)),
    )
