"""The trace as a file: appending an event, and reading the events back."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from egosnap import UsageError

FORMAT = "egosnap-trace"
VERSION = 1
_OPENING = json.dumps({"format": FORMAT})[:-1]


def owner_only(path: str, flags: int) -> int:
    """An `opener` for a file that only its owner may read, even if it was there before."""
    descriptor = os.open(path, flags, 0o600)
    if Path(path).is_file():
        Path(path).chmod(0o600)
    return descriptor


def is_trace(path: Path) -> bool:
    """Whether a file begins as a trace does, even if its first line was cut short."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return _OPENING.startswith(file.readline(len(_OPENING)).rstrip("\n") or "\n")


def append(path: Path, event: Mapping[str, Any]) -> None:
    line = json.dumps({"format": FORMAT, "version": VERSION, **event}, ensure_ascii=False) + "\n"
    with open(path, "a+b", opener=owner_only) as file:
        if file.tell():
            file.seek(-1, os.SEEK_END)
            # A line that a crash cut short must not spoil this one.
            line = line if file.read(1) == b"\n" else "\n" + line
        file.write(line.encode(errors="backslashreplace"))


def events_in(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the number and the fields of each line that is not blank. A damaged line has none."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read the trace {str(path)!r}: {error.strerror}.") from error
    text = data.decode(json.detect_encoding(data), errors="replace")
    # str.splitlines would also split at characters that JSON allows in a string.
    for number, line in enumerate(text.encode().splitlines(), 1):
        if not line.strip():
            continue
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            event = {}
        ours = isinstance(event, dict) and event.get("format") == FORMAT
        version = event.get("version") if ours else None
        if type(version) is int and version != VERSION:
            raise UsageError(
                f"Line {number} of {str(path)!r} is in version {version} of the trace "
                f"format, and this egosnap reads version {VERSION}. Upgrade egosnap."
            )
        yield number, event if version == VERSION else {}
