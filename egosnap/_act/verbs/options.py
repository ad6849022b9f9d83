"""The entries of a list that a page draws, and which of them some words mean."""

from collections.abc import Callable, Collection, Sequence

from egosnap._act.verbs.traces import LIST_ROLES
from egosnap._model.text import collapse, essence, pieces, text_of
from egosnap._model.tree import FIELD_ROLES, Key, Place, Tree
from egosnap.backend import Piece

_OPTION_ROLES = ("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")


def entries(tree: Tree, box: Place | None, foreign: Collection[Key]) -> list[Place]:
    """Return the entries of a select's open list. `foreign` is what showed while it was closed.

    They are its options, or failing that whatever can be clicked in it, such as links.
    """
    places = tree.below(box) if box and box.node.role == "listbox" else tree.places
    fresh = [
        place
        for place in places
        if place.node.control
        and place.key not in foreign
        and place.node.role not in FIELD_ROLES
        and "scrollable" not in place.node.states
        and label_of(place)
    ]
    listed = [place for place in fresh if is_listed(place)]
    options = [place for place in fresh if place.node.role in _OPTION_ROLES]
    # A list may give the role to some of its entries only.
    plain = [
        p
        for p in listed
        if p not in options and not any(o.contains(p) or p.contains(o) for o in options)
    ]
    return sorted([*options, *plain], key=lambda p: p.index) or fresh


def is_listed(place: Place) -> bool:
    around = (outer.node.role in LIST_ROLES for outer in place.ancestors())
    return place.node.role in _OPTION_ROLES or any(around)


def label_of(entry: Place) -> str:
    return entry.node.name or text_of(entry.node)


def _wordings(entry: Place) -> list[str]:
    first = next((pieces(c)[:1] for c in entry.children if isinstance(c, str) and pieces(c)), [])
    return [entry.node.name, text_of(entry.node), *first]


def named(found: Sequence[Place], label: str) -> list[Place]:
    """Return the entries with just these words, or else with these in another case."""
    wanted = collapse(label)
    tests: list[Callable[[list[str]], bool]] = [
        lambda texts: wanted in texts[:2],
        lambda texts: wanted.casefold() in (text.casefold() for text in texts),
    ]
    matches = ([entry for entry in found if test(_wordings(entry))] for test in tests)
    return next(filter(None, matches), [])


def begins(text: str, label: str) -> bool:
    return bool(collapse(label)) and text.casefold().startswith(collapse(label).casefold())


def is_marked(entry: Place | None) -> bool:
    return entry is not None and not {"selected", "checked"}.isdisjoint(entry.node.states)


def choices_beside(chosen: Sequence[str], drawn: Sequence[Piece]) -> list[str]:
    """Return the other texts that a face draws like the chosen ones, or all if none is chosen."""
    ours = {essence(part) for label in chosen for part in (label, *label.split(", "))}
    parts = [(part, piece.kind) for piece in drawn for part in piece.text.split(", ")]
    kinds = {kind for part, kind in parts if not chosen or essence(part) in ours}
    return [part for part, kind in parts if kind in kinds and essence(part) not in ("", *ours)]
