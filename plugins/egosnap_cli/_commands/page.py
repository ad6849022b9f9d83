"""A command for each method of `Page`, made from its signature and docstring."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any

import click

from egosnap_cli._commands.calling import session_command
from egosnap_cli._commands.spreadsheet import csv_text
from egosnap_cli._daemon.host import Host
from egosnap_session import ACTIONS, Parameter, Signature

_HELP = {
    "env": "Take the text from this environment variable, and never print it.",
    "path": "Default: a new temporary file.",
}


def _parameter(parameter: Parameter) -> click.Parameter:
    kind = click.Choice(parameter.choices) if parameter.choices else parameter.kind
    if parameter.positional:
        count = -1 if parameter.many else 1
        return click.Argument([parameter.name], type=kind, nargs=count, required=parameter.required)
    flag = ["--" + parameter.name.replace("_", "-")]
    if parameter.kind is bool:
        return click.Option(flag, is_flag=True)
    return click.Option(
        flag,
        type=kind,
        multiple=parameter.many,
        default=parameter.default,
        show_default=bool(parameter.default),
        help=_HELP.get(parameter.name, "Can be repeated." * parameter.many),
    )


async def _save_screenshot(host: Host, path: str | None, **arguments: Any) -> str:
    picture = await host.attend(host.running.call("screenshot", path=path, **arguments))
    if path is None:
        descriptor, path = tempfile.mkstemp(".png", "egosnap-")
        with os.fdopen(descriptor, "wb") as file:
            file.write(picture)
    return str(Path(path).expanduser().absolute())


async def _rows(host: Host, as_csv: bool, **arguments: Any) -> Any:
    rows = await host.attend(host.running.call("rows", **arguments))
    # Secrets are masked first, as quoting could split one.
    return csv_text(host.running.data(rows)["value"]) if as_csv else rows


def _is_only_text(target: str | None, text: str | None, env: str | None) -> bool:
    """Whether `type` was given one argument, which is not plainly a target that lacks its text."""
    return text is None and env is None and not re.match(r"@\d+$|loc=|xy=", target or "")


def _command(action: Signature) -> click.Command:
    async def call(host: Host, **arguments: Any) -> Any:
        if action.name == "type" and _is_only_text(**arguments):
            arguments |= {"target": None, "text": arguments["target"]}
        if action.name == "select" and len(arguments["option"]) == 1:
            arguments["option"] = arguments["option"][0]
        return await host.attend(host.running.call(action.name, **arguments))

    own: dict[str, Any] = {"screenshot": _save_screenshot, "rows": _rows}
    callback = session_command(own.get(action.name, call))
    name, parameters = action.name.replace("_", "-"), list(map(_parameter, action.parameters))
    if action.name == "rows":
        parameters.append(click.Option(["--csv", "as_csv"], is_flag=True, help="Print CSV."))
    return click.command(name, params=parameters, help=action.doc)(callback)


# `snapshot` also reads a page without a session, so it has a module of its own.
page_commands = [_command(action) for action in ACTIONS.values() if action.name != "snapshot"]
