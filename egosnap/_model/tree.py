"""A stitched page, with each node's surroundings worked out."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from egosnap._model.text import text_of
from egosnap.backend import Captured, Document, Element

DIALOG_ROLES = frozenset({"dialog", "alertdialog"})
CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
INPUT_ROLES = frozenset({"textbox", "searchbox", "spinbutton"})
FIELD_ROLES = INPUT_ROLES | {"combobox", "listbox", "slider"}
BOX_ROLES = frozenset({"checkbox", "radio", "switch"})
WIDGET_ROLES = FIELD_ROLES | BOX_ROLES | {
    "button", "link", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "tab", "treeitem",
}  # fmt: skip
_NAMED_BY_TEXT = CELL_ROLES | {"row", "tooltip"}
_TITLED_ROLES = DIALOG_ROLES | {"region", "tabpanel", "form", "group", "radiogroup"}
_APART_ROLES = DIALOG_ROLES | {"navigation", "banner", "contentinfo", "complementary", "frame"}

Key = tuple[str, str, int]
"""An element's frame, document and handle."""
Lasting = dict[tuple[int, Hashable], tuple[Captured, Any]]
_T = TypeVar("_T")


class Frame:
    """One document of a tree."""

    __slots__ = ("document", "id", "owner", "places")

    def __init__(self, frame_id: str, document: Document, owner: Place | None) -> None:
        self.id = frame_id
        self.document = document
        self.owner = owner
        self.places: dict[int, Place] = {}


class Place:
    """A captured node where it stands. The places in it are `tree.places[index + 1 : end]`."""

    __slots__ = ("children", "end", "frame", "grid", "index", "node", "parent", "record", "section")
    grid: dict[Place, Any]
    """For a table, where its cells stand. `grid.slots_of` sets it when it is first needed."""

    def __init__(
        self,
        node: Captured,
        frame: Frame,
        index: int = -1,
        parent: Place | None = None,
        record: Place | None = None,
        section: Place | None = None,
    ) -> None:
        self.children: list[Place | str] = []
        self.end = index + 1
        self.node = node
        self.frame = frame
        self.index = index
        self.parent = parent
        self.record = record
        """The nearest record around it, in its own document."""
        self.section = section
        """The heading that it stands under, or the named part of the page that it is in."""

    @property
    def key(self) -> Key:
        return self.frame.id, self.frame.document.identity, self.node.handle

    @property
    def element(self) -> Element:
        frame, document, handle = self.key
        return Element(frame=frame, document=document, handle=handle)

    @property
    def label(self) -> str:
        """The role as it is printed."""
        node = self.node
        role = node.role
        if role in WIDGET_ROLES:
            return "input" if role in INPUT_ROLES else role
        if "scrollable" in node.states:
            return role if role in DIALOG_ROLES else "pane"
        if node.control and role not in ("frame", "canvas", "audio", "more") and not node.gap:
            return "clickable"
        return "card" if node.record and role == "generic" else role

    def ancestors(self) -> Iterator[Place]:
        place = self.parent
        while place:
            yield place
            place = place.parent

    def contains(self, other: Place) -> bool:
        return self.index < other.index < self.end


class Tree:
    """The places of a page in reading order, across its frames."""

    def __init__(self, tab: str, document: Document, partial: bool = False) -> None:
        self.tab = tab
        self.partial = partial
        """Whether it may lack parts of the page, so that nothing is known to be unique or gone."""
        self.document = document
        self.quotable = True
        """False if the caller sees only what plugins made of it, as they may have hidden text."""
        self.places: list[Place] = []
        self.frames = {tab: Frame(tab, document, None)}
        self._derived: dict[Hashable, Any] = {}
        self.lasting: Lasting = {}
        """What was worked out from single nodes. A reader hands it on to the tab's next tree."""
        self.inherited: Lasting = {}
        self.root = self._place(document.root, self.frames[tab], None, None, None)

    def find(self, key: Key) -> Place | None:
        frame = self.frames.get(key[0])
        return frame.places.get(key[2]) if frame and frame.document.identity == key[1] else None

    def derived(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """Return what `make` gave when `key` was first asked for. A tree never changes."""
        if key not in self._derived:
            self._derived[key] = make()
        value: _T = self._derived[key]
        return value

    def derived_from(self, node: Captured, key: Hashable, make: Callable[[], _T]) -> _T:
        """Like `derived`, for what depends on one node alone. Backends reuse unchanged nodes."""
        entry = id(node), key
        if entry not in self.lasting:
            # The node is kept beside the value, so that its id is not used again.
            self.lasting[entry] = self.inherited.get(entry) or (node, make())
        value: _T = self.lasting[entry][1]
        return value

    def below(self, place: Place) -> list[Place]:
        return self.places[place.index + 1 : place.end]

    def _place(
        self,
        node: Captured,
        frame: Frame,
        parent: Place | None,
        record: Place | None,
        section: Place | None,
    ) -> Place:
        places = self.places
        place = Place(node, frame, len(places), parent, record, section)
        places.append(place)
        frame.places[node.handle] = place
        children = place.children
        if node.children:
            if node.record:
                record = place
            if node.role in _APART_ROLES:
                section = None
                record = None if node.role in DIALOG_ROLES else record
            if node.name and node.role in _TITLED_ROLES:
                section = place
            for child in node.children:
                if isinstance(child, str):
                    children.append(child)
                else:
                    children.append(inner := self._place(child, frame, place, record, section))
                    if child.role == "heading":
                        section = inner
        elif node.frame is not None and node.frame in frame.document.frames:
            document = frame.document.frames[node.frame]
            inside = self.frames[node.frame] = Frame(node.frame, document, place)
            children.append(self._place(document.root, inside, place, None, None))
        place.end = len(places)
        return place


def name_of(place: Place) -> str:
    """Return the accessible name. That of a row or cell is its text, so captures leave it out."""
    node = place.node
    return node.name or (text_of(node) if node.role in _NAMED_BY_TEXT else "")
