"""Text with the marks of `egosnap.backend.Captured`."""

import re
import unicodedata

from egosnap.backend import SEAM
from egosnap_static._dom.tables import PATTERNS, TABLES

BREAK = "\n"

_spaces = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]+")
# Soft hyphens, zero-width spaces, and the private characters that icon fonts draw with.
_unreadable = re.compile(r"[\xad\u200b\u2060\ue000-\uf8ff]")
_separators = re.compile(r"[ \n\x1f]{2,}")
_indent = re.compile(r"(^[ \t\xa0]+|[ \t]{2,}|\t)")
_gap = re.compile(r"([ \t\xa0]{2,}|\t)")
_figure, _beside_figure = PATTERNS["figure"], PATTERNS["besideFigure"]
_KEPT = str.maketrans({" ": "\xa0", "\t": "\u2007" * 4})


def squeeze(text: str) -> str:
    return _spaces.sub(" ", _unreadable.sub("", text))


def collapse(text: str) -> str:
    return squeeze(text).strip()


def unmarked(text: str) -> str:
    return collapse(text.replace(SEAM, ""))


def preformatted(text: str, starts_line: bool) -> str:
    """Keep the line breaks, empty lines, tabs and runs of spaces."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        whole = number > 0 or starts_line
        parts = (_indent if whole else _gap).split(line)
        kept = "".join(p.translate(_KEPT) if at % 2 else squeeze(p) for at, p in enumerate(parts))
        lines[number] = kept or "\xa0" * (whole and number < len(lines) - 1)
    return BREAK.join(lines)


def tidy(text: str) -> str:
    """Drop the spaces and seams that joining left twice."""

    def single(match: re.Match[str]) -> str:
        run = match[0]
        return BREAK if BREAK in run else " " * (" " in run) + SEAM * (SEAM in run)

    return _separators.sub(single, text)


def is_wordlike(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN"


def essence(text: str) -> str:
    """Return the letters and digits alone, to compare wordings."""
    return "".join(filter(is_wordlike, text.lower()))


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def clipped(text: str, most: int = TABLES["longestField"]) -> str:
    if len(text) <= most:
        return text
    return f"{text[:most]}… ({len(text) - most} more characters left out)"


def has_figures_of(outer: str, inner: str) -> bool:
    """Whether each figure of one text is in another, with its sign and points."""
    wanted, given = (
        _figure.findall(_beside_figure.sub("", t).replace("−", "-")) for t in (inner, outer)
    )
    return {*wanted} <= {*given, *(figure.lstrip("+-") for figure in given)}
