"""Judging each drawn token by what the snapshot has at its place."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from benchmarks.exactness.align import align
from benchmarks.exactness.printed import BEHIND, UNREAD_PICTURE, UNREAD_REST
from benchmarks.exactness.words import Token

Verdict = Literal["moved", "marked", "lost", "changed", "fused", "split"]

NEARBY = 8
"""How many tokens from its place a token may be printed and count as moved."""
_CONTEXT = 5
_MARKS = {UNREAD_PICTURE: "(unread)", UNREAD_REST: "(unread)", BEHIND: "(behind)"}


@dataclass(frozen=True)
class Finding:
    """A drawn token that the snapshot does not have as it is, at its place."""

    token: Token
    verdict: Verdict
    drawn: str
    printed: str

    @property
    def differs(self) -> bool:
        return self.verdict not in ("moved", "marked")


def is_figure_or_sign(token: Token) -> bool:
    return token.kind in ("figure", "sign")


def compare(drawn: Sequence[Token], printed: Sequence[Token]) -> list[Finding]:
    """Return a finding for each drawn token that is not read in order. Additions are ignored."""
    pairs = align([token.text for token in drawn], [token.text for token in printed])
    paired = sorted(pairs)
    spare = set(range(len(printed))) - set(pairs.values())
    blocked = any(token.text == BEHIND for token in printed)
    findings = []
    for at, token in enumerate(drawn):
        verdict: Verdict | None
        if at in pairs:
            start, verdict = pairs[at], _contact(token, printed[pairs[at]])
        else:
            before = bisect.bisect(paired, at)
            start = pairs[paired[before - 1]] + 1 if before else 0
            end = pairs[paired[before]] if before < len(paired) else len(printed)
            near = [j for j in range(start - NEARBY, end + NEARBY) if j in spare]
            twin = next((j for j in near if printed[j].text == token.text), None)
            if _is_marked(token, blocked, {printed[j].text for j in near}):
                verdict = "marked"
            elif twin is not None:
                spare.remove(twin)
                verdict = _contact(token, printed[twin]) or "moved"
            else:
                verdict = _fate(token, printed[start:end])
        if verdict:
            findings.append(Finding(token, verdict, _around(drawn, at), _around(printed, start)))
    return findings


def _is_marked(token: Token, blocked: bool, near: set[str]) -> bool:
    return (
        (blocked and not token.place.in_dialog)
        or (token.place.in_picture and UNREAD_PICTURE in near)
        or UNREAD_REST in near
    )


def _contact(drawn: Token, printed: Token) -> Verdict | None:
    """Tell whether a figure has been joined to a word, or parted from one."""
    sides = list(zip(drawn.touches, printed.touches, strict=True))
    if (False, True) in sides:
        return "fused"
    return "split" if (True, False) in sides else None


def _fate(token: Token, instead: Sequence[Token]) -> Verdict:
    """Name a difference by what is printed in the token's place. The name changes no count."""
    if any(token.text in other.text for other in instead):
        return "fused"
    if token.text in "".join(other.text for other in instead):
        return "split"
    return "changed" if any(other.kind == token.kind for other in instead) else "lost"


def _around(tokens: Sequence[Token], at: int) -> str:
    near = tokens[max(0, at - _CONTEXT) : at + _CONTEXT + 1]
    return " ".join(_MARKS.get(token.text, token.text) for token in near)
