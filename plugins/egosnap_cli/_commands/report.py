"""`egosnap report`."""

from __future__ import annotations

import click


@click.command()
@click.argument("trace")
@click.option("-o", "--output", metavar="FILE", help="Default: beside the trace, ending in .html.")
def report(trace: str, output: str | None) -> None:
    """Turn a trace into one HTML page, and print its path."""
    from egosnap_trace import write_report

    click.echo(write_report(trace, output))
