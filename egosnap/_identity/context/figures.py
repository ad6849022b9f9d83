"""Telling the numbers that measure something from those that name it.

"3 files", "12.00" and "Tasks (3)" measure, and may change while a record stays the same one.
"Invoice 41", "iPhone 5s" and a date name it. A number that could be either is taken as a name.
"""

from __future__ import annotations

import functools
import re
import unicodedata

from egosnap._identity.context.vocabulary import AGE, is_amount_label, is_id_label
from egosnap.backend import ANY_TEXT

FIGURE = ANY_TEXT
CLOCK = "\x1b"
_LONGEST_AMOUNT = 6
_LONGEST_REMEMBERED = 200

_number = re.compile(rf"(?P<age>{AGE})|\d+(?:[.,:/'-]\d+)*", re.I)
_has_number = re.compile(r"\d|\b(?:ago|left|now)\b").search
_clock = re.compile(r"\d{1,3}(?::\d\d){1,2}(?:[.,]\d+)?")
_amount = re.compile(r"\d{1,3}(?:[.,']\d{2,3})*[.,']\d{3}(?:[.,]\d\d?)?|\d+[.,]\d\d").fullmatch
_small = re.compile(r"(?:\d|(?!0)\d{2,3})(?:[.,]\d|/\d{1,3})?").fullmatch
_date = re.compile(r"\d{1,4}([./-])\d{1,2}\1\d{1,4}")
_word_after = re.compile(r"\s+([^\W\d]\S*)(\s+[^\W\d])?").match
_seam = re.compile("[\x1e\x1f]")
_in_brackets = re.compile(rf"\s*[(\[（]\s*{FIGURE}\+?\s*[)\]）]\s*")
_plural = re.compile(rf"({FIGURE}\s+\w+?)s\b")
_seconds = re.compile(r"(?<![\w#-])\d+(?:[.,]\d+)?\s?(?:s|secs?|seconds?)\b")


def stem_of(line: str) -> str:
    """Replace each figure with `FIGURE`, and each time of day or duration with `CLOCK`."""
    if not _has_number(line):
        return line
    return _remembered(line) if len(line) < _LONGEST_REMEMBERED else _number.sub(_replacement, line)


@functools.lru_cache(maxsize=256)
def _remembered(line: str) -> str:
    """Most lines are the same from one capture to the next."""
    return _number.sub(_replacement, line)


def _replacement(found: re.Match[str]) -> str:
    number, line = found[0], found.string
    if found["age"]:
        # Keep the marks that divide the line, so that its stem has as many pieces as it has.
        return re.sub(r"[^\x1e\x1f]*[^\s][^\x1e\x1f]*", FIGURE, number)
    before = line[max(0, found.start() - 40) : found.start()]
    after = line[found.end() : found.end() + 40]
    if _clock.fullmatch(number):
        # With its date it is a moment, such as that of a backup.
        return number if has_date(_seam.split(before)[-1] + " " + _seam.split(after)[0]) else CLOCK
    return FIGURE if _measures(number, before, after) else number


def _measures(number: str, before: str, after: str) -> bool:
    left, right = before.rstrip(), after.lstrip()
    if any(_is_unit_sign(sign) for sign in (left[-1:], right[:1])):
        return True
    joined = before[-1:].isalpha() or after[:1].isalpha() or re.search(r"\w[_./-]$", before)
    if joined or is_id_label(left) or _date.match(number):
        return False
    if _amount(number):
        return not number.count(".") > 2
    if is_amount_label(left):
        return "-" not in number and len(number) <= _LONGEST_AMOUNT
    if not _small(number):
        return False
    word = _word_after(after)
    if _seam.search(before[len(left) :]) and left[-1:].isdigit():
        left = ""
    if left[-1:].isalnum() or unicodedata.category(left[-1:] or " ").startswith("M"):
        # After a word it is a name, as in "Step 2 of 3", unless it counts a plural.
        counted = word is not None and re.fullmatch(r"[a-z]{3,}s\W*", word[1]) is not None
        return counted or re.search(r"(?:^|\W\s)\d+\s+of$", left) is not None
    # "4 Mill Lane" is an address.
    return not (word and word[2] and word[1][0].isupper() and not _seam.search(word[0]))


def _is_unit_sign(character: str) -> bool:
    return character in ("%", "×", "°") or (character and unicodedata.category(character)) == "Sc"


def without_counts(text: str) -> str:
    """Return a text less its counts in brackets, so that "Tasks" equals "Tasks (3)"."""
    return _in_brackets.sub("", re.sub(r"(?<=[(\[（])\s*\d{1,3}(?=\+?\s*[)\]）])", FIGURE, text))


def gist_of(stem: str) -> str:
    """Return what stays of a stem when its figures come, go or turn plural."""
    return _plural.sub(r"\1", _in_brackets.sub("", stem))


def steps_between(old: str, new: str) -> int | None:
    """Return how far a clock or a count of seconds has moved, if nothing else in a text has."""
    for pattern in (_clock, _seconds):
        olds, news = pattern.findall(old), pattern.findall(new)
        if olds and pattern.sub(CLOCK, old) == pattern.sub(CLOCK, new):
            return max(abs(_value(a) - _value(b)) for a, b in zip(olds, news, strict=True))
    return None


def _value(time: str) -> int:
    total = 0
    for field in re.split(r"[^\d:]", time)[0].split(":"):
        total = total * 60 + int(field)
    return total


def clock_key(holder: int, text: str) -> tuple[int, str]:
    """Return what one clock is known by, whatever time it shows."""
    return holder, re.sub(r"\d+", "0", text)


def has_date(text: str) -> bool:
    return bool(_date.search(text) or re.search(r"\b(?:19|20)\d\d\b", text))
