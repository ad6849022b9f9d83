"""Choosing in a select: a native one, or one that the page draws, as a person would."""

import contextlib
import time
from collections.abc import Sequence

import attrs

from egosnap._act.course import ANYHOW, KEYING, POINTING, TYPING, UNREAD, Act
from egosnap._act.refusals import listing
from egosnap._act.verbs.options import (
    begins,
    choices_beside,
    entries,
    is_listed,
    is_marked,
    label_of,
    named,
)
from egosnap._act.verbs.traces import gained
from egosnap._model.text import essence, quoted
from egosnap._model.tree import DIALOG_ROLES, INPUT_ROLES, Key, Place, Tree
from egosnap._read.resolving import Resolver, Subject, Target
from egosnap.backend import (
    Blur,
    Choose,
    Click,
    Element,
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
from egosnap.errors import (
    DialogOpenError,
    NotAcceptedError,
    NotActionableError,
    PageClosedError,
    StaleRefError,
    UnknownResultError,
)

_STEADY = 0.5
"""The seconds for which a list must stay the same, before what it lacks is taken to be missing."""
_BRIEFLY = 0.4
_MOST_PAGES = 60


def select(act: Act, target: Target, labels: Sequence[str], only: bool) -> str:
    """`only` also takes back whatever else is chosen in a drawn select."""
    resolver = act.resolver(target)
    subject = act.find(resolver)
    given, box = Choose(labels), subject
    if not _offers_choices(subject) and (around := _select_around(subject.place)):
        resolver = Resolver.of(act.reader, act.view.node(around))
        box = resolver.resolve(act.view, False)
    if (_offers_choices(box) or _stands_in(act, box)) and act.read_back(box, given) is None:
        labels = _Drawn(act, resolver, box).choose(labels, only)
        return f"selected {_listed(labels)} in {subject}"
    subject = act.send("select in", resolver, KEYING, given, subject)
    reading = act.read_back(subject, given)
    if reading is None:
        return f"chose {_listed(labels)} in {subject}, {UNREAD}"
    if reading.verdict == "different":
        raise NotAcceptedError(
            f"{subject} did not keep {_listed(labels)}: it now shows "
            f"{quoted(reading.value or '')}. Take a snapshot to see what the page says."
        )
    if len(labels) == 1 and begins(reading.value or "", labels[0]):
        labels = [reading.value or ""]
    return f"selected {_listed(labels)} in {subject}"


def _listed(labels: Sequence[str]) -> str:
    return ", ".join(map(quoted, labels)) or "nothing"


def _offers_choices(subject: Subject) -> bool:
    """Whether its role or state says that it has options. Clicking to find out could do harm."""
    node = subject.place.node if subject.place else None
    if node is None:
        return False
    expands = "expanded" in node.states or "collapsed" in node.states
    return node.role in ("combobox", "listbox") or (expands and node.role in ("button", "textbox"))


def _face_of(act: Act, box: Subject) -> Face | None:
    backend = act.backend
    face = backend.face(box.bare().aim(act.reader.tab)) if isinstance(backend, Widgets) else None
    return face if isinstance(face, Face) else None


def _stands_in(act: Act, box: Subject) -> bool:
    face = _face_of(act, box) if box.place else None
    return face is not None and face.stands_in


def _select_around(field: Place | None) -> Place | None:
    """Return the drawn select in which a field is the search field."""
    around = field.ancestors() if field and field.node.role in INPUT_ROLES else ()
    return next((outer for outer in around if outer.node.role == "combobox"), None)


class _Drawn:
    """One call's work in a select that the page draws."""

    def __init__(self, act: Act, resolver: Resolver, box: Subject) -> None:
        assert box.place
        self._act, self._box, self._start = act, box, box.place
        self._resolver = resolver.pinned_to(box)
        self._always_open = box.place.node.role == "listbox"
        self._roleless = not _offers_choices(box)
        self._in_dialog = act.view.has_modal or any(
            outer.node.role in DIALOG_ROLES for outer in box.place.ancestors()
        )
        opened = self._always_open or "expanded" in box.place.node.states
        self._foreign: set[Key] = {
            place.key for place in act.view.tree.places if not (opened and is_listed(place))
        }
        """What was there before the list, and so is no part of it."""
        self._opened = opened
        self._typed: tuple[Subject, str] | None = None
        """The search field that holds our words, and what it held before."""

    def choose(self, labels: Sequence[str], only: bool) -> list[str]:
        """Return the labels in full."""
        earlier = self._shown()
        try:
            chosen = [self._choose(label) for label in labels]
            if only:
                self._drop_others(chosen, earlier)
        except (NotActionableError, StaleRefError, UnknownResultError):
            with contextlib.suppress(NotActionableError, StaleRefError):
                self._close()
            raise
        with contextlib.suppress(DialogOpenError, PageClosedError, StaleRefError):
            self._close()
        return chosen

    def _send(self, verb: str, needs: frozenset[Need], gesture: Gesture) -> None:
        self._act.send(verb, self._resolver, needs, gesture)
        # Its name often changes with each choice, so later steps go by the element alone.
        self._resolver = self._resolver.pinned_to(self._box.bare())

    def _on(self, place: Place, verb: str, needs: frozenset[Need], gesture: Gesture) -> None:
        act = self._act
        act.send(verb, Resolver.of(act.reader, act.view.node(place)), needs, gesture)
        self._resolver = self._resolver.pinned_to(self._box.bare())

    def _entries(self) -> list[Place]:
        tree = self._act.look().tree
        found = entries(tree, self._box.place_in(tree), self._foreign)
        # The chips on its face may be selected options too, or as clickable as its entries.
        pieces = self._pieces() if self._roleless or any(map(is_marked, found)) else ()
        chips = {(piece.element.frame, piece.element.handle) for piece in pieces}
        return [
            entry
            for entry in found
            if chips.isdisjoint(
                (place.element.frame, place.element.handle) for place in (entry, *entry.ancestors())
            )
        ]

    def _face(self) -> Face | None:
        return None if self._always_open else _face_of(self._act, self._box)

    def _pieces(self) -> Sequence[Piece]:
        face = self._face()
        return face.pieces if face else ()

    def _shown(self) -> list[str]:
        """Return the letters of each thing that its face shows."""
        texts = [piece.text for piece in self._pieces()]
        parts = [part for text in (*texts, " ".join(texts)) for part in {text, *text.split(", ")}]
        return list(filter(None, map(essence, parts)))

    def _is_open(self) -> bool:
        tree = self._act.look().tree
        place = self._box.place_in(tree)
        if place and "collapsed" in place.node.states:
            return False
        if place and "expanded" in place.node.states:
            return True
        return self._opened and any(
            self._roleless or p.node.role.startswith(("option", "menu")) for p in self._entries()
        )

    def _choose(self, label: str) -> str:
        act = self._act
        shown, value = self._shown(), essence(self._value())
        if not (self._always_open or self._is_open()):
            self._foreign = {place.key for place in act.view.tree.places}
            self._send("open", POINTING, Click())
            self._opened = True
        entry = self._find(label, essence(label) in shown)
        if entry is None:
            return label
        label, wanted = label_of(entry), essence(label_of(entry))
        # A list may mark an entry that is only highlighted, and a face may show only a label.
        marked = is_marked(entry) or entry.node.marked
        if (is_marked(entry) and self._always_open) or (marked and wanted in (*shown, value)):
            # Clicking it again would take it out of a multiple choice.
            return label
        if "disabled" in entry.node.states:
            raise NotAcceptedError(f"The option {quoted(label)} of {self._box} is disabled.")
        before = act.view.source
        act.rephrase(options=[label])
        self._on(entry, "select", POINTING, Click())
        with contextlib.suppress(DialogOpenError, PageClosedError):
            if not self._took(entry, shown, before, _BRIEFLY):
                # Some show a choice only once their list has closed.
                self._close()
                if not self._took(entry, shown, before, act.patience):
                    raise UnknownResultError(
                        f"The option {quoted(label)} was clicked, but {self._box} does not show "
                        "it as chosen. Take a snapshot to see what was."
                    )
        return label

    def _value(self) -> str:
        place = self._box.place_in(self._act.view.source)
        return (place.node.value or "") if place else ""

    def _took(self, entry: Place, earlier: list[str], before: Tree, patience: float) -> bool:
        """Whether the page shows an entry as chosen.

        A text that is more or less than the label counts only if it is new. Otherwise an old
        choice of "Dark red" would pass for "Red".
        """
        wanted = essence(label_of(entry))
        for last in self._act.attempts(patience):
            tree = self._act.look().source
            still, box = tree.find(entry.key), self._box.place_in(tree)
            # While the list is open, the value may be no more than our own search.
            value = [] if still and self._typed else [essence(self._value())]
            shown = [*self._shown(), *value]
            old = [*earlier, essence(self._start.node.value or "")]
            new = [text for text in shown if text and text not in old]
            field = self._typed[0].place_in(tree) if self._typed else None
            elsewhere = gained(before, tree, field.key if field else None)
            if (
                (is_marked(still) and not is_marked(entry))
                or wanted in shown
                or any(wanted in text or text in wanted for text in new)
                or any(len(text) > 1 and wanted.startswith(text) for text in elsewhere)
                or not (still or box or self._face())
            ):
                if self._typed and not still:
                    self._typed = None
                return True
            if last:
                break
        return False

    def _find(self, label: str, shown: bool) -> Place | None:
        """Wait for the entry, searching or scrolling for it. Return None if it is chosen already,
        and the list leaves out what is."""
        act = self._act
        seen: dict[str, None] = {}
        latest: list[str] = []
        searched = scrolled = False
        since = time.monotonic()
        for last in act.attempts():
            found = self._entries()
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
                    matches = named(self._entries(), full[0]) or self._scroll_for(full[0], seen)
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
        raise NotAcceptedError(f"{self._box} has {problem} {quoted(label)}. {listing(offered)}")

    def _search(self, label: str) -> bool:
        """Type the words into its search field, if it has one."""
        act = self._act
        focused = act.focused(guard=False).place
        tree = act.view.tree
        own = self._box.place_in(tree)

        def is_ours(place: Place) -> bool:
            # A field that was there before the list opened is not its search field.
            inside = own is not None and (place is own or own.contains(place))
            return inside or place.key not in self._foreign

        fields = [
            place
            for place in filter(None, [focused, *(tree.below(own) if own else ())])
            if place.node.role in (*INPUT_ROLES, "combobox") and is_ours(place)
        ]
        for place in [] if self._always_open else fields:
            resolver = Resolver.of(act.reader, act.view.node(place))
            field = resolver.resolve(act.view, True).bare()
            if act.input.verify(attrs.evolve(field.aim(act.reader.tab), needs=TYPING)) is None:
                self._typed = self._typed or (field, place.node.value or "")
                act.send("search in", resolver.pinned_to(field), TYPING, Insert(label), field)
                self._resolver = self._resolver.pinned_to(self._box.bare())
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
        found = self._entries()
        for page in range(_MOST_PAGES):
            if not found:
                break
            gesture = Scroll("down", 0.9) if page else Scroll("top")
            self._on(found[len(found) // 2], "scroll", ANYHOW, gesture)
            found, known = self._entries(), len(seen)
            seen |= dict.fromkeys(map(label_of, found))
            if matches := named(found, label):
                return matches
            whole = page > 1 and len(found) == len(seen) == known
            if page and (self._act.receipt.status == "declined" or whole):
                break
        return []

    def _drop_others(self, chosen: Sequence[str], earlier: Sequence[str]) -> None:
        """Take back each earlier choice that is still shown: in the list, or by its own button."""
        act, kept = self._act, set(map(essence, chosen))
        name = essence(self._start.node.name)
        others = [
            t for t in dict.fromkeys(earlier) if t in self._shown() and t not in kept and t != name
        ]
        if not (others or self._always_open):
            return
        if not (self._always_open or self._is_open()):
            self._foreign = {place.key for place in act.view.tree.places}
            self._send("open", POINTING, Click())
            self._opened = True
        self._clear_search()
        if self._always_open:
            others = [essence(label_of(e)) for e in self._entries() if is_marked(e)]
        for text in others:
            if text in kept or not (self._always_open or text in self._shown()):
                continue
            if not (self._always_open or self._is_open()):
                self._send("open", POINTING, Click())
            listed = [entry for entry in self._entries() if essence(label_of(entry)) == text]
            for place in (listed or self._removers(text, chosen))[:1]:
                act.rephrase(options=[])
                try:
                    self._on(place, "unselect", POINTING, Click())
                except UnknownResultError:
                    # A button that acts on the press is gone by the release. The face will tell.
                    if text in self._shown():
                        raise
        self._check_gone(others, chosen)

    def _check_gone(self, others: Sequence[str], chosen: Sequence[str]) -> None:
        for last in self._act.attempts(2 * _BRIEFLY):
            left = [t for t in choices_beside(chosen, self._pieces()) if essence(t) in others]
            if not left:
                return
            if last and not chosen:
                # With no new choice to compare it with, this may be only a placeholder.
                self._act.notes.append(f"it still shows {_listed(left)}")
                return
            if last:
                raise NotAcceptedError(
                    f"{self._box} took {_listed(chosen)}, but also keeps {_listed(left)}. Take a "
                    "snapshot to see how a choice is removed, or press Backspace in it."
                )

    def _removers(self, text: str, chosen: Sequence[str]) -> list[Place]:
        """Return the button that names a choice, or else the only one in its chip."""
        act, face = self._act, self._face()
        if face is None:
            return []

        def controls_in(box: Element) -> list[Place]:
            inside = [each for each in act.reader.read_element(box).places if each.node.control]
            found = filter(None, (act.view.tree.find(each.key) for each in inside))
            return [place for place in found if not essence(label_of(place)).startswith(text)]

        act.look()
        naming = [
            place
            for place in controls_in(face.element)
            if place.node.role == "button" and essence(place.node.name).endswith(text)
        ]
        choices = map(essence, choices_beside(chosen, face.pieces))
        chips = [piece.element for piece in face.pieces if essence(piece.text) == text]
        if naming or not chips or text not in choices:
            return naming
        own = controls_in(chips[0])
        return own if len(own) == 1 else []

    def _clear_search(self) -> None:
        """Words that were left in a search field might choose when it loses the focus."""
        act, typed, self._typed = self._act, self._typed, None
        if (
            typed
            and (place := typed[0].place_in(act.look().tree))
            and (place.node.value or "") != typed[1]
        ):
            act.send("clear", self._resolver.pinned_to(typed[0]), TYPING, Insert(typed[1]))

    def _close(self) -> None:
        """Leave nothing typed or open. Escape comes last in a dialog, which it might close too."""
        act = self._act
        self._clear_search()
        ways = ["click", "blur", "escape"] if self._in_dialog else ["escape", "blur", "click"]
        for way in [] if self._always_open else ways:
            if self._closes():
                break
            aim = attrs.evolve(self._box.bare().aim(act.reader.tab), needs=POINTING)
            if way == "escape":
                act.rephrase(options=[])
                act.send("close", None, ANYHOW, Keys([("Escape",)], focus=False))
            elif way == "blur" and isinstance(act.backend, Widgets):
                self._send("close", ANYHOW, Blur())
            elif way == "click" and isinstance(act.input.prepare(aim, scroll=False), Point):
                self._send("close", POINTING, Click())

    def _closes(self) -> bool:
        for last in self._act.attempts(_BRIEFLY / 2):
            if not self._is_open():
                return True
            if last:
                break
        return False
