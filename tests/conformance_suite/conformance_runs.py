"""The configurations that the project tests, and how to run the suite on one."""

import subprocess
import sys
from pathlib import Path

import attrs

ROOT = Path(__file__).parents[2]


@attrs.frozen
class Run:
    backend: str
    browser: str = "auto"
    grid: bool = False
    always_in_full: bool = False

    @property
    def name(self):
        browser = [] if self.browser == "auto" else [self.browser]
        return "-".join([self.backend, *browser, *["grid"] * self.grid])

    @property
    def matrix(self):
        """The file in which its latest run left the capability matrix."""
        return ROOT / "build" / "conformance" / f"{self.name}.json"


RUNS = (
    Run("bidi", "chrome", always_in_full=True),
    Run("bidi", "firefox"),
    Run("bidi", "chrome", grid=True),
    Run("bidi", "firefox", grid=True),
    Run("classic", "webkit"),
    Run("classic", "chrome"),
    Run("playwright", "chrome"),
    Run("static", always_in_full=True),
)


def conformance(*arguments, cwd=Path(__file__).parent, env=None):
    """Run the suite in a process of its own. From this folder, it imports the installed egosnap."""
    command = [sys.executable, "-m", "egosnap_conformance", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False
    )
