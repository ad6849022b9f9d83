"""Dropping the text beside a control that the control's own line says again."""

from collections.abc import Iterator

from egosnap._model.text import essence, has_figures_of, text_of
from egosnap._model.tree import BOX_ROLES, FIELD_ROLES, Place
from egosnap.backend import SEAM, Captured

_LABELLED = FIELD_ROLES | BOX_ROLES | {"progressbar", "meter"}
_MAY_REPEAT = _LABELLED | {"button"}
_BEFORE, _AFTER = -1, 1
_MAX_LABEL_PIECES = 6


def without_repeats(children: list[Place | str]) -> list[Place | str]:
    """Return `children` less the labels and messages that their controls print."""
    result = children
    for at, child in enumerate(children):
        if isinstance(child, str) or child.node.role not in _MAY_REPEAT:
            continue
        for wording, sides in _wordings(child.node):
            result = list(result) if result is children else result
            for side in sides:
                if _drop(result, at, side, wording):
                    break
    return result


def _wordings(node: Captured) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yield what a control prints that may also stand beside it, and where to look first."""
    # A file field is a button with a value.
    if node.role not in _LABELLED and not (node.role == "button" and node.value is not None):
        return
    if label := node.name or node.hint:
        yield label, (_AFTER, _BEFORE) if node.role in BOX_ROLES else (_BEFORE, _AFTER)
    for key, value in node.details:
        if key == "error":
            yield value, (_AFTER,)


def _drop(children: list[Place | str], at: int, side: int, wording: str) -> bool:
    """Remove `wording` from that side of the child `at`, and return whether it was there."""
    at += side
    if 0 <= at < len(children) and children[at] == "\n":
        at += side
    if not essence(wording) or not 0 <= at < len(children):
        return False
    neighbour = children[at]
    if isinstance(neighbour, str):
        rest = _cut(neighbour, wording, side)
    else:
        unseen = neighbour.node.role == "text" and "unseen" in neighbour.node.states
        rest = "" if unseen and _spells(text_of(neighbour.node), wording) else None
    if rest is not None:
        children[at] = rest
    return rest is not None


def _spells(text: str, wording: str) -> bool:
    return essence(text) == essence(wording) and has_figures_of(wording, text)


def _cut(text: str, wording: str, side: int) -> str | None:
    """Cut the most whole pieces that spell `wording` off the near end of the near line."""
    if side == _BEFORE:
        near = text.rstrip()
        far, line_feed, line = near.rpartition("\n")
        pieces = line.split(SEAM)
        for start in range(max(0, len(pieces) - _MAX_LABEL_PIECES), len(pieces)):
            if _spells("".join(pieces[start:]), wording):
                return far + line_feed + SEAM.join(pieces[:start]) + text[len(near) :]
        return None
    line, line_feed, far = text.lstrip().partition("\n")
    pieces = line.split(SEAM)
    for end in range(min(len(pieces), _MAX_LABEL_PIECES), 0, -1):
        if _spells("".join(pieces[:end]), wording):
            return SEAM.join(pieces[end:]) + line_feed + far
    return None
