"""Running `egosnap` as a user would, and finding what it left running."""

import contextlib
import json
import os
import pty
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
        # The path of a socket must be short, which pytest's are not.
        self.sessions = Path(tempfile.mkdtemp(prefix="egosnap-test-", dir="/tmp"))
        self.env["EGOSNAP_SESSIONS"] = str(self.sessions)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.terminate()
            process.wait()
        if any(self.sessions.glob("*.sock")):
            self("close", "--all")
        shutil.rmtree(self.sessions)

    def hide_browsers(self):
        self.env |= {"PATH": str(self.folder), "SE_CACHE_PATH": str(self.folder / "cache")}

    def start(self, *arguments, stderr=subprocess.PIPE, **options):
        process = subprocess.Popen(
            [sys.executable, "-m", "egosnap_cli", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            # A test run that was started in the background would pass its deafness to Ctrl-C on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **{"cwd": self.folder, "env": self.env} | options,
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

    def step(self, *arguments, status=0, given=None, **options):
        """Run a command of a session, whose browser stays. Return all that it printed."""
        process = self.start(*arguments, stderr=subprocess.STDOUT, **options)
        printed, _ = process.communicate(given, PATIENCE)
        assert process.returncode == status, printed
        assert "Traceback" not in printed
        return printed

    def at_a_terminal(self, *arguments, answer=None, **options):
        """Run a command with a terminal to ask on. Return its status, and what it showed there."""
        screen, terminal = pty.openpty()
        process = self.start(*arguments, stderr=terminal, **options)
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "r+b", buffering=0) as person, contextlib.suppress(OSError):
            while more := person.read(4096):
                shown += more
                if shown.endswith(b"[y/N] "):
                    person.write(f"{answer}\n".encode())
        process.communicate(timeout=PATIENCE)
        return process.returncode, shown.decode()

    def pid(self, name="default"):
        return json.loads((self.sessions / f"{name}.json").read_text())["pid"]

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
