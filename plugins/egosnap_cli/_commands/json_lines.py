"""Writing the results of many pages as JSON Lines."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence

import click

import egosnap

_CLEAR_LINE = "\r\x1b[K"


class _InterruptedError(egosnap.EgosnapError):
    code = "interrupted"


def write_results(results: Iterable[egosnap.PageResult], addresses: Sequence[str]) -> bool:
    """Write a line for every address, even after a signal. Return whether all were read."""
    unwritten = dict(enumerate(addresses))
    failures = 0
    watched = sys.stderr.isatty()
    bar = click.progressbar(
        length=len(addresses), label="Pages", show_pos=True, file=sys.stderr, hidden=not watched
    )
    try:
        with bar:
            for result in results:
                line = json.dumps(result.to_dict())
                if watched and sys.stdout.isatty():
                    click.echo(_CLEAR_LINE, nl=False, err=True)
                del unwritten[result.index]
                click.echo(line)
                failures += result.error is not None
                bar.update(1)
    except (KeyboardInterrupt, SystemExit):
        error = _InterruptedError("The run was stopped before this page was read. Try it again.")
        for index, address in unwritten.items():
            result = egosnap.PageResult(index=index, address=address, error=error)
            click.echo(json.dumps(result.to_dict()))
        raise
    total = len(addresses)
    click.echo(f"Read {total - failures} of {total} pages; {failures} failed.", err=True)
    return not failures
