"""The plugin, which writes an event as each action begins and ends."""

import contextlib
import itertools
import os
import re
import threading
import uuid
import warnings
import weakref
from collections.abc import Generator
from datetime import datetime
from pathlib import Path
from typing import Any

from egosnap import (
    Action,
    Change,
    EgosnapError,
    EgosnapWarning,
    Node,
    Outcome,
    Page,
    Secrets,
    UsageError,
    hookimpl,
)
from egosnap.backend import Document
from egosnap_trace._file import append, is_trace
from egosnap_trace._pictures import picture_of, shows_a_secret
from egosnap_trace._secrets import HIDDEN, names_a_secret

_UNREADABLE = ("timeout", "browser-gone", "page-closed", "dialog-open")
"""After these errors, asking for a screenshot would only wait or fail."""


class Trace:
    """Pass one in `launch(plugins=[…])` to record every action in the JSON Lines file `path`.

    An earlier trace in that file is added to. With `screenshots`, a picture of the viewport
    follows each action. There is nothing to close.
    """

    def __init__(self, path: str | os.PathLike[str], screenshots: bool = False) -> None:
        self.path = Path(path).expanduser().absolute()
        self._screenshots = screenshots
        self._run = uuid.uuid4().hex[:8]
        self._secrets = Secrets()
        self._lock = threading.RLock()
        self._tabs: weakref.WeakKeyDictionary[Page, int] = weakref.WeakKeyDictionary()
        self._tab_numbers = itertools.count(1)
        self._read = threading.local()
        try:
            if self.path.exists() and self.path.stat().st_size and not is_trace(self.path):
                raise UsageError(f"{str(self.path)!r} is not a trace. Name a new file for it.")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._write("start")
        except OSError as error:
            raise UsageError(f"{self._cannot_write(error)} Name another file.") from error

    def hide(self, secret: str) -> None:
        """Keep a text out of the trace from now on, wherever it is typed or shown."""
        self._secrets.add(secret)

    # As wrappers, these come before and after the other plugins, whatever their order.
    @hookimpl(wrapper=True, tryfirst=True)
    def egosnap_before_action(self, action: Action) -> Generator[None, Any, Any]:
        try:
            self._write("begin", **self._describe(action))
        except OSError as error:
            raise EgosnapError(
                f"{self._cannot_write(error)} The action was stopped, as it would go unrecorded."
            ) from error
        return (yield)

    @hookimpl(wrapper=True, tryfirst=True)
    def egosnap_after_action(
        self, action: Action, outcome: Outcome | None, error: Exception | None
    ) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except Exception as raised:
            error = raised
            raise
        finally:
            try:
                self._end(action, outcome, error)
            except OSError as problem:
                # The action has happened, so its caller must still learn how it ended.
                warnings.warn(self._cannot_write(problem), EgosnapWarning, stacklevel=1)

    @hookimpl
    def egosnap_transform(self, document: Document) -> None:
        if self._screenshots:
            self._read.document = document

    def _end(self, action: Action, outcome: Outcome | None, error: Exception | None) -> None:
        event = self._describe(action, located=False)
        scrub = self._secrets.scrub
        if outcome:
            event["url"] = scrub(outcome.url)
            event["title"] = scrub(outcome.title)
            event["outcome"] = lines = scrub(str(outcome)).split("\n")
            event["changes"] = self._changes(outcome, lines)
            event["blocked"] = list(map(scrub, outcome.blocked))
            event["files"] = [scrub(str(path)) for path in outcome.downloads]
        if isinstance(error, EgosnapError):
            event |= {"code": error.code, "error": scrub(str(error))}
        elif error:
            event |= {"code": "error", "error": scrub(f"{type(error).__name__}: {error}")}
        self._write("end", **event)
        if self._screenshots and event.get("code") not in _UNREADABLE:
            picture = self._screenshot(action.page, action.node if error else None)
            self._write("screenshot", step=action.number, **picture)

    def _changes(self, outcome: Outcome, lines: list[str]) -> list[dict[str, Any]]:
        """Return each change with its place in the scrubbed `lines`.

        One that is not there is left out: it held a part of a secret that spans several lines.
        """
        scrubbed = (Change(it.kind, self._secrets.scrub(it.text)) for it in outcome.changes)
        changes = {str(change): change for change in scrubbed}
        return [
            {"line": at, "kind": change.kind, "text": change.text}
            for at, line in enumerate(lines)
            if (change := changes.get(line))
        ]

    def _describe(self, action: Action, located: bool = True) -> dict[str, Any]:
        node, arguments = action.node, dict(action.arguments)
        label = f"{node.name} {node.hint or ''}" if node else ""
        # A native prompt does not say whether it asks for a password, so every answer is hidden.
        asks_for_a_secret = action.name == "accept_dialog" or names_a_secret(label)
        if action.secret is not None:
            # After a Tab or an Enter, each part may have gone to a field of its own.
            for part in (action.secret, *re.split(r"[\t\r\n]+", action.secret)[1:]):
                self.hide(part)
        elif asks_for_a_secret:
            self.hide(arguments.get("text") or "")
        if asks_for_a_secret and len(arguments.get("key", "")) == 1:
            arguments["key"] = HIDDEN
        with self._lock:
            if action.page not in self._tabs:
                self._tabs[action.page] = next(self._tab_numbers)
            tab = self._tabs[action.page]
        regexes = [key for key, value in arguments.items() if isinstance(value, re.Pattern)]
        described = {"target": action.target, "arguments": arguments, "regexes": regexes}
        if node and located:
            name = node.name or node.hint
            described["element"] = f'{node.role} "{name}"' if name else node.role
            with contextlib.suppress(EgosnapError):
                described["loc"] = node.loc
        return {"step": action.number, "tab": tab, "action": action.name, **self._plain(described)}

    def _plain(self, value: Any) -> Any:
        """Return JSON data, with no secrets and no empty entries."""
        if isinstance(value, dict):
            return {k: self._plain(v) for k, v in value.items() if v not in (None, (), [], {})}
        if isinstance(value, list | tuple):
            return [self._plain(item) for item in value]
        if isinstance(value, int | float):
            return value
        return self._secrets.scrub(str(getattr(value, "pattern", value)))

    def _screenshot(self, page: Page, target: Node | None) -> dict[str, str]:
        try:
            page.text()  # So that egosnap_transform sees the page. A snapshot would issue refs.
            if shows_a_secret(self._read.document, self._secrets):
                return {"withheld": "the page holds a secret"}
            return {"jpeg": picture_of(page, target)}
        except EgosnapError as error:
            return {"withheld": self._secrets.scrub(str(error))}

    def _write(self, event: str, **fields: Any) -> None:
        with self._lock:
            time = datetime.now().astimezone().isoformat(timespec="milliseconds")
            append(self.path, {"event": event, "run": self._run, "time": time, **fields})

    def _cannot_write(self, error: OSError) -> str:
        return f"Cannot write the trace {str(self.path)!r}: {error.strerror or error}."
