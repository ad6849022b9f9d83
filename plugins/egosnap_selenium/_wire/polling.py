"""Asking again until a deadline, for what no event announces."""

import time
from collections.abc import Iterator


def attempts(timeout: float, pause: float) -> Iterator[None]:
    """Yield at once, and then after each pause until `timeout` seconds have passed."""
    deadline = time.monotonic() + timeout
    yield
    while time.monotonic() < deadline:
        time.sleep(pause)
        yield
