"""The results file, in JSON Lines. It holds each task to one try, even if the server restarts."""

import json
import threading
import time
from pathlib import Path
from typing import Any

from benchmarks.errors import BenchmarkError

_FORMAT = {"format": "egosnap-miniwob", "version": 1}


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self.started: set[str] = set()
        self.rewards: dict[str, float] = {}
        self.refused: list[str] = []
        try:
            head, *events = map(json.loads, path.read_text(encoding="utf-8").splitlines())
            if {key: head[key] for key in _FORMAT} != _FORMAT:
                raise ValueError("it has another format")
            self.seed: int = head["seed"]
            self.tasks: list[str] = head["tasks"]
            for event in events:
                self._apply(event)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise BenchmarkError(
                f"Cannot read results from {path}: {error}. Name a file that `serve` wrote."
            ) from error

    @classmethod
    def begin(cls, path: Path, seed: int, tasks: list[str]) -> "Ledger":
        """Start a results file, or go on with one of the same seed."""
        if not path.exists() or not path.stat().st_size:
            head = {**_FORMAT, "seed": seed, "tasks": tasks}
            path.write_text(json.dumps(head) + "\n", encoding="utf-8")
        ledger = cls(path)
        if (ledger.seed, ledger.tasks) != (seed, tasks):
            raise BenchmarkError(f"{path} is for another seed or other tasks. Name a new file.")
        return ledger

    def start(self, task: str) -> bool:
        """Record a load of the task, and return whether it is the first."""
        with self._lock:
            first = task not in self.started
            self._record(event="start" if first else "refused", task=task)
            return first

    def end(self, task: str, reward: float, reason: str) -> bool:
        """Record the raw reward, and return True, if the task is under way."""
        with self._lock:
            running = task in self.started and task not in self.rewards
            if running:
                self._record(event="end", task=task, reward=reward, reason=reason)
            return running

    def _record(self, **event: Any) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({**event, "time": round(time.time(), 1)}) + "\n")
        self._apply(event)

    def _apply(self, event: dict[str, Any]) -> None:
        if event["event"] == "start":
            self.started.add(event["task"])
        elif event["event"] == "end":
            self.rewards.setdefault(event["task"], event["reward"])
        else:
            self.refused.append(event["task"])
