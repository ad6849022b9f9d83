"""What a caller gets from reading a page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import attrs

from egosnap._identity.locators import Locators
from egosnap._identity.matching import name_of
from egosnap._identity.refs import Claim
from egosnap._model.text import fold, printable, quoted, text_of
from egosnap._model.tree import Place, Tree
from egosnap._read.flags import Flag, flags_of
from egosnap._render.layout import Block
from egosnap._render.printer import Printer
from egosnap._select.diff import Diff, compare
from egosnap._select.outline import places_on
from egosnap.backend import Dialog
from egosnap.errors import StaleRefError, UsageError

if TYPE_CHECKING:
    from egosnap._read.reader import Reader

FORMAT_VERSION = 1


@attrs.frozen(eq=False)
class View:
    """One reading of a page, and the numbers that were given out for it."""

    reader: Reader
    tree: Tree
    source: Tree
    """The page as the backend captured it, before any plugin changed it."""
    numbers: Mapping[Place, int] = attrs.field(factory=dict)
    claim: Claim | None = None
    """If the tree is one element read alone, how that is bound in its page."""
    partial: bool = False
    """Whether the tree may lack parts of the page, so that nothing is known to be unique."""
    shown: frozenset[Place | str] | None = None
    """If a snapshot leaves something out, the places and texts that it does show."""

    @property
    def is_blocked(self) -> bool:
        """Whether a modal keeps the page from being seen."""
        last = self.tree.places[-1]
        return last.node.role == "behind" and last.frame is self.tree.root.frame

    @property
    def is_veiled(self) -> bool:
        """Whether something covers the page and offers nothing to do, as a loading screen does."""
        return self.is_blocked and not any(place.node.control for place in self.tree.places)

    @cached_property
    def _whole(self) -> Tree:
        return self.reader.read().tree if self.partial or self.claim else self.tree

    def locator(self, place: Place) -> str:
        # A plugin may be shown a plain element, which was read alone and is in no page's tree.
        is_own = self._whole.places[place.index : place.index + 1] == [place]
        found = place if is_own else self._whole.find(place.key)
        late = found is not place and self.partial
        if found is None or (late and Claim.on(place, self.tree).first_broken(found, self._whole)):
            raise StaleRefError("That element has changed or is hidden. Take a new snapshot.")
        return Locators.of(self._whole).locator(found)

    def showing(self, lines: Sequence[tuple[int, Block]]) -> View:
        shown: set[Place | str] = set()
        for _, block in lines:
            shown.update(fold(part) for part in block.parts if isinstance(part, str))
            for place in filter(None, (block.place, *places_on(block))):
                shown.update((place, *place.ancestors()))
                if not block.children:
                    shown.update(p for p in self.tree.below(place) if not p.node.control)
        return attrs.evolve(self, shown=frozenset(shown))

    def node(self, place: Place, locator: str | None = None) -> Node:
        captured = place.node
        number = self.numbers.get(place)
        return Node(
            role=captured.role,
            name=name_of(place),
            value="(hidden)" if captured.secret and captured.value else captured.value,
            states=frozenset(captured.states),
            hint=captured.hint or None,
            url=captured.url,
            ref=f"@{number}" if number else None,
            place=place,
            view=self,
            locator=locator,
        )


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
    _place: Place = attrs.field(repr=False)
    _view: View = attrs.field(repr=False, eq=False)
    _locator: str | None = attrs.field(default=None, repr=False, eq=False)
    _run: str | None = attrs.field(default=None, repr=False)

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
        return {} if self._run is not None else dict(map(tuple, self._place.node.details))  # type: ignore[arg-type]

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
            parts = [child] if isinstance(child, Place) else map(fold, child.split("\n"))
            for part in parts:
                if not part or (view.shown is not None and part not in view.shown):
                    continue
                if isinstance(part, Place):
                    yield view.node(part)
                else:
                    yield Node(role="text", name="", place=self._place, view=view, run=part)

    def __str__(self) -> str:
        if self._run is not None:
            return Printer().line(Block([self._run]))
        return Printer(numbers=self._view.numbers).place(self._place)

    def _to_dict(self, printer: Printer) -> dict[str, Any]:
        data: dict[str, Any] = {"role": self.role, "states": sorted(self.states)}
        if self.role == "text":
            data["text"] = self.text
        else:
            captured = self._place.node
            data |= {"ref": self.ref, "name": captured.name, "value": self.value}
            data |= {"hint": self.hint, "url": self.url, "level": captured.level}
            data |= {"details": self.details, "options": list(self.options)}
            data["loc"] = self.ref and printer.locate and printer.locate(self._place)
            data["unread"] = captured.gap
            data["children"] = [child._to_dict(printer) for child in self.children]
        return {key: value for key, value in data.items() if value}


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Snapshot:
    """A page as it was read. `str()` gives the text for an agent."""

    title: str
    url: str
    dialog: Dialog | None = None
    """The native dialog that kept the page from being read."""
    _view: View
    _root: Place
    _head: list[str]
    _lines: list[tuple[int, Block]]
    _printer: Printer

    @property
    def root(self) -> Node:
        return self._view.node(self._root)

    @cached_property
    def refs(self) -> dict[str, Node]:
        """The controls by ref, in reading order."""
        return {f"@{n}": self._view.node(place) for place, n in self._view.numbers.items()}

    @property
    def flags(self) -> frozenset[Flag]:
        """What the page has for a person: captcha, payment, login-code or permission."""
        return frozenset(kind for kind, _ in flags_of(self._view.tree))

    @property
    def _folds(self) -> list[Place]:
        return [place for place in self._view.numbers if place.node.role == "more"]

    def find(self, role: str | None = None, name: str | None = None) -> list[Node]:
        """Return the nodes with this role (ARIA, or as printed) and exactly this name."""
        view = self._view
        wanted = None if name is None else fold(name)
        return [
            view.node(place)
            for place in (self._root, *view.tree.below(self._root), *self._folds)
            if role in (None, place.node.role, place.label)
            and (place in view.numbers or not place.node.control)
            and (view.shown is None or place in view.shown)
            and (wanted is None or wanted == (name_of(place) if role else place.node.name))
        ]

    def diff(self, earlier: Snapshot) -> Diff:
        """Return the lines that differ from an earlier snapshot, with this one's refs."""
        return compare(earlier._lines, self._lines, lambda _: self._printer, limit=None)

    def to_dict(self) -> dict[str, Any]:
        """Return the snapshot as JSON data. docs/reference/snapshots.md describes the format."""
        return {
            "version": FORMAT_VERSION,
            "title": self.title,
            "url": self.url,
            "notes": [line[6:] for line in self._head if line.startswith("note: ")],
            "folds": {f"@{self._view.numbers[fold]}": fold.node.name for fold in self._folds},
            "text": str(self),
            "root": self.root._to_dict(self._printer),
        }

    @cached_property
    def _text(self) -> str:
        line = self._printer.line
        return "\n".join(self._head + ["  " * depth + line(block) for depth, block in self._lines])

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Snapshot {self.title!r} with {len(self._view.numbers)} refs>"
