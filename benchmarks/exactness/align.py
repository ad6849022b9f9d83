"""Pairing two long sequences in order."""

import bisect
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

_PHRASE = 5


def align(left: Sequence[str], right: Sequence[str]) -> dict[int, int]:
    """Return the index in *right* of each item of *left* that it has in the same order.

    difflib alone takes minutes over a long page, so it is given only what lies between anchors.
    """
    pairs: dict[int, int] = {}
    i = j = 0
    for next_i, next_j in [*_anchors(left, right), (len(left), len(right))]:
        if i < next_i and j < next_j:
            matcher = SequenceMatcher(None, left[i:next_i], right[j:next_j], autojunk=False)
            for a, b, size in matcher.get_matching_blocks():
                pairs.update((i + a + step, j + b + step) for step in range(size))
        if next_i < len(left):
            pairs[next_i] = next_j
        i, j = next_i + 1, next_j + 1
    return pairs


def _anchors(left: Sequence[str], right: Sequence[str]) -> list[tuple[int, int]]:
    """Return the starts of the longest chain of phrases that each side has exactly once."""
    in_right = _lone_phrases(right)
    shared = [(i, in_right[words]) for words, i in _lone_phrases(left).items() if words in in_right]
    ends: list[int] = []
    lengths = []
    for _, j in shared:
        length = bisect.bisect_left(ends, j)
        ends[length : length + 1] = [j]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(shared), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]


def _lone_phrases(items: Sequence[str]) -> dict[tuple[str, ...], int]:
    phrases = [tuple(items[at : at + _PHRASE]) for at in range(len(items) - _PHRASE + 1)]
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}
