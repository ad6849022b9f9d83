"""The list of pages that `--from` names."""

from __future__ import annotations

import re
from typing import BinaryIO

import click

_comment = re.compile(r"(?:^|\s)#.*")
_padding = re.compile(r"^[\s\ufeff\u200b]+|[\s\ufeff\u200b\x1a]+$")
_quoted = re.compile(r'"(.*)"')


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
