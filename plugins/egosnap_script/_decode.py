"""Turning the script's answers into the core's values."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

from egosnap.backend import Captured, Document, Element, Obstacle, Witness

UNOBSERVED = "click listeners were not observed, so some clickable elements may have no ref"


def unpacked(text: str) -> str | bytes:
    """Return the JSON of an answer, which the script deflates if it is long."""
    return text if text.startswith("{") else zlib.decompress(base64.b64decode(text))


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

    fields = json.loads(unpacked(text), object_hook=decode)
    if "obstacle" in fields:
        return None
    notes = ["the page is still loading"] * fields.pop("loading")
    notes += [UNOBSERVED] * (not fields.pop("observed"))
    return Document(notes=tuple(notes), **fields)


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
