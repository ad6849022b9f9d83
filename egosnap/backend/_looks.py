"""How things are drawn: their boxes, colours and outlines."""

from collections.abc import Sequence

import attrs

from egosnap.backend._capture import Element
from egosnap.backend._input import Box


@attrs.frozen(kw_only=True)
class LookRequest:
    root: Element
    """Where to seek others."""
    frames: Sequence[Element] = ()
    """The frame elements around its document, innermost first."""
    handles: Sequence[int] = ()
    """Elements of that document, which are told whether or not they are in view."""
    others: int = 0
    """Also tell at most this many other texts, shapes and painted boxes that are in view."""
    blocked: bool = False
    """A modal is open, so leave out the others that it covers."""


@attrs.frozen(kw_only=True)
class Look:
    """One element. Positions are CSS pixels in the tab's viewport."""

    handle: int
    kind: str
    """The tag of a shape or a picture, or else `box`."""
    box: Box
    colors: Sequence[Sequence[str]] = ()
    """Pairs such as ("fill", "red #ff0000"), for color, background, border, fill and stroke."""
    points: Sequence[Sequence[float]] = ()
    """The corners of a polygon, the ends of a line, or some points along a path."""
    picture: str = ""
    """The name of the image file that it shows."""
    text: str = ""
