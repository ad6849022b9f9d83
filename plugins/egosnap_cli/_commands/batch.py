"""`egosnap snapshot --from`: reading the list of pages, and writing their results as JSON Lines."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import click

import egosnap

_CLEAR_LINE = "\r\x1b[K"
_comment = re.compile(r"(?:^|\s)#.*")
_padding = re.compile(r"^[\s\ufeff\u200b]+|[\s\ufeff\u200b\x1a]+$")
_quoted = re.compile(r'"(.*)"')


class _InterruptedError(egosnap.EgosnapError):
    code = "interrupted"


def read_addresses(file: BinaryIO) -> list[str]:
    from w3lib.encoding import html_to_unicode

    _, text = html_to_unicode("text/plain", file.read())
    if "\0" in text:
        raise _refusal("it is binary, or UTF-16 with no byte-order mark. Save it as UTF-8 text.")
    addresses = list(filter(None, map(_address_on, text.splitlines())))
    if not addresses:
        raise _refusal("it lists no pages. Write one URL or path on each line.")
    if addresses[0].startswith("<"):
        raise _refusal("it holds markup, not a list. To read it as a page, leave out --from.")
    return addresses


def _address_on(line: str) -> str:
    line = _padding.sub("", line)
    # Spreadsheets, and "Copy as path" on Windows, put quotes around it.
    quoted = _quoted.match(line)
    return quoted[1].strip() if quoted else _comment.sub("", line).strip()


def _refusal(reason: str) -> click.BadParameter:
    return click.BadParameter(reason, param_hint="--from")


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
