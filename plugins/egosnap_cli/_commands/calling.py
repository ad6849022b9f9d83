"""Making a session's call from a command, and printing how it went."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import click

import egosnap
from egosnap_cli._client import NO_SESSION
from egosnap_cli._daemon.host import Host, no_session
from egosnap_cli._places import socket_path
from egosnap_session import as_data, json_text

_STATUS = {
    "no-session": NO_SESSION,
    "browser-gone": NO_SESSION,
    "forbidden": 5,
    "declined": 5,
    "approval-needed": 6,
    "taken-over": 6,
}


def in_session(
    name: str, as_json: bool, call: Callable[[Host], Awaitable[Any]], of: str = ""
) -> None:
    """Print what `call` returns, unless that is a script's None, or exit with its error's status.

    A command has a host only in the background process. Elsewhere, its session is not running.
    """
    host = click.get_current_context().find_object(Host)

    async def main() -> Any:
        if host is None or host.name != name:
            raise no_session(Path(socket_path(name)))
        return await call(host)

    try:
        result = asyncio.run(main())
    except egosnap.EgosnapError as error:
        session = host and host.session
        if as_json:
            click.echo(json_text(session.data(error) if session else as_data(error)))
        else:
            click.echo(f"Error: {session.text(error) if session else error}", err=True)
        status = 2 if isinstance(error, egosnap.UsageError) else _STATUS.get(error.code, 1)
        raise click.exceptions.Exit(status) from error
    assert host
    assert host.session
    if of != "run":
        click.echo(
            json_text(host.session.data(result)) if as_json else host.session.text(result, of)
        )
