"""The verbs of keys and fields. Those that set a value read it back, and raise if it differs."""

import re
from collections.abc import Sequence

import attrs

from egosnap._act.combobox import choose, offers_choices
from egosnap._act.course import ANYHOW, KEYING, POINTING, TYPING, Act
from egosnap._act.keys import chords_for
from egosnap._model.text import printable, quoted, shortened
from egosnap._read.resolving import Resolver, Subject, Target
from egosnap.backend import Captured, Choose, Click, Insert, Keys, Obstacle, Reading
from egosnap.errors import (
    DialogOpenError,
    NotAcceptedError,
    NotActionableError,
    PageClosedError,
    StaleRefError,
)

_CHECKABLE = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_MAX_RETYPED = 200
_UNREAD = "but it could not be read back, because a dialog opened or the field has gone"
_STATE_WAIT = 1.0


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
        return f"sent the text to {subject}, {_UNREAD}"
    if reading.verdict == "different":
        raise _not_kept(subject, reading)
    if reading.verdict == "reformatted":
        shown = "" if reading.value is None else f" as {quoted(shortened(reading.value, 200))}"
        return f"filled {subject}; the page reformatted it{shown}"
    return f"filled {subject}"


def type_keys(act: Act, target: Target, text: str) -> str:
    subject = act.send("type into", act.resolver(target), TYPING, Keys(chords_for(text)))
    # After Enter the field may have been emptied, and after Tab the rest went to another one.
    reading = (
        None if re.search("[\n\t]", text) else _read_back(act, subject, Insert(text, typed=True))
    )
    if reading and reading.verdict == "different":
        raise _not_kept(subject, reading)
    return f"typed into {subject}"


def press(act: Act, target: Target | None, chord: Sequence[str]) -> str:
    resolver = None if target is None else act.resolver(target)
    keys = Keys([chord], focus=resolver is not None)
    subject = act.send("press a key on", resolver, KEYING if resolver else ANYHOW, keys)
    secret = subject.place and subject.place.node.secret and len(chord[-1]) == 1
    shown = "a key" if secret else printable("+".join(chord).replace(" ", "Space"))
    return f"pressed {shown} on {subject}"


def _not_kept(subject: Subject, reading: Reading) -> NotAcceptedError:
    held = "another value" if reading.value is None else quoted(shortened(reading.value, 200))
    return NotAcceptedError(
        f"{subject} did not keep the text: it now holds {held}. "
        "Take a snapshot to see what the page expects."
    )


def _is_typable(subject: Subject, text: str) -> bool:
    """Whether keys can enter the text: not in a picker, and not if Enter could submit part."""
    picked = subject.place and any(key == "type" for key, _ in subject.place.node.details)
    return not picked and len(text) <= _MAX_RETYPED and not re.search("[\r\n\t\ue000-\ue05d]", text)


def _read_back(act: Act, subject: Subject, given: Insert | Choose) -> Reading | None:
    """Return None if the field has gone, as it does when its change submits the form."""
    try:
        reading = act.input.read_back(subject.bare().aim(act.reader.tab), given)
    except (DialogOpenError, PageClosedError):
        return None
    return None if isinstance(reading, Obstacle) else reading


def select(act: Act, target: Target, labels: Sequence[str]) -> str:
    resolver = act.resolver(target)
    subject = act.find(resolver)
    chosen = ", ".join(quoted(label) for label in labels) or "nothing"
    given = Choose(labels)
    if offers_choices(subject) and _read_back(act, subject, given) is None:
        for label in labels:
            # Its name often changes with each choice, so later choices go by the element alone.
            choose(act, resolver.pinned_to(subject), label)
            subject = subject.bare()
        return f"selected {chosen} in {subject}"
    subject = act.send("select in", resolver, KEYING, given, subject)
    reading = _read_back(act, subject, given)
    if reading is None:
        return f"chose {chosen} in {subject}, {_UNREAD}"
    if reading.verdict == "different":
        raise NotAcceptedError(
            f"{subject} did not keep {chosen}: it now shows {quoted(reading.value or '')}. "
            "Take a snapshot to see what the page says."
        )
    return f"selected {chosen} in {subject}"


def set_checked(act: Act, target: Target, wanted: bool) -> str:
    resolver = act.resolver(target)
    for last in act.attempts():
        subject = act.find(resolver)
        try:
            return _set_checked(act, resolver.pinned_to(subject), subject, wanted)
        except StaleRefError:
            # A selector may match another box by now, whose state has to be read anew.
            if subject.pinned or last or act.observer.touched:
                raise
    raise AssertionError


def _set_checked(act: Act, resolver: Resolver, subject: Subject, wanted: bool) -> str:
    verb = "check" if wanted else "uncheck"
    node = act.captured(subject)
    if node.role not in _CHECKABLE:
        raise NotActionableError(
            f"Cannot {verb} {subject}: it is not a checkbox, radio button or switch. Click it."
        )
    if _is(node, wanted):
        act.observer.begin(act.view)
        return f"{subject} was already {verb}ed"
    if not wanted and node.role.endswith("radio"):
        raise NotActionableError(f"Cannot uncheck {subject}. Check another one of its group.")
    # A click turns a mixed box on in some pages and off in others, so it may take two.
    for _ in range(2 if "mixed" in node.states else 1):
        act.send(verb, resolver, POINTING, Click(), attrs.evolve(subject, pinned=True))
        for last in act.attempts(_STATE_WAIT):
            try:
                place = subject.place_in(act.look().source)
            except (DialogOpenError, PageClosedError):
                place = None
            if place is None:
                return f"clicked {subject} to {verb} it, {_UNREAD}"
            if _is(place.node, wanted):
                return f"{verb}ed {subject}"
            if last or ("mixed" in node.states and _is(place.node, not wanted)):
                break
    raise NotAcceptedError(
        f"{subject} was clicked, but is not {verb}ed. Take a snapshot to see what the page says."
    )


def _is(node: Captured, checked: bool) -> bool:
    return ("checked" in node.states) == checked and "mixed" not in node.states
