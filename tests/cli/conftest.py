import contextlib
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from egosnap_conformance.site import Site

PATIENCE = 600


class Command:
    """Runs `egosnap` as a user would, and knows which drivers it started."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self._pids = folder / "pids"
        self._pids.touch()
        shim = folder / "bin" / "chromedriver"
        shim.parent.mkdir()
        driver = shlex.quote(shutil.which("chromedriver"))
        shim.write_text(f'#!/bin/sh\necho $$ >> {shlex.quote(str(self._pids))}\nexec {driver} "$@"')
        shim.chmod(0o755)
        self.env = {**os.environ, "PATH": f"{shim.parent}{os.pathsep}{os.environ['PATH']}"}

    def hide_browsers(self):
        self.env |= {"PATH": str(self.folder), "SE_CACHE_PATH": str(self.folder / "cache")}

    def start(self, *arguments, stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [sys.executable, "-m", "egosnap_cli", *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            # A test run that was started in the background would pass its deafness to Ctrl-C on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.processes.append(process)
        return process

    def finish(self, process, given=None):
        out, err = process.communicate(given, PATIENCE)
        assert "Traceback" not in (err or "")
        self.until(lambda: not self.survivors())
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def __call__(self, *arguments, given=None):
        return self.finish(self.start(*arguments), given)

    def drivers(self):
        return [int(pid) for pid in self._pids.read_text().split()]

    def survivors(self):
        """Return the living processes of the drivers' groups, which hold their browsers."""
        drivers, found = self.drivers(), []
        for stat in Path("/proc").glob("[0-9]*/stat") if drivers else ():
            with contextlib.suppress(OSError):
                state, _, group = stat.read_text().rpartition(")")[2].split()[:3]
                found += [stat.parent.name] * (state != "Z" and int(group) in drivers)
        return found

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "this never became true"
            time.sleep(0.05)


@pytest.fixture
def cli(tmp_path):
    """Each run is checked for a traceback, and for a browser left running."""
    command = Command(tmp_path)
    yield command
    for process in command.processes:
        process.terminate()
        process.wait()


@pytest.fixture
def site():
    with contextlib.closing(Site()) as served:
        yield served


@pytest.fixture
def dead_url():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"
