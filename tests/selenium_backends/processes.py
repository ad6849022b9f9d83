"""Finding the processes that one test started, by a mark in their environment."""

import contextlib
import time
from pathlib import Path


def started_with(mark):
    """Return the name of each live process whose environment holds `mark`, by process id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark.encode() in (folder / "environ").read_bytes():
                found[int(folder.name)] = (folder / "comm").read_text().strip()
    return found


def survivors(mark):
    """Killed processes take a moment to go."""
    deadline = time.monotonic() + 20
    while (left := started_with(mark)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return left
