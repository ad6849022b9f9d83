"""The MiniWoB++ harness, on a made-up package."""

import contextlib
import http.client
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from benchmarks import miniwob
from benchmarks.errors import BenchmarkError
from benchmarks.miniwob.ledger import Ledger
from benchmarks.miniwob.score import score
from benchmarks.miniwob.server import task_server
from benchmarks.miniwob.tasks import standard_tasks
from benchmarks.server import CONTENT_SECURITY_POLICY

NAMES = ["close", "left", "lost", "untried", "won"]


@pytest.fixture
def tasks(tmp_path):
    files = {f"html/miniwob/{name}.html": f"<p>Do {name}" for name in [*NAMES, "unregistered"]}
    files["html/core/core.js"] = "var core"
    files["registration.py"] = "".join(f'id="miniwob/{n}-v1"' for n in [*NAMES, "flight.AA"])
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return standard_tasks(tmp_path)


@pytest.fixture
def results(tmp_path):
    return tmp_path / "results.jsonl"


@contextlib.contextmanager
def serving(tasks, results):
    def ask(path, reward=None):
        body = None if reward is None else json.dumps({"reward": reward, "reason": ""})
        with contextlib.closing(http.client.HTTPConnection(*server.server_address)) as client:
            client.request("POST" if body else "GET", path, body)
            response = client.getresponse()
            assert response.headers["Content-Security-Policy"] == CONTENT_SECURITY_POLICY
            return response.status, response.read().decode()

    with task_server(tasks, Ledger.begin(results, 7, tasks.names), 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield ask
        finally:
            server.shutdown()


def test_only_the_first_episode_of_each_task_is_scored(tasks, results):
    with serving(tasks, results) as ask:
        for name, reward in {"won": 1, "close": 0.5, "lost": 0}.items():
            _, page = ask(f"/task/{name}")
            assert f"Do {name}" in page
            assert '"seed": 7' in page
            assert ask(f"/task/{name}", reward) == (200, "")
        ask("/task/left")
        assert ask("/task/lost", 1)[0] == ask("/task/untried", 1)[0] == 409
    with serving(tasks, results) as ask:
        for name in ("lost", "left"):
            status, page = ask(f"/task/{name}?again")
            assert (status, "Do " in page) == (409, False)
        assert ask("/")[1].count("<a ") == 1
    assert score(Ledger(results)).splitlines() == [
        "Won 2 of 5 (40.0%) with seed 7: raw reward above 0",
        "Won in full 1 of 5: raw reward of 1",
        "Won with a reward under 1, 1: close (0.5)",
        "Lost, 1: lost (0)",
        "Opened and never ended, 1: left",
        "Untried, 1: untried",
        "Refused a second load, 2: left, lost",
    ]


def test_a_task_has_no_other_address(tasks, results):
    with serving(tasks, results) as ask:
        assert ask("/core/core.js") == (200, "var core")
        for path in ("/miniwob/won.html", "/core/../miniwob/won.html", "/task/unregistered"):
            assert ask(path)[0] == 404


def test_a_file_of_another_run_or_kind_is_refused(results):
    Ledger.begin(results, 1, NAMES)
    with pytest.raises(BenchmarkError, match="another seed"):
        Ledger.begin(results, 2, NAMES)
    results.write_text("notes")
    with pytest.raises(BenchmarkError, match="Cannot read"):
        Ledger.begin(results, 1, NAMES)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sessions")
@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("fill @1 screenshot", "ran"),
        ("snapshot --search tea --urls --session a", "ran"),
        ("goto http://127.0.0.1:8000/task/click-tab-2", "ran"),
        ("evaluate 1", "refused"),
        ("run", "refused"),
        ("screenshot", "refused"),
        ("open results.jsonl", "refused"),
        ("snapshot --urls results.jsonl", "refused"),
        ("goto http://127.0.0.1:8000/core/core.js", "refused"),
    ],
)
def test_a_player_is_held_to_text(tmp_path, command, verdict):
    (tmp_path / "egosnap").write_text("#!/bin/sh\necho ran")
    (tmp_path / "egosnap").chmod(0o755)
    done = subprocess.run(
        [Path(miniwob.__file__).with_name("play"), tmp_path / "log", *command.split()],
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == ((0, "ran\n") if verdict == "ran" else (5, ""))
    assert (tmp_path / "log").read_text().split()[1:] == [verdict, *command.split()]
