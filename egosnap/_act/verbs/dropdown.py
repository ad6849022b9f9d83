"""Working a select that the page draws: its face, and opening, searching and closing its list."""

import time
from collections.abc import Sequence

import attrs

from egosnap._act.course import ANYHOW, POINTING, TYPING, Act
from egosnap._act.refusals import listing
from egosnap._act.verbs.options import begins, entries, is_listed, is_marked, label_of, named
from egosnap._model.text import essence, quoted
from egosnap._model.tree import DIALOG_ROLES, INPUT_ROLES, Key, Place
from egosnap._read.resolving import Resolver, Subject
from egosnap.backend import (
    Blur,
    Click,
    Face,
    Gesture,
    Insert,
    Keys,
    Need,
    Piece,
    Point,
    Scroll,
    Widgets,
)
from egosnap.errors import NotAcceptedError

_STEADY = 0.5
"""The seconds for which a list must stay the same, before what it lacks is taken to be missing."""
BRIEFLY = 0.4
_MOST_PAGES = 60


def offers_choices(subject: Subject) -> bool:
    """Whether its role or state says that it has options. Clicking to find out could do harm."""
    node = subject.place.node if subject.place else None
    if node is None:
        return False
    expands = "expanded" in node.states or "collapsed" in node.states
    return node.role in ("combobox", "listbox") or (expands and node.role in ("button", "textbox"))


def face_of(act: Act, box: Subject) -> Face | None:
    backend = act.backend
    face = backend.face(box.bare().aim(act.reader.tab)) if isinstance(backend, Widgets) else None
    return face if isinstance(face, Face) else None


class Dropdown:
    """A select that the page draws, for the length of one call."""

    def __init__(self, act: Act, resolver: Resolver, box: Subject) -> None:
        assert box.place
        self._act, self.box, self.start = act, box, box.place
        self._resolver = resolver.pinned_to(box)
        self.always_open = box.place.node.role == "listbox"
        self._roleless = not offers_choices(box)
        self._in_dialog = act.view.has_modal or any(
            outer.node.role in DIALOG_ROLES for outer in box.place.ancestors()
        )
        opened = self.always_open or "expanded" in box.place.node.states
        self._foreign: set[Key] = {
            place.key for place in act.view.tree.places if not (opened and is_listed(place))
        }
        """What was there before the list, and so is no part of it."""
        self._opened = opened
        self.typed: tuple[Subject, str] | None = None
        """The search field that holds our words, and what it held before."""

    def open(self) -> None:
        if self._is_closed():
            self._foreign = {place.key for place in self._act.view.tree.places}
            self._send("open", POINTING, Click())
            self._opened = True

    def reopen(self) -> None:
        """Open a list whose entries are known already."""
        if self._is_closed():
            self._send("open", POINTING, Click())

    def click(self, place: Place, verb: str) -> None:
        self._on(place, verb, POINTING, Click())

    def _send(self, verb: str, needs: frozenset[Need], gesture: Gesture) -> None:
        self._act.send(verb, self._resolver, needs, gesture)
        # Its name often changes with each choice, so later steps go by the element alone.
        self._resolver = self._resolver.pinned_to(self.box.bare())

    def _on(self, place: Place, verb: str, needs: frozenset[Need], gesture: Gesture) -> None:
        act = self._act
        act.send(verb, Resolver.of(act.reader, act.view.node(place)), needs, gesture)
        self._resolver = self._resolver.pinned_to(self.box.bare())

    def entries(self) -> list[Place]:
        tree = self._act.look().tree
        found = entries(tree, self.box.place_in(tree), self._foreign)
        # The chips on its face may be selected options too, or as clickable as its entries.
        pieces = self.pieces() if self._roleless or any(map(is_marked, found)) else ()
        chips = {piece.element for piece in pieces}
        return [e for e in found if chips.isdisjoint(p.element for p in (e, *e.ancestors()))]

    def face(self) -> Face | None:
        return None if self.always_open else face_of(self._act, self.box)

    def pieces(self) -> Sequence[Piece]:
        face = self.face()
        return face.pieces if face else ()

    def shown(self) -> list[str]:
        """Return the letters of each thing that its face shows."""
        texts = [piece.text for piece in self.pieces()]
        parts = [part for text in (*texts, " ".join(texts)) for part in {text, *text.split(", ")}]
        return list(filter(None, map(essence, parts)))

    def value(self) -> str:
        place = self.box.place_in(self._act.view.source)
        return (place.node.value or "") if place else ""

    def _is_closed(self) -> bool:
        return not (self.always_open or self._is_open())

    def _is_open(self) -> bool:
        tree = self._act.look().tree
        place = self.box.place_in(tree)
        if place and "collapsed" in place.node.states:
            return False
        if place and "expanded" in place.node.states:
            return True
        return self._opened and any(
            self._roleless or p.node.role.startswith(("option", "menu")) for p in self.entries()
        )

    def find(self, label: str, shown: bool) -> Place | None:
        """Wait for the entry, searching or scrolling for it. Return None if it is chosen already,
        and the list leaves out what is."""
        act = self._act
        seen: dict[str, None] = {}
        latest: list[str] = []
        searched = scrolled = False
        since = time.monotonic()
        for last in act.attempts():
            found = self.entries()
            labels = list(map(label_of, found))
            since, latest = (since if labels == latest else time.monotonic()), labels
            seen |= dict.fromkeys(labels)
            if matches := named(found, label):
                break
            if shown and found and not searched and not self._pane_of(found):
                return None
            if not searched and (searched := self._search(label)):
                since = time.monotonic()
                continue
            steady = last or time.monotonic() - since > _STEADY
            if steady and found and not (searched or scrolled):
                scrolled = True
                if matches := self._scroll_for(label, seen):
                    break
                if len(full := [text for text in seen if begins(text, label)]) == 1:
                    matches = named(self.entries(), full[0]) or self._scroll_for(full[0], seen)
                    break
            matches = [entry for entry in found if steady and begins(label_of(entry), label)]
            if steady and shown:
                return None
            if matches or last:
                break
        # An entry that is highlighted may gain words, and is not a second option for that.
        rivals = [
            text
            for text in seen
            if begins(text, label)
            and (text in latest or not any(label_of(m).startswith(f"{text} ") for m in matches))
        ]
        if len(matches) == 1 and (named(matches, label) or len(rivals) == 1):
            return matches[0]
        many = len(matches) > 1 or any(begins(text, label) for text in seen)
        offered = [text for text in seen if not many or begins(text, label)]
        problem = "several options that fit" if many else "no option called"
        raise NotAcceptedError(f"{self.box} has {problem} {quoted(label)}. {listing(offered)}")

    def _search(self, label: str) -> bool:
        """Type the words into its search field, if it has one."""
        act = self._act
        focused = act.focused(guard=False).place
        tree = act.view.tree
        own = self.box.place_in(tree)

        def is_ours(place: Place) -> bool:
            # A field that was there before the list opened is not its search field.
            inside = own is not None and (place is own or own.contains(place))
            return inside or place.key not in self._foreign

        fields = [
            place
            for place in filter(None, [focused, *(tree.below(own) if own else ())])
            if place.node.role in (*INPUT_ROLES, "combobox") and is_ours(place)
        ]
        for place in [] if self.always_open else fields:
            resolver = Resolver.of(act.reader, act.view.node(place))
            field = resolver.resolve(act.view, True).bare()
            if act.input.verify(attrs.evolve(field.aim(act.reader.tab), needs=TYPING)) is None:
                self.typed = self.typed or (field, place.node.value or "")
                act.send("search in", resolver.pinned_to(field), TYPING, Insert(label), field)
                self._resolver = self._resolver.pinned_to(self.box.bare())
                return True
        return False

    def _pane_of(self, found: Sequence[Place]) -> Place | None:
        return next(
            (
                p
                for p in found[0].ancestors()
                if "scrollable" in p.node.states and p.key not in self._foreign
            ),
            None,
        )

    def _scroll_for(self, label: str, seen: dict[str, None]) -> list[Place]:
        """Go through a list that draws only the entries in view, from its top."""
        found = self.entries()
        for page in range(_MOST_PAGES):
            if not found:
                break
            gesture = Scroll("down", 0.9) if page else Scroll("top")
            self._on(found[len(found) // 2], "scroll", ANYHOW, gesture)
            found, known = self.entries(), len(seen)
            seen |= dict.fromkeys(map(label_of, found))
            if matches := named(found, label):
                return matches
            whole = page > 1 and len(found) == len(seen) == known
            if page and (self._act.receipt.status == "declined" or whole):
                break
        return []

    def clear_search(self) -> None:
        """Words that were left in a search field might choose when it loses the focus."""
        act, typed, self.typed = self._act, self.typed, None
        if (
            typed
            and (place := typed[0].place_in(act.look().tree))
            and (place.node.value or "") != typed[1]
        ):
            act.send("clear", self._resolver.pinned_to(typed[0]), TYPING, Insert(typed[1]))

    def close(self) -> None:
        """Leave nothing typed or open. Escape comes last in a dialog, which it might close too."""
        act = self._act
        self.clear_search()
        ways = ["click", "blur", "escape"] if self._in_dialog else ["escape", "blur", "click"]
        for way in [] if self.always_open else ways:
            if self._closes():
                break
            aim = attrs.evolve(self.box.bare().aim(act.reader.tab), needs=POINTING)
            if way == "escape":
                act.rephrase(options=[])
                act.send("close", None, ANYHOW, Keys([("Escape",)], focus=False))
            elif way == "blur" and isinstance(act.backend, Widgets):
                self._send("close", ANYHOW, Blur())
            elif way == "click" and isinstance(act.input.prepare(aim, scroll=False), Point):
                self._send("close", POINTING, Click())

    def _closes(self) -> bool:
        for last in self._act.attempts(BRIEFLY / 2):
            if not self._is_open():
                return True
            if last:
                break
        return False
