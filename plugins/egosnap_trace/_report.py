"""The report: one HTML page that needs no other file, and runs no script."""

from __future__ import annotations

import functools
import json
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from egosnap import EgosnapWarning, UsageError, printable
from egosnap_trace._file import is_trace, owner_only
from egosnap_trace._reading import History, Step, read_trace

if TYPE_CHECKING:
    from jinja2 import Template

_USUAL = {"button": "left", "count": 1, "amount": 1.0, "gone": False, "download": False}
_KINDS = {"+ ": "added", "- ": "removed", "~ ": "changed", "^ ": "moved"}


def write_report(
    trace: str | os.PathLike[str], output: str | os.PathLike[str] | None = None
) -> Path:
    """Write the report of a trace to `output`, by default beside it, and return its path."""
    source = Path(trace).expanduser()
    history = read_trace(source)
    if history.damaged:
        warnings.warn(
            f"Line {history.damaged[0]} of {str(source)!r} is cut short or damaged. "
            "The report lists such lines, and shows the rest.",
            EgosnapWarning,
            stacklevel=2,
        )
    page = _render(history, source.name)
    path = source.with_suffix(".html") if output is None else Path(output).expanduser()
    try:
        if path.is_file() and (path.samefile(source) or is_trace(path)):
            raise UsageError(f"{str(path)!r} is a trace. Name another file for the report.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "w", encoding="utf-8", opener=owner_only) as file:
            file.write(page)
    except OSError as error:
        raise UsageError(f"Cannot write the report {str(path)!r}: {error.strerror}.") from error
    return path


@functools.cache
def _template() -> Template:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("egosnap_trace", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_legible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html")


def _render(history: History, name: str) -> str:
    return _template().render(
        name=name,
        history=history,
        visits=list(_visits(history)),
        arguments_of=_arguments,
        lines_of=_lines,
    )


def _legible(value: Any) -> Any:
    """Drop the characters by which text could reorder or hide what is around it."""
    return printable(value) if type(value) is str else value


def _visits(history: History) -> Iterator[Step]:
    """Yield the steps that left a tab at another address."""
    current: dict[tuple[str, int], str] = {}
    for step in history.steps:
        if (end := step.end) and end.url and current.get((end.run, end.tab)) != end.url:
            current[end.run, end.tab] = end.url
            yield step


def _arguments(step: Step) -> dict[str, str]:
    given = (step.end or step.begins[-1]).arguments
    return {
        key: json.dumps(value, ensure_ascii=False)
        for key, value in given.items()
        if (key not in _USUAL or _USUAL[key] != value) and step.first.action != "goto"
    }


def _lines(outcome: list[str]) -> Iterator[tuple[str, str, int, str]]:
    """Yield the kind, sign, depth and text of each line after the summary."""
    for line in outcome[1:]:
        if kind := _KINDS.get(line[:2]):
            text = line[2:].lstrip(" ")
            yield kind, line[0], len(line) - 2 - len(text), text
        else:
            yield "said", "", 0, line
