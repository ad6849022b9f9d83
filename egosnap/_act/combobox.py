"""Choosing in a combobox that the page draws itself, by the option's visible words."""

import contextlib

from egosnap._act.course import ANYHOW, POINTING, TYPING, Act
from egosnap._act.refusals import listing
from egosnap._model.text import collapse, essence, pieces, quoted, text_of
from egosnap._model.tree import Key, Place
from egosnap._read.resolving import Resolver, Subject
from egosnap.backend import Click, Insert, Keys
from egosnap.errors import NotAcceptedError, NotActionableError, UnknownResultError

_OPTION_ROLES = ("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
_SEARCH_ROLES = ("combobox", "searchbox", "textbox")


def offers_choices(subject: Subject) -> bool:
    """Whether its role or state says that it has options. Clicking to find out could do harm."""
    node = subject.place.node if subject.place else None
    if node is None:
        return False
    expands = "expanded" in node.states or "collapsed" in node.states
    return node.role in ("combobox", "listbox") or (expands and node.role in ("button", "textbox"))


def choose(act: Act, resolver: Resolver, label: str) -> None:
    box = act.find(resolver)
    assert box.place
    node = box.place.node
    foreign: set[Key] = set()
    elsewhere = {p.key for p in act.view.tree.places if "focused" in p.node.states}
    if "expanded" not in node.states and node.role != "listbox":
        # Options that are visible while this list is closed belong to another list.
        foreign = {place.key for place in _options(act, None)}
        act.send("open", resolver, POINTING, Click(), box)
    option = _find_option(act, box, resolver, label, foreign | elsewhere)
    # A drop-down list may mark an option `selected` when it is only highlighted.
    stays_open = node.role == "listbox"
    if _is_marked(option) and (stays_open or _holds(box.place, label)):
        # Clicking it again would take it out of a multiple choice.
        if not stays_open:
            act.send("close", None, ANYHOW, Keys([("Escape",)], focus=False))
        return
    act.send("select", Resolver.of(act.reader, act.view.node(option)), POINTING, Click())
    for last in act.attempts():
        tree = act.look().source
        still, place = tree.find(option.key), box.place_in(tree)
        newly_marked = _is_marked(still) and not _is_marked(option)
        shown = place and _shows(place, label, box.place) and not (still and _is_typed(place))
        if newly_marked or shown or not (still or place):
            return
        if last:
            break
    raise UnknownResultError(
        f"The option {quoted(label)} was clicked, but {box} does not show it as chosen. "
        "Take a snapshot to see what was."
    )


def _find_option(
    act: Act, box: Subject, resolver: Resolver, label: str, foreign: set[Key]
) -> Place:
    """Wait for the option. If the list is searched by typing, type its words."""
    searched = False
    offered: list[str] = []
    matches: list[Place] = []
    for last in act.attempts():
        own = box.place_in(act.look().tree)
        within = own if own and own.node.role == "listbox" else None
        options = [place for place in _options(act, within) if place.key not in foreign]
        offered = offered or [place.node.name for place in options]
        matches = [p for p in options if collapse(label) in (p.node.name, text_of(p.node))]
        matches = matches or [
            p for p in options if p.node.name.casefold() == collapse(label).casefold()
        ]
        if matches or last:
            break
        field = None if searched or within else act.focused(guard=False)
        at = field.place if field else None
        # A field that had the keyboard before the list opened is not its search field.
        ours = at and (at.key not in foreign or (own and (at is own or own.contains(at))))
        if field and at and ours and at.node.role in _SEARCH_ROLES:
            searched = True
            with contextlib.suppress(NotActionableError):
                act.send("search in", resolver.pinned_to(field), TYPING, Insert(label), field)
    if len(matches) != 1:
        problem = "several options" if matches else "no option"
        raise NotAcceptedError(
            f"{box} is now open, and has {problem} called {quoted(label)}. {listing(offered)}"
        )
    return matches[0]


def _options(act: Act, within: Place | None) -> list[Place]:
    tree = act.view.tree
    places = tree.below(within) if within else tree.places
    return [place for place in places if place.node.role in _OPTION_ROLES and place.node.control]


def _is_marked(option: Place | None) -> bool:
    return option is not None and not {"selected", "checked"}.isdisjoint(option.node.states)


def _is_typed(box: Place) -> bool:
    """Whether its value may be just our search text, and not a choice that the page made."""
    return "expanded" in box.node.states and "focused" in box.node.states


def _holds(box: Place, label: str) -> bool:
    """Whether a combobox showed this choice before it was opened, perhaps among others."""
    among = f" {collapse(label)} " in f" {box.node.value} " and bool(box.children)
    return among or essence(label) in _texts(box)


def _texts(box: Place) -> list[str]:
    """Return what a combobox shows, in itself or as chips just before it."""
    siblings = box.parent.children if box.parent else [box]
    at = siblings.index(box)
    texts = [box.node.value or ""]
    for each in siblings[max(0, at - 3) : at + 1]:
        texts += (
            pieces(each)[-8:] if isinstance(each, str) else [each.node.name, text_of(each.node)]
        )
    return [essence(text) for text in texts]


def _shows(box: Place, label: str, before: Place) -> bool:
    """Whether it shows `label` as chosen.

    A longer text that contains the label counts only if it is new. Otherwise an old choice of
    "Dark red" would pass for "Red".
    """
    wanted, old = essence(label), _texts(before)
    return any(text == wanted or (wanted in text and text not in old) for text in _texts(box))
