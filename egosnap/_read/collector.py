"""Keeping Python's cycle collector from going over a tree again and again while it is built."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collection_paused() -> Iterator[None]:
    """Use it only around computing, never around a wait for the browser.

    On a page of 100,000 elements, the collector otherwise takes over a third of a snapshot's time.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
