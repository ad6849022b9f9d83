"""Dragging, scrolling and uploading."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import attrs

from egosnap._act.course import ANYHOW, POINTING, Act
from egosnap._model.text import quoted
from egosnap._read.resolving import Target
from egosnap.backend import Capability, Drag, Scroll, Upload
from egosnap.errors import NotAcceptedError, UnsupportedError, UsageError


def drag(act: Act, source: Target, destination: Target) -> str:
    resolver = act.resolver(source)
    onto = act.destination = act.find(act.resolver(destination), guard=False)
    subject = act.find(resolver)
    if onto.claim.element.frame != subject.claim.element.frame:
        raise UnsupportedError("A drag cannot leave its frame. Choose two targets in one frame.")
    to = attrs.evolve(onto.aim(act.reader.tab), needs=frozenset({"visible"}))
    act.send("drag", resolver, POINTING, Drag(to, onto.point), subject)
    if act.receipt.status == "declined":
        raise NotAcceptedError(f"{subject} {act.receipt.detail}. Choose another destination.")
    return "; ".join(filter(None, [f"dragged {subject} to {onto}", act.receipt.detail]))


def scroll(act: Act, target: Target | None, gesture: Scroll | None, amount: float) -> str:
    """With no gesture, scroll a page or pane down, and anything else into view."""
    _ = act.input
    if target is None:
        act.look()
        subject = act.document(act.reader.tab)
        resolver = act.resolver("html").pinned_to(subject)
        act.guard()
    else:
        resolver = act.resolver(target)
        subject = act.find(resolver)
    node = subject.place.node if subject.place else None
    is_pane = target is None or (node is not None and "scrollable" in node.states)
    gesture = gesture or Scroll("down" if is_pane else "into-view", amount)
    if node and node.frame in act.view.source.frames and gesture.direction != "into-view":
        subject = act.document(node.frame)
        resolver = resolver.pinned_to(subject)
    act.send("scroll", resolver, ANYHOW, gesture, subject)
    if gesture.direction == "into-view":
        return f"scrolled {subject} into view"
    way = (
        f"to the {gesture.direction}"
        if gesture.direction in ("top", "bottom")
        else gesture.direction
    )
    if act.receipt.status == "declined":
        return f"{subject} did not move: it scrolls no further {way}"
    return f"scrolled {subject} {way}; now {act.receipt.detail}"


def local_files(given: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]) -> list[Path]:
    listed = [given] if isinstance(given, str | os.PathLike) else given
    paths = [Path(path).expanduser().absolute() for path in listed]
    if not paths:
        raise UsageError("No file was given. Name at least one.")
    for path in paths:
        if not (path.is_file() and os.access(path, os.R_OK)):
            raise UsageError(f"{str(path)!r} is not a file that can be read. Check the path.")
    return paths


def upload(act: Act, target: Target, paths: Sequence[Path]) -> str:
    if Capability.UPLOADS not in act.backend.capabilities:
        raise act.reader.session.lacks("upload files")
    resolver = act.resolver(target)
    subject = act.find(resolver)
    node = act.captured(subject)
    is_input = ["type", "file"] in map(list, node.details)
    needs = POINTING - {"visible", "pointer"} if is_input else POINTING
    act.send("upload to", resolver, needs, Upload(paths, click=not is_input), subject)
    if act.receipt.status == "declined":
        raise NotAcceptedError(f"{subject} {act.receipt.detail}. No file was given to the page.")
    names = ", ".join(quoted(path.name) for path in paths)
    return "; ".join(filter(None, [f"gave {names} to {subject}", act.receipt.detail]))
