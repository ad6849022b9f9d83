"""`egosnap run`."""

import ast
import contextlib
import inspect
import io
import linecache
import sys
import traceback
from collections.abc import Awaitable, Callable
from types import CodeType
from typing import Any, TextIO

import click

import egosnap
from egosnap_cli._commands.calling import session_command
from egosnap_cli._daemon.host import Host
from egosnap_guard import ForbiddenError
from egosnap_session import ACTIONS, Session

_NAME = "<script>"


class _ScriptFailedError(egosnap.EgosnapError):
    code = "python"


class _Masked(io.TextIOBase):
    def __init__(self, stream: TextIO, session: Session) -> None:
        self._stream = stream
        self._session = session

    def write(self, text: str) -> int:
        self._stream.write(self._session.text(text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def close(self) -> None:
        """Leave the stream open: the command still writes to it after the script."""


@click.command()
@session_command
async def run(host: Host) -> None:
    """Run the Python script on standard input, with the actions in scope.

    \b
    egosnap run <<'END'
    await fill("@3", "tea")
    print(await click("@4"))
    END
    """
    session = host.running
    if not session.allows_scripts:
        raise ForbiddenError("The policy does not allow scripts. Use the commands, one at a time.")
    if sys.stdin.isatty():
        raise egosnap.UsageError("Give the script on standard input: egosnap run < script.py")
    code = _compile(sys.stdin.buffer.read())
    stdout: Any = _Masked(sys.stdout, session)
    stderr: Any = _Masked(sys.stderr, session)
    try:
        with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
            started = eval(code, _scope(host))
            if inspect.isawaitable(started):
                await started
    except egosnap.EgosnapError as error:
        error.args = (f"Line {_frames(error)[-1].lineno}: {Exception.__str__(error)}",)
        raise
    except Exception as error:
        lines = [*traceback.format_list(_frames(error)), *traceback.format_exception_only(error)]
        raise _ScriptFailedError(f"The script failed.\n{''.join(lines).rstrip()}") from error
    except SystemExit as done:
        if isinstance(done.code, str):
            raise _ScriptFailedError(done.code) from None
        raise


def _compile(source: bytes) -> CodeType:
    if not source.strip():
        raise egosnap.UsageError("The script is empty. Give it on standard input.")
    try:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code: CodeType = compile(source, _NAME, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise egosnap.UsageError(
            f"The script is not Python in UTF-8, so none of it ran: {error}."
        ) from error
    lines = [line.decode(errors="replace") for line in source.splitlines()]
    linecache.cache[_NAME] = len(source), None, lines, _NAME
    return code


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _NAME]


def _scope(host: Host) -> dict[str, Any]:
    session = host.running

    def action(name: str, method: Callable[..., Awaitable[Any]], *first: str) -> Any:
        async def call(*args: Any, **kwargs: Any) -> Any:
            return await host.attend(method(*first, *args, **kwargs))

        call.__name__ = call.__qualname__ = name
        return call

    scope = {name: action(name, session.call, name) for name in ACTIONS}
    scope |= {"open_tab": action("open_tab", session.open), "tabs": action("tabs", session.tabs)}
    return scope | {"__name__": "__main__", "egosnap": egosnap}
