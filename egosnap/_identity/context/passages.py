"""Passages: the text between one heading and the next, which says what its controls are about."""

from __future__ import annotations

import itertools
from collections import defaultdict
from functools import cached_property

import attrs

from egosnap._identity.context.facts import (
    IGNORED_ROLES,
    POPUP_ROLES,
    Fact,
    drawn_title,
    facts_of,
    title_of,
)
from egosnap._identity.context.records import Peers, Record, Siblings, is_opaque
from egosnap._model.tree import CELL_ROLES, DIALOG_ROLES, Frame, Place, Tree

_SITE_WIDE = frozenset({"navigation", "banner", "contentinfo"})
_APART = _SITE_WIDE | DIALOG_ROLES | {"complementary"}
_MAX_FLAT_RECORD = 12
_MAX_TOP_BAR = 16
_MAX_LANDMARK = 80

Masthead = tuple[tuple[int, str], ...]
"""Texts, each with the handle of its holder."""


class Passage:
    """A heading and what follows it. Lists of records, landmarks and dialogs are left out."""

    def __init__(self, heading: Place | None, above: Passage | None, area: str, tree: Tree) -> None:
        self.heading = heading
        self.level = (heading.node.level or 2) if heading else 0
        self.above = above
        """The passage of the next higher heading."""
        self.next: Passage | None = None
        self.area = area
        """The role of the landmark or dialog that it is in, else `document`."""
        self.entries: list[tuple[Place, int]] = []
        """Each text or opaque element in it, as its parent and its index there."""
        self.lists: list[Place] = []
        """The records that were left out."""
        self.records: list[Place] = []
        """Those, and the ones that were not."""
        self._tree = tree

    @property
    def is_site_wide(self) -> bool:
        return self.area in _SITE_WIDE

    @cached_property
    def signature(self) -> list[object]:
        """Equal in two captures only if the facts are. It is far quicker to make than they are."""
        return [holder.node.children[at] for holder, at in self.entries]

    @cached_property
    def list_handles(self) -> frozenset[int]:
        return frozenset(record.node.handle for record in self.lists)

    @cached_property
    def title(self) -> Fact | None:
        return title_of(self.heading) if self.heading else None

    @cached_property
    def _read(self) -> tuple[tuple[Fact, ...], list[int]]:
        facts: list[Fact] = []
        starts = []
        for holder, at in self.entries:
            starts.append(len(facts))
            record = holder if holder.node.record else holder.record
            label = self._column_of(holder) or (facts[-1].text if facts else "")
            facts += facts_of(holder, at, label, record.node.handle if record else 0)
        return tuple(facts), [*starts, len(facts)]

    def _column_of(self, cell: Place) -> str:
        row = cell.parent
        if not (cell.node.role in CELL_ROLES and row and row.node.record):
            return ""
        labels = Siblings.of(row, self._tree).labels
        return labels[row.children.index(cell)] if len(labels) == len(row.children) else ""

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self._read[0]

    def start_of(self, entry: int) -> int:
        """Return how many facts come before an entry."""
        return self._read[1][entry]

    @cached_property
    def _repeated(self) -> dict[tuple[str, str, str], list[int]]:
        found = defaultdict(list)
        for entry, (holder, at) in enumerate(self.entries):
            child = holder.children[at]
            if isinstance(child, Place) and child.node.control and not child.record:
                found[child.node.role, child.node.name, child.node.hint].append(entry)
        return found

    def recurs(self, control: Place) -> bool:
        node = control.node
        return len(self._repeated.get((node.role, node.name, node.hint), ())) > 1

    def flat_peers(self, control: Place) -> tuple[Peers, range] | None:
        """If one control recurs at short intervals, each marks a record that has no element.

        Return those records, and the facts that they cover.
        """
        if not self.recurs(control):
            return None
        entries = self._repeated[control.node.role, control.node.name, control.node.hint]
        return self._tree.derived((self, entries[0]), lambda: self._cut_at(entries))

    def _cut_at(self, entries: list[int]) -> tuple[Peers, range] | None:
        facts = self.facts
        spans = [(self.start_of(entry), self.start_of(entry + 1)) for entry in entries]
        widest = max(b[0] - a[1] for a, b in itertools.pairwise(spans))
        # Nothing says where a record begins. It may reach as far before its control as there is
        # text before the first control, and as far after as there is text after the last.
        before, after = min(spans[0][0], widest), min(len(facts) - spans[-1][1], widest)
        if not 0 < widest <= min(_MAX_FLAT_RECORD, before + after):
            return None
        records = []
        for number, (entry, (start, stop)) in enumerate(zip(entries, spans, strict=True)):
            first = max(start - before, spans[number - 1][1] if number else 0)
            last = min(
                stop + after, spans[number + 1][0] if number + 1 < len(spans) else len(facts)
            )
            own = tuple(attrs.evolve(facts[at], slot=(at - start,)) for at in range(first, last))
            holder, at = self.entries[entry]
            control = holder.children[at]
            assert isinstance(control, Place)
            records.append(Record(control.node.handle, own, number, guessed=True, flat=True))
        return Peers(records), range(spans[0][0] - before, spans[-1][1] + after)


class Passages:
    """The passages of one frame, and where each element stands among them."""

    def __init__(self, frame: Frame, tree: Tree) -> None:
        self._tree = tree
        self._standing: dict[Place, tuple[Passage, int]] = {}
        self.main: Passage | None = None
        """The passage of the page's first top heading, wherever that stands."""
        root = tree.places[frame.owner.index + 1] if frame.owner else tree.root
        self._passage = self._first = Passage(None, None, "document", tree)
        self._outstanding: list[Place] = []
        """The headings and landmarks."""
        self._standing[root] = self._passage, 0
        self._read(root)

    @staticmethod
    def of(frame: Frame, tree: Tree) -> Passages:
        return tree.derived(("passages", frame), lambda: Passages(frame, tree))

    @cached_property
    def masthead(self) -> Masthead:
        """The texts that may say what the whole page is about, wherever they stand: its top bar,
        the trail or picker in a landmark, and its headings."""
        first = self._first.entries[: _MAX_TOP_BAR if self._first.next else 0]
        texts = [_text_at(holder, at) for holder, at in first]
        for place in self._outstanding:
            if place.node.role == "heading":
                texts.append((place.node.handle, _heading_text(place, self._tree)))
                continue
            most = _MAX_TOP_BAR if place.node.role == "complementary" else _MAX_LANDMARK
            for each in self._tree.places[place.index : min(place.end, place.index + most)]:
                node = each.node
                if node.children:
                    texts += [(node.handle, c) for c in node.children if isinstance(c, str)]
                else:
                    texts.append(
                        (node.handle, (node.role == "combobox" and node.value) or node.name)
                    )
        return tuple(texts)

    def standing(self, place: Place) -> tuple[Passage, int]:
        """Return its passage, and how many entries of that come before it."""
        while place not in self._standing:
            assert place.parent
            place = place.parent
        return self._standing[place]

    def _read(self, holder: Place) -> None:
        for at, child in enumerate(holder.children):
            passage = self._passage
            if isinstance(child, str):
                passage.entries.append((holder, at))
                continue
            node = child.node
            self._standing[child] = passage, len(passage.entries)
            if node.role == "heading":
                self._begin(child)
            elif node.role in _APART:
                self._read_apart(child)
            elif node.role in IGNORED_ROLES and not (node.role in POPUP_ROLES and node.value):
                pass
            elif node.record and Siblings.of(child, self._tree).is_list:
                passage.lists.append(child)
            elif is_opaque(child):
                passage.entries.append((holder, at))
            else:
                self._read(child)
            if node.record:
                passage.records.append(child)

    def _begin(self, heading: Place) -> None:
        if self._passage.area in ("document", "complementary"):
            self._outstanding.append(heading)
        above: Passage | None = self._passage
        while above and above.level >= (heading.node.level or 2):
            above = above.above
        passage = Passage(heading, above, self._passage.area, self._tree)
        self._passage.next = self._passage = passage
        if passage.level == 1 and passage.area in ("document", "banner"):
            self.main = self.main or passage
        self._standing[heading] = passage, 0

    def _read_apart(self, area: Place) -> None:
        outer, role = self._passage, area.node.role
        if outer.area == "document" and role in ("navigation", "banner", "complementary"):
            self._outstanding.append(area)
        # A dialog is about what it says, even if it is written inside a banner.
        role = outer.area if outer.is_site_wide and role not in DIALOG_ROLES else role
        self._passage = Passage(None, None, role, self._tree)
        self._standing[area] = self._passage, 0
        self._read(area)
        self._passage = outer


def _text_at(holder: Place, at: int) -> tuple[int, str]:
    child = holder.node.children[at]
    if isinstance(child, str):
        return holder.node.handle, child
    return child.handle, child.value if child.role == "combobox" and child.value else child.name


def _heading_text(heading: Place, tree: Tree) -> str:
    return tree.derived_from(heading.node, "drawn", lambda: drawn_title(heading.node))
