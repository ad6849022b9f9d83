"""One element of a page, as a caller sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

import attrs

from egosnap._model.text import collapse, printable, quoted, text_of
from egosnap._model.tree import Place, Tree
from egosnap._model.windows import window_of
from egosnap.errors import UsageError


class Origin(Protocol):
    """What a node needs of the reading that it came from. `_read.view.View` implements it."""

    @property
    def tree(self) -> Tree: ...
    @property
    def numbers(self) -> Mapping[Place, int]: ...
    @property
    def shown(self) -> frozenset[Place | str] | None: ...
    def node(self, place: Place) -> Node: ...
    def locator(self, place: Place) -> str: ...
    def printed(self, part: Place | str) -> str: ...


@attrs.frozen(kw_only=True)
class Node:
    """An element of a page, or a run of its text, as it was when it was read."""

    role: str
    """The ARIA role. Text has the role `text`, and an element with no role `generic`."""
    name: str
    value: str | None = None
    states: frozenset[str] = frozenset()
    hint: str | None = None
    """A guess at the purpose of a control that has no name."""
    url: str | None = None
    ref: str | None = None
    box: tuple[int, int, int, int] | None = attrs.field(default=None, eq=False, repr=False)
    """From `inspect`: its x, y, width and height in the viewport, in CSS pixels."""
    colors: Mapping[str, str] = attrs.field(factory=dict, eq=False, repr=False)
    """From `inspect`: such as {"background": "red #ff0000"}."""
    _place: Place = attrs.field(repr=False)
    _view: Origin = attrs.field(repr=False, eq=False)
    _locator: str | None = attrs.field(default=None, repr=False, eq=False)
    _run: str | None = attrs.field(default=None, repr=False)
    """The text, if this node is a run of text in `_place`."""

    @property
    def text(self) -> str:
        """All the text in it, on one line."""
        if self._run is not None:
            return self._run
        inner = self.children if self.role == "frame" else ()
        return inner[0].text if inner else text_of(self._place.node) or self.name

    @property
    def details(self) -> dict[str, str]:
        """What prints as key=value: a field's `type`, `placeholder` or `error`, and so on."""
        if self._run is not None:
            return {}
        window = window_of(self._place)
        return {pair[0]: pair[1] for pair in self._place.node.details} | (
            {"drawn": window} if window else {}
        )

    @property
    def options(self) -> tuple[str, ...]:
        """Every option that a select offers."""
        return () if self._run is not None else tuple(self._place.node.options)

    @property
    def loc(self) -> str:
        """A selector for this element alone, which outlasts the snapshot."""
        if self.role == "more":
            raise UsageError(f"{self.ref} is a fold, which has no locator. Open it with within=.")
        if self.role == "text":
            return f"loc=text:{quoted(printable(self.text))}"
        return self._locator or self._view.locator(self._place)

    @property
    def parent(self) -> Node | None:
        """The nearest node around it."""
        outer = self._place if self._run is not None else self._place.parent
        return self._view.node(outer) if outer else None

    @property
    def children(self) -> tuple[Node, ...]:
        return () if self.role == "text" else tuple(self._children())

    def _children(self) -> Iterator[Node]:
        view = self._view
        for child in self._place.children:
            parts = [child] if isinstance(child, Place) else map(collapse, child.split("\n"))
            for part in parts:
                if not part or (view.shown is not None and part not in view.shown):
                    continue
                if isinstance(part, Place):
                    yield view.node(part)
                else:
                    yield Node(role="text", name="", place=self._place, view=view, run=part)

    def __str__(self) -> str:
        return self._view.printed(self._place if self._run is None else self._run)

    def _to_dict(self, locate: Callable[[Place], str | None]) -> dict[str, Any]:
        data: dict[str, Any] = {"role": self.role, "states": sorted(self.states)}
        if self.role == "text":
            data["text"] = self.text
        else:
            captured = self._place.node
            data |= {"ref": self.ref, "name": captured.name, "value": self.value}
            data |= {"hint": self.hint, "url": self.url, "level": captured.level}
            data |= {"details": self.details, "options": list(self.options)}
            data["loc"] = self.ref and locate(self._place)
            data["unread"] = captured.gap
            data["children"] = [child._to_dict(locate) for child in self.children]
        return {key: value for key, value in data.items() if value}
