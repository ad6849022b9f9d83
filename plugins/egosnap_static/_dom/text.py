"""Text with the marks of `egosnap.backend.Captured`."""

import re
import unicodedata

from egosnap.backend import SEAM
from egosnap_static._dom.tables import TABLES

BREAK = "\n"

_spaces = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufeff]+")
# Soft hyphens, zero-width spaces, and the private characters that icon fonts draw with.
_unreadable = re.compile(r"[\xad\u200b\u2060\ue000-\uf8ff]")
_separators = re.compile(r"[ \n\x1f]{2,}")
_indent = re.compile(r"( {2,})")


def squeeze(text: str) -> str:
    return _spaces.sub(" ", _unreadable.sub("", text))


def collapse(text: str) -> str:
    return squeeze(text).strip()


def unmarked(text: str) -> str:
    return collapse(text.replace(SEAM, ""))


def preformatted(text: str) -> str:
    """Keep the line breaks and the runs of spaces."""
    return BREAK.join(
        "".join(
            "\xa0" * len(part) if index % 2 else squeeze(part)
            for index, part in enumerate(_indent.split(line))
        )
        for line in text.replace("\t", "    ").split("\n")
    )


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
