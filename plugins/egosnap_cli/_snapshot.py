"""`egosnap snapshot`."""

from __future__ import annotations

import contextlib
import json
import warnings
from typing import Any, BinaryIO

import click

import egosnap
from egosnap_cli._listing import read_addresses
from egosnap_cli._options import session_options, snapshot_options
from egosnap_cli._report import write_results

_SOME_PAGES_FAILED = 3


@click.command()
@click.argument("address", metavar="[URL|FILE]", required=False)
@session_options
@snapshot_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--from",
    "listing",
    type=click.File("rb"),
    metavar="LIST",
    help="Read the pages that this file lists, one a line (- is standard input). Print JSON Lines.",
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="With --from: sessions. Default: 1."
)
def snapshot(
    address: str | None, as_json: bool, listing: BinaryIO | None, jobs: int | None, **options: Any
) -> None:
    """Print the snapshot of a page, or of many.

    Exit status: 0 if all was read, 1 if the page or the browser failed, 2 for wrong usage, and 3
    if some of the pages of --from failed.
    """
    if (address is None) == (listing is None):
        raise click.UsageError("Give one URL or file, or else a list of them with --from.")
    if jobs and not listing:
        raise click.UsageError("--jobs is for a list of pages. Give one with --from.")
    addresses = read_addresses(listing) if listing else [address or ""]
    results = egosnap.snapshot_many(addresses, jobs=jobs or 1, launcher=_launch, **options)
    with contextlib.closing(results):
        if listing:
            if not write_results(results, addresses):
                raise click.exceptions.Exit(_SOME_PAGES_FAILED)
            return
        result = next(results)
        if result.error:
            raise result.error
        assert result.snapshot
        click.echo(json.dumps(result.snapshot.to_dict()) if as_json else str(result.snapshot))


def _launch(browser: str, backend: str | None, remote: str | None) -> egosnap.Browser:
    """Launch what was asked for. If that is anything, and there is no browser, do without."""
    try:
        return egosnap.launch(browser, backend=backend, remote=remote)
    except egosnap.BrowserNotFoundError as error:
        if browser != "auto" or backend or remote:
            raise
        notice = f"Reading with the static backend, which runs no scripts. {error}"
        warnings.warn(notice, egosnap.EgosnapWarning, stacklevel=1)
        return egosnap.launch(backend="static")
