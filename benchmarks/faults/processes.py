"""Finding a scenario's own processes, on Linux."""

import contextlib
import os
import time
from pathlib import Path
from typing import NamedTuple


class Process(NamedTuple):
    """The start time keeps it apart from a later process with the same id."""

    pid: int
    started: str

    @classmethod
    def of(cls, pid):
        return cls(pid, _stat(pid)[19])

    @property
    def alive(self):
        with contextlib.suppress(OSError):
            fields = _stat(self.pid)
            return fields[19] == self.started and fields[0] != "Z"
        return False

    @property
    def command(self):
        with contextlib.suppress(OSError):
            return Path(f"/proc/{self.pid}/cmdline").read_text().replace("\0", " ").strip()
        return ""

    def signal(self, number):
        if self.alive:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def children(pid):
    found = []
    for file in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            found += [Process.of(int(child)) for child in file.read_text().split()]
    return found


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child.pid))]


def spinning_renderer(browser):
    """Return the page process whose main thread is most often running, or waiting for a core."""

    def is_running(process):
        with contextlib.suppress(OSError):
            return _stat(process.pid)[0] == "R"
        return False

    runs = {
        each: 0
        for each in descendants(browser.pid)
        if "--type=renderer" in each.command or each.command.endswith(" tab")
    }
    for _ in range(40):
        for each in runs:
            runs[each] += is_running(each)
        time.sleep(0.01)
    return max(runs, key=runs.get)
