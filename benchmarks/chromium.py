"""The Chromium that every tool is given: one binary, one viewport, one set of arguments."""

import os
import shutil

from benchmarks.errors import BenchmarkError
from egosnap_selenium._driver.options import _OFFLINE_CHROMIUM

VIEWPORT = (1280, 720)

# Playwright hides scrollbars anyway, and they change the layout's width.
ARGUMENTS = (*_OFFLINE_CHROMIUM, "--hide-scrollbars")


def find_chromium() -> str:
    """Return the path of the first Chromium or Chrome on PATH."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    raise BenchmarkError("No Chromium is on PATH. Install it, or name one with --chromium.")


def can_sandbox() -> bool:
    """Chromium refuses to start as root with its sandbox on."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)


def all_arguments() -> list[str]:
    """Return `ARGUMENTS`, and the one that turns the sandbox off where that is needed."""
    return [*ARGUMENTS, *([] if can_sandbox() else ["--no-sandbox"])]
