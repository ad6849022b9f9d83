"""The command group, and how errors, warnings and signals reach the terminal."""

from __future__ import annotations

import io
import signal
import sys
import warnings
from typing import Any

import click

import egosnap
from egosnap_cli._doctor import doctor
from egosnap_cli._snapshot import snapshot


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Unwinding closes the browser; being killed would not.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: click.echo(
                f"Note: {message}", err=True
            )
            try:
                return super().invoke(ctx)
            except egosnap.UsageError as error:
                raise click.UsageError(str(error)) from error
            except egosnap.EgosnapError as error:
                raise click.ClickException(str(error)) from error


@click.group(cls=_Group, commands=[snapshot, doctor])
@click.version_option(package_name="egosnap")
def main() -> None:
    """Read web pages as short snapshots, with a ref for each control."""
