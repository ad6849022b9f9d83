"""The flags that commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


session_options = _together(
    click.option("--browser", default="auto", help="chrome, edge, firefox, safari or webkit."),
    click.option(
        "--backend", help="bidi, classic, static or a plugin's. Default: the best there is."
    ),
    click.option("--remote", metavar="URL", help="A Selenium Grid to run the browser on."),
)
"""Each is the argument of `egosnap.launch` that has its name."""

snapshot_options = _together(
    click.option("--within", metavar="SELECTOR", help="Read only this element."),
    click.option("--viewport", is_flag=True, help="Fold what is out of view."),
    click.option("--interactive", is_flag=True, help="Print only the controls."),
    click.option("--search", metavar="WORDS", help="Print only the records that match."),
    click.option(
        "--max-tokens", type=click.IntRange(min=100), help="Fold what does not fit in this many."
    ),
    click.option("--urls", is_flag=True, help="Print the addresses of links."),
    click.option(
        "--locators/--no-locators",
        default=None,
        help="Print a loc= for every ref, or for none. Default: where the page has a lasting one.",
    ),
)
"""Each is the argument of `Page.snapshot` that has its name, and reaches it with no more code."""
