"""A process that cleans up after a program that died without closing its browser.

A library must not take over its program's signals, and SIGKILL cannot be caught at all. So this
file is also run as a script, which waits for a pipe from the program to close. It must import
only the standard library.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from typing import Any

_QUIT_TIMEOUT = 10.0
_GRACE = 2.0


class Watcher:
    """The process starts with the first thing that it is told of."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def note_folder(self, path: os.PathLike[str]) -> None:
        self._tell(folder=os.fspath(path))

    def note_group(self, leader: int) -> None:
        self._tell(group=leader)

    def note_session(self, url: str, headers: dict[str, str], authorities: str | None) -> None:
        self._tell(session=[url, headers, authorities])

    def _tell(self, **what: object) -> None:
        # In a frozen application, `sys.executable` is the application itself.
        if getattr(sys, "frozen", False):
            return
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-I", "-S", __file__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write(json.dumps(what).encode() + b"\n")

    def dismiss(self) -> None:
        process, self._process = self._process, None
        if process:
            with process:
                process.kill()


def _watch() -> None:
    # A service manager sends SIGTERM to every process at once. Outlive it, so as to clean up.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    notes = [json.loads(line) for line in sys.stdin if line.endswith("\n")]

    def noted(kind: str) -> list[Any]:
        return [note[kind] for note in notes if kind in note]

    for session in noted("session"):
        with contextlib.suppress(Exception):
            _quit(*session)
    if hasattr(os, "killpg"):
        _end_groups(set(noted("group")))
    import shutil

    for folder in noted("folder"):
        shutil.rmtree(folder, ignore_errors=True)


def _quit(url: str, headers: dict[str, str], authorities: str | None) -> None:
    import ssl
    from urllib.request import Request, urlopen

    tls = ssl.create_default_context(cafile=authorities) if url.startswith("https") else None
    urlopen(Request(url, None, headers, method="DELETE"), None, _QUIT_TIMEOUT, context=tls).close()


def _end_groups(groups: set[int]) -> None:
    """Try SIGTERM first, because Xvfb leaves its socket behind on SIGKILL."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        deadline = time.monotonic() + _GRACE
        groups = {group for group in groups if _signalled(group, number)}
        while groups and time.monotonic() < deadline:
            time.sleep(0.05)
            groups = {group for group in groups if _signalled(group, 0)}


def _signalled(group: int, number: int) -> bool:
    try:
        os.killpg(group, number)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    _watch()
