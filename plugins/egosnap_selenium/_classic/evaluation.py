"""Evaluating the user's JavaScript over plain WebDriver."""

import json
import re
import time
from collections.abc import Iterator
from typing import Any

from egosnap import ScriptError, printable
from egosnap_script import new_channel
from egosnap_selenium._classic.frames import Frames
from egosnap_selenium._wire.errors import navigated, no_answer

_POLL = 0.02
_MAX_SPLITS = 20


def evaluate(frames: Frames, tab: str, expression: str, timeout: float) -> Any:
    deadline, token = time.monotonic() + timeout, new_channel()
    text = _start(frames, tab, token, expression.encode("utf-8", "replace").decode(), timeout)
    while text == "{}":
        if time.monotonic() > deadline:
            raise no_answer(timeout)
        time.sleep(_POLL)
        text = frames.call(tab, "result", token, timeout=timeout)
    if text is None:
        raise navigated()
    result = json.loads(text)
    if "error" in result:
        raise ScriptError(f"The script threw {printable(result['error'])}")
    return json.loads(result["value"])


def _start(frames: Frames, tab: str, token: str, source: str, timeout: float) -> Any:
    call = "agent.canEval() && agent.evaluate(args[0], () => (0, eval)(args[1]))"
    if text := frames.run(tab, call, token, source, timeout=timeout):
        return text
    # The page's Content Security Policy forbids eval, but not the driver's own scripts.
    # One that does not parse has done nothing, so the next form can be tried.
    for body in _bodies(source):
        try:
            call = f"agent.evaluate(args[0], function () {{{body}\n}})"
            return frames.run(tab, call, token, timeout=timeout)
        except ScriptError as error:
            failure = error
    raise failure


def _bodies(source: str) -> Iterator[str]:
    """Yield function bodies that return the last expression of `source`, as `eval` would.

    Without a parser, each is a guess at where that expression begins.
    """
    source = source.rstrip("; \t\r\n")
    ends = [found.end() for found in re.finditer(r"[;}\n]", source)]
    for end in [0, *ends[::-1][:_MAX_SPLITS]]:
        yield f"{source[:end]};\nreturn ({source[end:]}\n);"
    yield source
