"""Waiting, briefly, for what an action set off."""

import time
from collections.abc import Sequence

from egosnap._read.reader import LOAD_TIMEOUT, Reader
from egosnap.backend import Activity, Navigation, Watching
from egosnap.errors import DialogOpenError, DocumentGoneError, PageTimeoutError

_QUIET = 0.05
"""The page has settled when nothing has changed for this long."""
_CHANGING_LIMIT = 0.3
_BUSY_LIMIT = 1.0
"""The longest wait for a request or an animation that the action began."""
_POLL = 0.015


def settle(reader: Reader, frames: Sequence[str]) -> Activity:
    """Return what `frames` did. `busy` is left set if the wait ran out first."""
    backend = reader.backend
    activity = Activity()
    try:
        if isinstance(backend, Watching):
            activity = _until_quiet(backend, frames)
    except (DocumentGoneError, PageTimeoutError):
        time.sleep(_POLL)
    except DialogOpenError:
        return activity
    if isinstance(backend, Navigation):
        backend.wait_for_load(reader.tab, frames, LOAD_TIMEOUT)
    return activity


def _until_quiet(backend: Watching, frames: Sequence[str]) -> Activity:
    start = stirred = was_busy = time.monotonic()
    changes = 0
    while True:
        time.sleep(_POLL)
        activity = backend.activity(frames, stop=False)
        now = time.monotonic()
        if activity.busy:
            stirred = was_busy = now
        elif activity.changes != changes:
            stirred = now
        changes = activity.changes
        if now - stirred >= _QUIET or now - was_busy > _CHANGING_LIMIT or now - start > _BUSY_LIMIT:
            return backend.activity(frames, stop=True)
