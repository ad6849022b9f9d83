"""Estimating tokens without a tokenizer. It errs high: see docs/reference/budgets.md."""

import functools
import math
import re
from bisect import bisect_right
from collections.abc import Callable

# Runs as a byte-pair tokenizer would first split them. A space goes with the word after it.
_run = re.compile(
    r"""(?P<word>[A-Z]?[a-z\xdf-\u024f\u1e00-\u1eff]+) | (?P<capitals>[A-Z]+(?![a-z]))
    | (?P<digits>\ ?[0-9]+) | (?P<signs>[!-/:-@\[-`{-~]+\n?) | (?P<space>\n|\ {2,})
    | (?P<other>[^\x00-\x7f]+)""",
    re.X,
)
_unusual = re.compile(r"[^a-zA-Z]|[^aeiouy]{3}(?<!str|tch|ght|ngs|nts|cts)|[jkqxz]|aa|ii|uu")
# Where each range of characters begins, and the tokens that one takes. 0: one for each byte.
_RANGES = (
    (0x80, 1.0), (0x250, 0), (0x370, 0.55), (0x400, 0.5), (0x530, 0.55), (0x590, 0.6),
    (0x700, 0), (0x900, 0.5), (0x980, 0.55), (0xA00, 0.8), (0xA80, 0.6), (0xB00, 1.3),
    (0xB80, 0.6), (0xD80, 0.8), (0xE00, 0.6), (0xE80, 0), (0x1000, 0.7), (0x10A0, 0.5),
    (0x1100, 0), (0x1780, 0.8), (0x1800, 0), (0x2010, 1.0), (0x2030, 2.0), (0x2C00, 0),
    (0x3000, 1.0), (0x3100, 0), (0x4E00, 1.0), (0xA000, 0), (0xAC00, 1.0), (0xD7B0, 0),
    (0xFF00, 1.0), (0xFF20, 2.0), (0x10000, 0), (0x1F300, 3.0), (0x1FB00, 0),
)  # fmt: skip
_STARTS = [start for start, _ in _RANGES]
_RARE_HAN = 1.8
_ENGLISH = frozenset(
    {"and", "are", "from", "that", "the", "this", "with", "you", "your", "for", "to"}
)
_FOREIGN_RATE = 1.4


def estimator_for(sample: str) -> Callable[[str], int]:
    """Return an estimate for a page with this text. English words are the cheapest by far."""
    words = re.findall("[a-z]{2,}", sample.lower())
    english = sum(word in _ENGLISH for word in words) > len(words) / 25
    return functools.partial(_estimate, word_rate=1.0 if english else _FOREIGN_RATE)


def _estimate(text: str, word_rate: float) -> int:
    total = 0.0
    for found in _run.finditer(text):
        run, kind = found[0], found.lastgroup
        size = len(run)
        if kind == "word":
            usual = max(1, word_rate * size / 4.6)
            total += 1 if size < 3 else usual + 0.6 * word_rate * len(_unusual.findall(run))
        elif kind == "capitals":
            total += max(1, size / 1.8)
        elif kind == "digits":
            total += (run[0] == " ") + math.ceil(len(run.lstrip()) / 3)
        elif kind == "signs":
            total += max(1, len(run.rstrip("\n")) / 1.5)
        elif kind == "space":
            total += 1 + size // 16
        else:
            total += max(1, sum(map(_cost, run)))
    return math.ceil(total)


def _cost(char: str) -> float:
    if "\u4e00" <= char < "\ua000":
        # The first level of GB 2312 is the 3,755 commonest characters, most of them one token.
        return 1.0 if b"\xb0" <= char.encode("gb2312", "replace") < b"\xd8" else _RARE_HAN
    return _RANGES[bisect_right(_STARTS, ord(char)) - 1][1] or len(char.encode(errors="replace"))
