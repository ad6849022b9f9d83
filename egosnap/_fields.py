"""The actions that set a value. Each reads the result back, and raises if the page refused it."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import attrs

from egosnap._acting import Act
from egosnap._keys import chords_for
from egosnap._obstacles import listing
from egosnap._resolve import Resolver, Subject, Target
from egosnap._text import essence, fold, quoted, shortened, text_of
from egosnap._tree import Place
from egosnap.backend import Choose, Click, Insert, Keys, Need, Obstacle, Reading
from egosnap.errors import (
    DialogOpenError,
    NotAcceptedError,
    NotActionableError,
    PageClosedError,
    UnknownResultError,
)

POINTING: frozenset[Need] = frozenset({"visible", "enabled", "pointer"})
KEYING: frozenset[Need] = frozenset({"visible", "enabled"})
TYPING: frozenset[Need] = KEYING | {"editable"}
_CHECKABLE = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_OPTION_ROLES = ("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
_MAX_RETYPED = 200


def fill(act: Act, target: Target, text: str) -> str:
    resolver = act.resolver(target)
    given = Insert(text)
    subject = act.send("fill", resolver, TYPING, given)
    reading = _read_back(act, subject, given)
    if reading and reading.verdict == "different" and _is_typable(subject, text):
        # Some masks and editors take text only key by key.
        keys = Keys([("Backspace",), *chords_for(text)], replace=True)
        act.send("fill", resolver.pinned_to(subject), TYPING, keys)
        reading = _read_back(act, subject, given)
    if reading is None:
        return f"filled {subject}; the page then moved on, so it could not be read back"
    held = "another value" if reading.value is None else quoted(shortened(reading.value, 200))
    if reading.verdict == "different":
        raise NotAcceptedError(
            f"{subject} did not keep the text: it now holds {held}. "
            "Take a snapshot to see what the page expects."
        )
    if reading.verdict == "reformatted":
        shown = "" if reading.value is None else f" as {held}"
        return f"filled {subject}; the page reformatted it{shown}"
    return f"filled {subject}"


def _is_typable(subject: Subject, text: str) -> bool:
    """A line break would be Enter, which may send what has been typed so far."""
    picked = subject.place and any(key == "type" for key, _ in subject.place.node.details)
    return not picked and len(text) <= _MAX_RETYPED and not any(c in text for c in "\r\n\t")


def _read_back(act: Act, subject: Subject, given: Insert | Choose) -> Reading | None:
    """Return None if the field has gone, as it does when its change submits the form."""
    aim = attrs.evolve(subject.aim(act.reader.tab), witnesses=())
    with contextlib.suppress(DialogOpenError, PageClosedError):
        reading = act.input.read_back(aim, given)
        return None if isinstance(reading, Obstacle) else reading
    return None


def _reread(act: Act, subject: Subject) -> Place | None:
    element = subject.claim.element
    with contextlib.suppress(DialogOpenError, PageClosedError):
        return act.look().source.find((element.frame, element.document, element.handle))
    return None


def set_checked(act: Act, target: Target, wanted: bool) -> str:
    verb = "check" if wanted else "uncheck"
    resolver = act.resolver(target)
    subject = act.find(resolver)
    node = (subject.place or act.reader.read_element(subject.claim.element).root).node
    if node.role not in _CHECKABLE:
        raise NotActionableError(
            f"Cannot {verb} {subject}: it is not a checkbox, radio button or switch. Click it."
        )
    if ("checked" in node.states) == wanted and "mixed" not in node.states:
        act.begin([])
        return f"{subject} was already {verb}ed"
    if not wanted and node.role.endswith("radio"):
        raise NotActionableError(f"Cannot uncheck {subject}. Check another one of its group.")
    states = node.states
    # A click on a mixed box may go either way.
    for _ in range(2 if "mixed" in states else 1):
        subject = act.send(verb, resolver.pinned_to(subject), POINTING, Click())
        place = _reread(act, subject)
        if place is None:
            return f"clicked {subject} to {verb} it; the page then moved on"
        states = place.node.states
        if ("checked" in states) == wanted and "mixed" not in states:
            return f"{verb}ed {subject}"
    raise NotAcceptedError(
        f"{subject} was clicked, but is not {verb}ed. Take a snapshot to see what the page says."
    )


def select(act: Act, target: Target, labels: Sequence[str]) -> str:
    resolver = act.resolver(target)
    subject = act.find(resolver)
    chosen = ", ".join(quoted(label) for label in labels) or "nothing"
    given = Choose(labels)
    if _read_back(act, subject, given) is None and _is_custom(subject):
        for label in labels:
            _choose_custom(act, resolver.pinned_to(subject), label)
        return f"selected {chosen} in {subject}"
    subject = act.send("select in", resolver, KEYING, given, subject)
    reading = _read_back(act, subject, given)
    if reading and reading.verdict == "different":
        raise NotAcceptedError(
            f"{subject} did not keep {chosen}: it now shows {quoted(reading.value or '')}. "
            "Take a snapshot to see what the page says."
        )
    return f"selected {chosen} in {subject}"


def _is_custom(subject: Subject) -> bool:
    place = subject.place
    return place is not None and place.node.role in ("combobox", "listbox", "button")


def _choose_custom(act: Act, resolver: Resolver, label: str) -> None:
    """Open a combobox that the page drew itself, and click the option with these words."""
    subject = act.find(resolver)
    assert subject.place
    box = subject.place
    is_open = "expanded" in box.node.states or box.node.role == "listbox"
    # Options that showed before it was opened belong to something else.
    foreign = set() if is_open else {place.key for place in _options(act, None)}
    if not is_open:
        act.send("open", resolver, POINTING, Click(), subject)

    searched = False
    offered: list[str] = []
    for last in act.attempts():
        act.look()
        own = act.view.tree.find(box.key) if box.node.role == "listbox" else None
        options = [place for place in _options(act, own) if place.key not in foreign]
        offered = offered or [place.node.name for place in options]
        matches = [
            place for place in options if fold(label) in (place.node.name, text_of(place.node))
        ]
        matches = matches or [p for p in options if essence(p.node.name) == essence(label)]
        if matches or last:
            break
        field = act.focused() if not searched else None
        if field and field.place and field.place.node.role in ("combobox", "searchbox", "textbox"):
            searched = True
            with contextlib.suppress(NotActionableError):
                act.send("search in", resolver.pinned_to(field), TYPING, Insert(label), field)
    if len(matches) != 1:
        problem = "several options" if matches else "no option"
        raise NotAcceptedError(
            f"{subject} is now open, and has {problem} called {quoted(label)}. {listing(offered)}"
        )
    option = matches[0]
    if "selected" in option.node.states and _shows(act, subject, label):
        act.send("close", None, frozenset(), Keys([("Escape",)], focus=False))
        return
    act.send("select", Resolver.of(act.reader, act.view.node(option)), POINTING, Click())
    for last in act.attempts():
        place = _reread(act, subject)
        still = act.view.source.find(option.key)
        marked = still is not None and {"selected", "checked"} & {*still.node.states}
        if (place is None and still is None) or marked or _shows(act, subject, label):
            return
        if last:
            break
    raise UnknownResultError(
        f"The option {quoted(label)} was clicked, but {subject} does not show it. "
        "Take a snapshot to see what was chosen."
    )


def _options(act: Act, within: Place | None) -> list[Place]:
    tree = act.view.tree
    places = tree.below(within) if within else tree.places
    return [place for place in places if place.node.role in _OPTION_ROLES and place.node.control]


def _shows(act: Act, subject: Subject, label: str) -> bool:
    """Whether the combobox shows the option's words, in itself or as a chip just before it."""
    element = subject.claim.element
    place = act.view.source.find((element.frame, element.document, element.handle))
    if place is None or place.parent is None or place.node.role == "listbox":
        return False
    node = place.node
    siblings = place.parent.children
    at = siblings.index(place)
    beside = [
        each[-200:] if isinstance(each, str) else f"{each.node.name} {text_of(each.node)}"
        for each in siblings[max(0, at - 3) : at]
        if isinstance(each, str) or each.node.role not in ("listbox", "menu")
    ]
    texts = [node.value or "", node.name, text_of(node), *beside]
    return any(essence(label) in essence(text) for text in texts)
