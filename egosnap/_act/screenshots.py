"""Screenshots. Cropping and refs are drawn on the picture, never in the page."""

from __future__ import annotations

import io
import itertools
from typing import TYPE_CHECKING

from egosnap._identity.claims import frames_around
from egosnap._read.reader import Reader
from egosnap._read.resolving import Resolver, Subject
from egosnap._read.view import View
from egosnap.backend import Box, Geometry, Input, Obstacle, Point, Screenshots, Scroll
from egosnap.errors import NotActionableError

if TYPE_CHECKING:
    from PIL.Image import Image

_INK, _PAPER = "#d6006e", "white"


def screenshot(reader: Reader, resolver: Resolver | None, full_page: bool, refs: bool) -> bytes:
    backend = reader.backend
    if not (isinstance(backend, Screenshots) and isinstance(backend, Geometry)):
        raise reader.lacks("take screenshots")
    if not (resolver or refs):
        return backend.screenshot(reader.tab, full_page)

    from PIL import Image

    view = reader.read()
    area = _reveal(reader, backend, resolver.resolve(view), resolver) if resolver else None
    window, scale = backend.viewport(reader.tab)
    full_page = not _encloses(Box(0, 0, window.width, window.height), area) if area else full_page
    picture = Image.open(io.BytesIO(backend.screenshot(reader.tab, full_page))).convert("RGB")
    # Boxes are in CSS pixels from the corner of the viewport.
    corner = Point(-window.x, -window.y) if full_page else Point(0, 0)
    whole = Box(corner.x, corner.y, picture.width / scale, picture.height / scale)
    if refs:
        _draw_refs(picture, _numbered_boxes(reader, backend, view, area or whole), corner, scale)
    if area:
        left, top, right, bottom = _pixels(area, corner, scale)
        picture = picture.crop(
            (max(left, 0), max(top, 0), min(right, picture.width), min(bottom, picture.height))
        )
    out = io.BytesIO()
    picture.save(out, "PNG")
    return out.getvalue()


def _reveal(reader: Reader, backend: Geometry, subject: Subject, resolver: Resolver) -> Box:
    """Return the element's box, after scrolling to it if it is not wholly in view."""
    claim = subject.claim
    window, _ = backend.viewport(reader.tab)
    [box] = backend.boxes([claim.element], claim.frames)
    in_view = box and _encloses(Box(0, 0, window.width, window.height), box)
    clipped = subject.place is None or any(
        "scrollable" in outer.node.states or outer.node.frame for outer in subject.place.ancestors()
    )
    if box and (clipped or not in_view) and isinstance(backend, Input):
        result = backend.perform(subject.aim(reader.tab), Scroll("into-view"), Point(0, 0))
        if isinstance(result, Obstacle):
            raise resolver.stale(subject, result)
        [box] = backend.boxes([claim.element], claim.frames)
    if box is None:
        raise NotActionableError(f"Cannot take a screenshot of {subject}: it is hidden.")
    return box


def _encloses(outer: Box, inner: Box) -> bool:
    return (
        outer.x - 1 <= inner.x <= inner.x + inner.width <= outer.x + outer.width + 1
        and outer.y - 1 <= inner.y <= inner.y + inner.height <= outer.y + outer.height + 1
    )


def _numbered_boxes(reader: Reader, backend: Geometry, view: View, area: Box) -> dict[int, Box]:
    """Give out refs for the controls whose middle is in the picture, and not cut off by a pane."""
    wanted = [place for place in view.tree.places if place.node.control or place.node.frame]
    boxes = {}
    for _, group in itertools.groupby(wanted, key=lambda place: place.frame):
        places = list(group)
        found = backend.boxes([place.element for place in places], frames_around(places[0]))
        boxes.update({place: box for place, box in zip(places, found, strict=True) if box})
    shown = []
    for place, box in boxes.items():
        middle = Box(box.x + box.width / 2, box.y + box.height / 2, 0, 0)
        panes = (p for p in place.ancestors() if p.node.frame or "scrollable" in p.node.states)
        if all(_encloses(outer, middle) for outer in (area, *filter(None, map(boxes.get, panes)))):
            shown.append(place)
    return {number: boxes[place] for place, number in reader.numbered(view, shown).numbers.items()}


def _pixels(box: Box, corner: Point, scale: float) -> tuple[int, int, int, int]:
    left, top = (box.x - corner.x) * scale, (box.y - corner.y) * scale
    return round(left), round(top), round(left + box.width * scale), round(top + box.height * scale)


def _draw_refs(picture: Image, boxes: dict[int, Box], corner: Point, scale: float) -> None:
    from PIL import ImageDraw, ImageFont

    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(12 * scale)
    for box in boxes.values():
        draw.rectangle(_pixels(box, corner, scale), outline=_INK, width=round(scale))
    for number, box in boxes.items():
        left, top, _, _ = _pixels(box, corner, scale)
        at = max(left, 0) + 2, max(top - 11 * scale, 0)
        x0, y0, x1, y1 = draw.textbbox(at, f"@{number}", font)
        draw.rectangle((x0 - 2, y0 - 1, x1 + 1, y1), fill=_INK)
        draw.text(at, f"@{number}", _PAPER, font)
