"""`egosnap mcp` and `egosnap skill`."""

from __future__ import annotations

import importlib.resources
import importlib.util
from typing import Any

import click

from egosnap_cli._commands.options import budget_option, settings_options
from egosnap_session import DEFAULT_BUDGET, Session, Settings


@click.command()
@budget_option
@settings_options
@click.option(
    "--secret",
    "secrets",
    metavar="VARIABLE",
    multiple=True,
    help="An environment variable that the agent may fill into a field. Can be repeated.",
)
def mcp(max_tokens: int | None, secrets: tuple[str, ...], **settings: Any) -> None:
    """Serve a browser to an MCP client, over standard input and output."""
    if importlib.util.find_spec("mcp") is None:
        raise click.ClickException("This needs the MCP SDK. Run: pip install 'egosnap[mcp]'")
    from egosnap_mcp import serve

    budget = DEFAULT_BUDGET if max_tokens is None else max_tokens
    serve(Session(Settings(**settings), budget), secrets)


@click.command()
def skill() -> None:
    """Print instructions that teach an agent these commands, as a SKILL.md."""
    text = importlib.resources.files("egosnap_cli").joinpath("skill.md").read_text("utf-8")
    click.echo(text, nl=False)
