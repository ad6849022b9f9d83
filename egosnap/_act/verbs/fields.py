"""The verbs of keys and text. Those that enter a value read it back, and raise if it differs."""

import contextlib
import re
from collections.abc import Sequence

import attrs

from egosnap._act.course import ANYHOW, KEYING, TYPING, UNREAD, Act
from egosnap._act.keys import chords_for
from egosnap._act.verbs import sliders
from egosnap._act.verbs.traces import Traces
from egosnap._model.text import printable, quoted, shortened, text_of
from egosnap._model.tree import INPUT_ROLES, Tree
from egosnap._read.resolving import Resolver, Subject, Target
from egosnap.backend import Blur, Face, Highlight, Insert, Keys, Reading, Widgets
from egosnap.errors import NotAcceptedError, NotActionableError, StaleRefError

_MAX_RETYPED = 200
_LATE_VALUE = 0.4
"""The seconds in which an editor may yet draw what it was given."""
_date = re.compile(r"\d{1,4}([-./] ?)\d{1,2}\1\d{1,4}\b.{0,12}|(?=.*\b\d{4}$).*\b\d\d?\D.{0,20}")
_DAYS = frozenset(map(str, range(1, 29)))
"""A page that shows all of these has a calendar open."""
_CONSUMED = "the page took it out of the field, and shows it elsewhere"


def fill(act: Act, target: Target, text: str) -> str:
    resolver = act.resolver(target)
    subject = act.find(resolver)
    if said := sliders.set_value(act, resolver, subject, text):
        return said
    resolver, subject = _field_in(act, resolver, subject)
    before, given = act.view.source, Insert(text)
    subject = act.send("fill", resolver, TYPING, given, subject)
    reading = _settled_reading(act, subject, given)
    if reading and reading.verdict == "different":
        traces = _traces(act, before, subject, text)
        if traces.consumed(reading.value or ""):
            return f"gave the text to {subject}; {_CONSUMED}"
        knows_focus = isinstance(act.backend, Widgets)
        if _is_typable(subject, text) and traces.left_none(reading.value, knows_focus):
            # Some masks and editors take text only key by key.
            keys = Keys([("Backspace",), *chords_for(text)], replace=True)
            act.send("fill", resolver.pinned_to(subject), TYPING, keys)
            reading = _settled_reading(act, subject, given)
    if reading and reading.verdict != "different" and _awaits_leaving(act, subject, text):
        reading = _committed(act, resolver.pinned_to(subject.bare()), subject, given)
    if reading is None:
        return f"sent the text to {subject}, {UNREAD}"
    if reading.verdict == "different":
        if _traces(act, before, subject, text).consumed(reading.value or ""):
            return f"gave the text to {subject}; {_CONSUMED}"
        raise _not_kept(subject, reading)
    if reading.verdict == "reformatted":
        return f"filled {subject}; the page reformatted it{_held(' as ', reading)}"
    return f"filled {subject}" + "; it draws only some of the lines, which match" * reading.partial


def type_keys(act: Act, target: Target | None, text: str) -> str:
    resolver = None if target is None else act.resolver(target)
    subject = act.find(resolver) if resolver else act.focused()
    if resolver:
        resolver, subject = _field_in(act, resolver, subject)
    before, keys = act.view.source, Keys(chords_for(text), focus=resolver is not None)
    subject = act.send("type into", resolver, TYPING if resolver else ANYHOW, keys, subject)
    # After Enter the field may have been emptied, and after Tab the rest went to another one.
    moves_on = re.search("[\n\t]", text) is not None
    is_field = resolver or (subject.place and subject.place.node.value is not None)
    given = Insert(text, typed=True)
    reading = _settled_reading(act, subject, given, not moves_on) if is_field else None
    if not is_field:
        return f"sent the keys to {subject}, which is not a text field"
    if reading is None or reading.verdict == "same":
        return f"typed into {subject}"
    if reading.verdict == "different":
        if not moves_on:
            if _traces(act, before, subject, text).consumed(reading.value or ""):
                return f"typed into {subject}; {_CONSUMED}"
            raise _not_kept(subject, reading)
        if "\t" in text or "\n" not in (reading.value or ""):
            return f"typed into {subject}"
    act.notes.append(f"the page changed what was typed{_held(': it now holds ', reading)}")
    return f"typed into {subject}"


def press(act: Act, target: Target | None, chord: Sequence[str]) -> str:
    resolver = None if target is None else act.resolver(target)
    keys = Keys([chord], focus=resolver is not None)
    subject = act.send("press a key on", resolver, KEYING if resolver else ANYHOW, keys)
    secret = subject.place and subject.place.node.secret and len(chord[-1]) == 1
    shown = "a key" if secret else printable("+".join(chord).replace(" ", "Space"))
    return f"pressed {shown} on {subject}"


def select_text(act: Act, target: Target, words: str) -> str:
    act.require_widgets("select text")
    verb = f"select {quoted(shortened(words))} in"
    subject = act.send(verb, act.resolver(target), frozenset({"visible"}), Highlight(words))
    if act.receipt.status == "declined":
        raise NotAcceptedError(f"{subject} {act.receipt.detail}. Read them with text instead.")
    return f"selected the text {quoted(shortened(words, 200))} in {subject}"


def _field_in(act: Act, resolver: Resolver, subject: Subject) -> tuple[Resolver, Subject]:
    """A drawn select takes text through the one field in it."""
    place = subject.place
    inside = act.view.tree.below(place) if place and place.node.role == "combobox" else []
    fields = [each for each in inside if each.node.role in (*INPUT_ROLES, "combobox")]
    if len(fields) != 1:
        return resolver, subject
    inner = Resolver.of(act.reader, act.view.node(fields[0]))
    return inner, act.find(inner)


def _awaits_leaving(act: Act, subject: Subject, text: str) -> bool:
    """Whether it is a date picker, which takes what was typed only when it is left."""
    backend = act.backend
    if not (_is_typable(subject, text) and _date.fullmatch(text) and isinstance(backend, Widgets)):
        return False
    if not _DAYS.issubset(re.findall(r"\d+", text_of(act.look().source.root.node))):
        return False
    face = backend.face(subject.bare().aim(act.reader.tab))
    if isinstance(face, Face) and face.shared:
        act.notes.append("it is one end of a range, which the page may take only on Enter")
    return isinstance(face, Face) and not face.shared


def _committed(act: Act, resolver: Resolver, subject: Subject, given: Insert) -> Reading | None:
    act.send("leave", resolver, ANYHOW, Blur())
    reading = act.read_back(subject, given)
    # A picker may write the same figures in its own way.
    figures = [
        [int(n) for n in re.findall(r"\d+", each or "")]
        for each in (given.text, reading and reading.value)
    ]
    if reading and reading.verdict == "different" and figures[0] == figures[1]:
        reading = attrs.evolve(reading, verdict="reformatted")
    with contextlib.suppress(NotActionableError, StaleRefError):
        # The caller's next key is meant for this field.
        act.send("return to", resolver, ANYHOW, Keys([("Shift",)]))
    return reading


def _settled_reading(
    act: Act, subject: Subject, given: Insert, patient: bool = True
) -> Reading | None:
    for last in act.attempts(_LATE_VALUE * patient):
        reading = act.read_back(subject, given)
        if last or reading is None or reading.verdict != "different":
            break
    if reading and reading.verdict != "same":
        # A plugin may know it for a secret, in whatever form the page has put it.
        place = subject.place_in(act.look().tree)
        return attrs.evolve(reading, value=None) if place and place.node.secret else reading
    return reading


def _traces(act: Act, before: Tree, subject: Subject, text: str) -> Traces:
    element = subject.claim.element
    return Traces(
        before, act.look().source, (element.frame, element.document, element.handle), text
    )


def _held(start: str, reading: Reading) -> str:
    value = reading.value
    if value is None:
        return ""
    return start + quoted(value if len(value) <= 200 else f"{value[:60]}…{value[-139:]}")


def _not_kept(subject: Subject, reading: Reading) -> NotAcceptedError:
    return NotAcceptedError(
        f"{subject} did not keep the text: it now holds {_held('', reading) or 'another value'}. "
        "Take a snapshot to see what the page expects."
    )


def _is_typable(subject: Subject, text: str) -> bool:
    """Whether keys can enter the text: not in a picker, and not if Enter could submit part."""
    picked = subject.place and any(key == "type" for key, _ in subject.place.node.details)
    return not picked and len(text) <= _MAX_RETYPED and not re.search("[\r\n\t\ue000-\ue05d]", text)
