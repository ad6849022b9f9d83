"""Saying which parts of a page a search could not look into."""

import re
from collections.abc import Sequence

from egosnap._model.tree import Place
from egosnap._model.windows import window_of
from egosnap._select.outline import Line, places_on

_clipped = re.compile(r"… \(\d+ more characters left out\)").search
_PICTURE_ROLES = ("img", "icon", "canvas", "video")
_MOST_PARTS = 4


def unsearched(lines: Sequence[Line], texts: Sequence[str], missed: bool) -> list[str]:
    """Return a note, if there is any such part. Pictures count only if the search `missed`."""
    parts = [_lack(place, missed) for _, block in lines for place in places_on(block)]
    parts += ["the end of a very long text"] * any(map(_clipped, texts))
    told = list(dict.fromkeys(filter(None, parts)))[:_MOST_PARTS]
    return [f"not searched: {'; '.join(told)}"] if told else []


def _lack(place: Place, missed: bool) -> str:
    node = place.node
    if window := window_of(place):
        return f"the rest of the {place.label} that draws {window} (scroll it until the words show)"
    if node.role == "behind":
        return "" if node.children else "what is behind the modal"
    if node.role == "loading":
        return "what is still loading"
    if node.role in _PICTURE_ROLES:
        return "pictures" if node.gap and missed else ""
    inside = place.children[0] if node.frame and place.children else None
    gap = node.gap or (inside.node.gap if isinstance(inside, Place) else "")
    return gap and f"{'a frame' if node.role == 'frame' else 'a part'} ({gap})"
