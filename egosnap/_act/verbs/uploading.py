"""Giving local files to a page."""

import os
from collections.abc import Sequence
from pathlib import Path

from egosnap._act.course import POINTING, Act
from egosnap._model.text import quoted
from egosnap._read.resolving import Target
from egosnap.backend import Capability, Upload
from egosnap.errors import NotAcceptedError, UsageError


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
        raise act.reader.lacks("upload files")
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
