"""Selenium's own `accessibility_snapshot()`.

It needs a newer Selenium than egosnap may have, so it runs in a process of its own, which times
itself. Requests and replies are lines of JSON.
"""

import contextlib
import dataclasses
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import cache
from benchmarks.errors import BenchmarkError
from benchmarks.peers.interface import Peer, Timed, Venue

_VERSION = "4.55.0"


def _build(scratch: Path) -> Path:
    install = "-m", "pip", "install", "--no-deps", "--target", "site", f"selenium=={_VERSION}"
    cache.run(sys.executable, *install, cwd=scratch)
    return scratch / "site"


@contextlib.contextmanager
def open_selenium(venue: Venue) -> Iterator[Peer]:
    path = [cache.cached(f"selenium-{_VERSION}", _build), Path(__file__).parents[2]]
    settings = json.dumps(dataclasses.asdict(venue))
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.peers.selenium_worker", settings],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as worker:

        def ask(*request: str) -> Any:
            assert worker.stdout
            print(json.dumps(request), file=worker.stdin, flush=True)
            line = worker.stdout.readline()
            if not line:
                raise BenchmarkError("Selenium's process ended. Its error is printed above.")
            reply = json.loads(line)
            if "error" in reply:
                raise BenchmarkError(f"Selenium failed: {reply['error']}")
            return reply["value"]

        yield Peer(
            version=ask("version"),
            evaluate=lambda expression: ask("evaluate", expression),
            errors=(BenchmarkError,),
            snapshot=lambda: Timed(*ask("snapshot")),
        )
