"""Rows as CSV, in which page text cannot become a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

_formula = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]").match
_number = re.compile(r"[-+]?[$€£¥₹]?[0-9][0-9.,]*%?").fullmatch


def csv_text(rows: Sequence[Mapping[str, str]]) -> str:
    out = io.StringIO()
    lines = [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []
    # Quoted throughout, as some spreadsheets also divide at a semicolon or a tab.
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(map(_inert, line) for line in lines)
    return out.getvalue().removesuffix("\n")


def _inert(text: str) -> str:
    text = "".join(c for c in text if c.isprintable() or c in "\n\t\xa0\u200c\u200d")
    return f"'{text}" if _formula(text) and not _number(text) else text
