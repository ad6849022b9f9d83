"""What a ref is bound to: choosing its witnesses, and comparing them with a later capture."""

import re
from collections.abc import Iterator
from urllib.parse import urldefrag

import attrs

from egosnap._identity.records import identity_of, marks_of, timeless
from egosnap._model.text import collapse, pieces, quoted, shortened
from egosnap._model.tree import DIALOG_ROLES, Place, Tree
from egosnap.backend import ANY_TEXT, Captured, Witness


@attrs.frozen
class _Placed(Witness):
    """A record's text, with its place among the others. Only the core looks at that."""

    number: int = 0
    among: int = 0

    def has_moved(self, record: Place) -> bool:
        """ "Asha owes Ben" is not "Ben owes Asha". A text that is added only shifts the rest."""
        texts = [mark.text for mark in marks_of(record)]
        return len(texts) == self.among and timeless(texts[self.number]) != timeless(self.text)


def witnesses_of(place: Place, tree: Tree) -> tuple[Witness, ...]:
    """Return what must stay true for `place` to be the thing that the caller saw."""
    node = place.node
    if node.role == "document":
        return ()
    own = [Witness(node.handle, "role", node.role)]
    # These are named by all their text, which may tick; their record's texts stand in for it.
    if not (node.record or "scrollable" in node.states):
        own.append(Witness(node.handle, "name", node.name))
        if node.hint and not node.name and node.value is None:
            own.append(Witness(node.handle, "hint", node.hint))
    address = _address(place)
    if address:
        own.append(Witness(node.handle, "url", address))
    return tuple(dict.fromkeys([*own, *surroundings_of(place, tree)]))


def surroundings_of(place: Place, tree: Tree) -> Iterator[Witness]:
    """Yield the witnesses of the records around `place`, else of its section, and of its dialog."""
    known = bool(_address(place))
    record = place if place.node.record else place.record
    while record:
        identity = identity_of(record, tree)
        handle = record.node.handle
        yield Witness(handle, "around")
        if record.node.key:
            yield Witness(handle, "key", record.node.key)
        for mark in identity.marks:
            if mark.holder is record:
                among = marks_of(record)
                number = [each.slot for each in among].index(mark.slot)
                yield _Placed(handle, "text", mark.text, number, len(among))
            else:
                yield Witness(mark.holder.node.handle, "text", mark.text)
            known = known or mark.source is not place
            if mark.source and (address := _address(mark.source)):
                yield Witness(mark.holder.node.handle, "url", address)
        if not identity.distinct:
            yield from _own_link(record, tree)
            yield Witness(handle, "position", str(record.node.position))
        record = record.record

    if dialog := _dialog_around(place):
        yield Witness(dialog.node.handle, "around")
        yield from tree.derived(("dialog", dialog), lambda: tuple(_dialog_witnesses(dialog)))
    elif not known and place.section:
        yield _title(place.section.node)


def _dialog_around(place: Place) -> Place | None:
    dialog = next((outer for outer in place.ancestors() if outer.node.role in DIALOG_ROLES), None)
    return dialog if dialog and dialog.frame is place.frame else None


def _dialog_title(dialog: Place) -> Place | None:
    inner = (child for child in dialog.children if isinstance(child, Place))
    return (
        dialog if dialog.node.name else next((c for c in inner if c.node.role == "heading"), None)
    )


def _address(place: Place) -> str | None:
    """Return a link's address, unless it is only there to make a button look like a link."""
    url = place.node.url
    if not url or url.startswith("javascript:") or url.endswith(("#", "#!")):
        return None
    return None if url == urldefrag(place.frame.document.url).url else url


def _own_link(record: Place, tree: Tree) -> Iterator[Witness]:
    links = (_address(inner) for inner in tree.below(record) if inner.frame is record.frame)
    address = next(filter(None, links), None)
    if address:
        yield Witness(record.node.handle, "url", address)


def _title(node: Captured) -> Witness:
    return Witness(node.handle, "name", timeless(node.name))


def _dialog_witnesses(dialog: Place) -> Iterator[Witness]:
    """One dialog is often reused to ask about one record after another."""
    node = dialog.node
    lines = [
        collapse(line)
        for text in node.children
        if isinstance(text, str)
        for line in text.split("\n")
    ]
    title = _dialog_title(dialog)
    question = next((line for line in lines if "?" in line or "？" in line), None)
    if title:
        yield _title(title.node)
    if text := question or (None if title else next(filter(None, lines), None)):
        yield Witness(node.handle, "text", timeless(text))


def first_broken(witnesses: tuple[Witness, ...], place: Place, tree: Tree) -> Witness | None:
    """Return the first witness that does not hold for `place`.

    Unlike a backend, which only compares, this allows for a heading or a cell that was drawn anew.
    Only a backend can tell whether an element matches CSS.
    """
    record = None
    for witness in witnesses:
        holder = place.frame.places.get(witness.handle)
        if witness.aspect == "css":
            continue
        if witness.aspect == "around":
            record = holder
        elif witness.aspect == "name" and not (holder and _is_control_around(holder, place)):
            dialog = _dialog_around(place)
            holder = _dialog_title(dialog) if dialog else place.section
        elif witness.aspect in ("text", "url"):
            holder = holder or record
        if holder is None:
            return witness
        if witness.aspect == "around":
            holds = holder is place or holder.contains(place)
        elif ANY_TEXT in witness.text:
            pattern = re.compile(".*".join(map(re.escape, witness.text.split(ANY_TEXT))), re.S)
            holds = any(map(pattern.fullmatch, _facts(holder, witness.aspect, tree)))
        else:
            holds = witness.text in _facts(holder, witness.aspect, tree)
        if not holds or (isinstance(witness, _Placed) and witness.has_moved(holder)):
            return witness
    return None


def _is_control_around(holder: Place, place: Place) -> bool:
    return holder is place or (holder.node.control and holder.contains(place))


def _facts(holder: Place, aspect: str, tree: Tree) -> frozenset[str]:
    """Each control of a large dialog asks for the same ones."""
    return tree.derived((aspect, holder), lambda: frozenset(_read_facts(holder, aspect, tree)))


def _read_facts(holder: Place, aspect: str, tree: Tree) -> Iterator[str]:
    if aspect not in ("text", "url"):
        yield str(getattr(holder.node, aspect))
        return
    for place in (holder, *tree.below(holder)):
        node = place.node
        if aspect == "url":
            yield node.url or ""
            continue
        yield node.name
        for text in node.children:
            if isinstance(text, str):
                yield from pieces(text)
                yield from map(collapse, text.split("\n"))


def what_changed(witness: Witness | None, handle: int) -> str:
    """Say how the element `handle` has changed, given the witness that failed."""
    if witness is None:
        return "it has changed"
    text = quoted(shortened(witness.text.replace(ANY_TEXT, "…")))
    if witness.handle == handle and witness.aspect in ("role", "name", "hint", "url"):
        return f"its {'address' if witness.aspect == 'url' else witness.aspect} is no longer {text}"
    return {
        "around": "it has moved to another record or dialog",
        "position": "its record has moved, and nothing else tells it from the others",
        "name": f"its section or dialog is no longer {text}",
        "key": f"its record's id is no longer {text}",
        "css": f"it no longer matches {text}",
    }.get(witness.aspect, f"its record or dialog no longer shows {text}")
