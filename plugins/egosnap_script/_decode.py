"""Turning the script's answers into the core's values."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from egosnap.backend import Captured, Document, Element, Obstacle, Witness

UNOBSERVED = "click listeners were not observed, so some clickable elements may have no ref"


def unpacked(text: str) -> str:
    """Return an answer, which the script deflates if it is long."""
    if not text.startswith("~"):
        return text
    return zlib.decompress(b"".join(map(base64.b64decode, text[1:].split("~")))).decode()


class Held(NamedTuple):
    """A frame's last capture, against which the script writes the next."""

    serial: str = ""
    units: bytes = b""
    """Its JSON in UTF-16, in which the script counts."""

    def patched(self, patch: str) -> Held:
        serial, head, tail, middle = patch.split(" ", 3)
        start, end = self.units[: 2 * int(head)], self.units[len(self.units) - 2 * int(tail) :]
        return Held(serial, start + middle.encode("utf-16-le") + end)

    def __str__(self) -> str:
        return self.units.decode("utf-16-le")


def decode_document(text: str, frames: Sequence[str | None]) -> Document | None:
    """Return None if the element asked for has gone."""

    def decode(fields: dict[str, Any]) -> Any:
        if "role" not in fields:
            return fields
        if "frame" in fields:
            fields["frame"] = frames[fields["frame"]]
            if fields["frame"] is None:
                fields["gap"] = "take a screenshot"
        return Captured(**fields)

    fields = json.loads(text, object_hook=decode)
    if "obstacle" in fields:
        return None
    notes = ["the page is still loading"] * fields.pop("loading")
    notes += [UNOBSERVED] * (not fields.pop("observed"))
    return Document(notes=tuple(notes), frame_ids=[each for each in frames if each], **fields)


def decode_element(frame: str, identity: str, lineage: Sequence[int]) -> Element:
    """Make an element of the script's list of its handle and its ancestors'."""
    return Element(frame=frame, document=identity, handle=lineage[0], around=lineage[1:])


def decode_obstacle(
    answer: dict[str, Any], element: Element, witnesses: Sequence[Witness]
) -> Obstacle | None:
    if "obstacle" not in answer:
        return None
    by = decode_element(element.frame, element.document, answer["by"]) if "by" in answer else None
    witness = witnesses[answer["witness"]] if "witness" in answer else None
    return Obstacle(answer["obstacle"], answer.get("detail", ""), witness, by)
