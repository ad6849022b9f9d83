"""The command group, and how errors, warnings and signals reach the terminal."""

from __future__ import annotations

import io
import signal
import sys
import time
import warnings
from typing import Any

import click

import egosnap
from egosnap_cli._doctor import doctor
from egosnap_cli._snapshot import snapshot

_GRACE = 30.0
"""After a signal, the seconds in which another does not cut the closing of browsers short."""


def _unwind_on_signals() -> None:
    """Unwinding closes the browsers; being killed would not."""
    patient_until = 0.0

    def stop(number: int, _: object) -> None:
        nonlocal patient_until
        if time.monotonic() >= patient_until:
            patient_until = time.monotonic() + _GRACE
            sys.exit(128 + number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # nohup and background jobs ask that some be ignored.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        _unwind_on_signals()
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        noted: set[str] = set()

        def note(message: Warning | str, *_: Any, **__: Any) -> None:
            if str(message) not in noted:
                noted.add(str(message))
                click.echo(f"Note: {message}", err=True)

        with warnings.catch_warnings():
            warnings.showwarning = note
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
