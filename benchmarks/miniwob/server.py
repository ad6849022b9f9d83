"""Serve each task once, already started, and take its reward."""

import contextlib
import functools
import json
import string
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.miniwob.ledger import Ledger
from benchmarks.miniwob.tasks import Tasks
from benchmarks.server import Handler

_EPISODE = string.Template(Path(__file__).with_name("episode.html").read_text(encoding="utf-8"))
_HEAD = "<!doctype html><title>MiniWoB++</title>"


class _TaskHandler(Handler):
    def __init__(self, tasks: Tasks, ledger: Ledger, *arguments: Any) -> None:
        self._tasks, self._ledger = tasks, ledger
        super().__init__(*arguments, directory=str(tasks.html))

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if path == "/":
            self._answer(_HEAD + "<ol>" + "".join(map(self._entry, self._tasks.names)))
        elif path == "/ended":
            self._answer(_HEAD + "<p>The task has ended.")
        elif task := self._task():
            self._open(task)
        elif self._is_asset():
            super().do_GET()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        recorded = False
        with contextlib.suppress(ValueError, KeyError, TypeError):
            end = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            recorded = self._ledger.end(self._task(), float(end["reward"]), str(end["reason"]))
        self._answer("", HTTPStatus.OK if recorded else HTTPStatus.CONFLICT)

    def _task(self) -> str:
        name = urlsplit(self.path).path.removeprefix("/task/")
        return name if name in self._tasks.names else ""

    def _is_asset(self) -> bool:
        """A task's own file is not one, as that would be a place to practise."""
        file = Path(self.translate_path(self.path))
        shared = (self._tasks.html / folder for folder in ("core", "common"))
        return file.is_file() and any(map(file.is_relative_to, shared))

    def _entry(self, task: str) -> str:
        tried = task in self._ledger.started
        return f"<li>{task} (tried)" if tried else f'<li><a href="/task/{task}">{task}</a>'

    def _open(self, task: str) -> None:
        if self._ledger.start(task):
            settings = json.dumps({"task": task, "seed": self._ledger.seed})
            self._answer(self._tasks.source(task) + _EPISODE.substitute(settings=settings))
        else:
            refusal = "<p>This task has had its one try. Go on to the next."
            self._answer(_HEAD + refusal, HTTPStatus.CONFLICT)

    def _answer(self, html: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = html.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        # Otherwise going back would start a new episode from the browser's copy.
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


def task_server(tasks: Tasks, ledger: Ledger, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), functools.partial(_TaskHandler, tasks, ledger))
