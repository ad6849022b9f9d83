"""A worker process with a browser, seen from outside: its answers, and what it leaves behind."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.faults.processes import Process, children, descendants
from tests.selenium_backends.grid_proxy import Proxy
from tests.selenium_backends.processes import started_with

PATIENCE = 90.0
"""For a call that no fault should touch."""
CLOSE_DEADLINE = 35.0
CLEAN_UP_DEADLINE = 30.0


class FailedError(Exception):
    pass


class Answer(NamedTuple):
    kind: str
    """ok, an error's code, KeyboardInterrupt, untyped, or died."""
    value: Any


class Subject:
    def __init__(self, browser, grid=None):
        self.name, self.grid = browser, grid
        self.proxy = grid and Proxy(grid)
        self.folder = Path(tempfile.mkdtemp(prefix="fault-"))
        self.temporary, self.downloads = self.folder / "tmp", self.folder / "downloads"
        self.temporary.mkdir()
        self.worker = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.faults.worker"],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "TMPDIR": str(self.temporary), "EGOSNAP_OFFLINE": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.answers = queue.Queue()
        self.session = self.driver = self.browser = None
        self._started = set()
        self._on_node = set()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.worker.stdout as lines:
            for line in lines:
                self.answers.put(Answer(**json.loads(line)))
        self.answers.put(Answer("died", ""))

    def send(self, *call):
        print(json.dumps(call), file=self.worker.stdin, flush=True)

    def answer(self, deadline):
        try:
            return self.answers.get(timeout=deadline)
        except queue.Empty:
            raise FailedError(f"no answer in {deadline:g} s") from None

    def call(self, *call, deadline=PATIENCE):
        self.send(*call)
        kind, value = self.answer(deadline)
        if kind != "ok":
            raise FailedError(f"{' '.join(map(str, call[:3]))[:40]} ended in {kind}: {value}")
        return value

    def begin_launch(self):
        self.send("launch", self.name, self.proxy and self.proxy.url, str(self.downloads))

    def launch(self):
        self.begin_launch()
        kind, launched = self.answer(PATIENCE)
        if kind != "ok" or launched["backend"] != "bidi":
            raise FailedError(f"the launch ended in {kind}: {launched}")
        self.session = launched["session"]
        for driver in children(self.grid.node if self.grid else self.worker.pid):
            for each in descendants(driver.pid):
                if each.pid == launched["pid"]:
                    self.driver, self.browser = driver, each
        self.note_processes()

    def note_processes(self):
        """Once a parent has been killed, its children can no longer be found."""
        self._started.update(descendants(self.worker.pid))
        if self.grid and self.driver:
            self._on_node.update([self.driver, *descendants(self.driver.pid)])

    def finish(self, last):
        """Close the browser if the worker lives, and fail if anything is left after the fault
        `last`. On a Grid, a browser and a session whose node or driver was killed are beyond a
        client's reach."""
        left = []
        if self.worker.poll() is None:
            self.note_processes()
            left += self.call("close", deadline=CLOSE_DEADLINE)
        deadline = time.monotonic() + CLEAN_UP_DEADLINE
        while (outside := self._leftovers(last)) and time.monotonic() < deadline:
            time.sleep(0.1)
        if left + outside:
            raise FailedError(f"left behind: {', '.join(left + outside)}")

    def _leftovers(self, last):
        # A crash reporter leaves its parent, but keeps the environment.
        for pid in started_with(f"TMPDIR={self.temporary}").keys() - {self.worker.pid}:
            with contextlib.suppress(OSError):
                self._started.add(Process.of(pid))
        is_orphaned = last in ("node-killed", "driver-killed")
        on_node = set() if is_orphaned else self._on_node
        left = [f"process {each.command[:50]}" for each in self._started | on_node if each.alive]
        left += [f"file {path.name}" for path in self.temporary.iterdir()]
        if self.grid and not is_orphaned and self.session in self.grid.sessions():
            left.append("the Grid session")
        return left

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.worker.poll() is None:
            self.note_processes()
        self.worker.kill()
        self.worker.wait()
        with contextlib.suppress(OSError):
            self.worker.stdin.close()
        for each in self._started | self._on_node:
            each.signal(signal.SIGKILL)
        if self.grid and self.session:
            self.grid.end_session(self.session)
        if self.proxy:
            self.proxy.__exit__()
        shutil.rmtree(self.folder, ignore_errors=True)
