"""How much of a document can be parsed in bounded time and memory.

For each tag, Lexbor may search all the open elements, or open all the unclosed formatting elements
again, and it cannot be interrupted. So the depth is found out beforehand, a piece at a time.
"""

import re

from selectolax.lexbor import LexborHTMLParser

_MAX_TAGS = 500_000
_PIECE = 500
_UNCHECKED_WORK = 2_000_000
"""Work is tags times depth. This much may be added before the estimate of depth is checked."""
_MAX_WORK = 500_000_000
"""For all those checks together. It is a few seconds."""
_piece = re.compile(f"[^<]*(?:<[^<]*){{1,{_PIECE}}}")
_PROBE = "\"'>.<!--egosnap-probe-->"
"""Ends any tag that was cut, reopens formatting, and marks the innermost open element."""
_end_tags = re.compile(r"(?:>|&gt;)(?:</[^>]*>)*")


def affordable(html: str) -> str:
    """Return the document, or its start if it has too many tags or nests them too deeply."""
    if html.count("<") <= _PIECE:
        return html
    end = tags = depth = work = spent = checked = 0
    while piece := _piece.match(html, end):
        if tags >= _MAX_TAGS:
            return html[:end]
        end, tags = piece.end(), tags + _PIECE
        checked = checked or end
        # Out of context, a piece does not close what others opened, so this tends to be too high.
        depth += _probe(piece[0])[0]
        work += depth * _PIECE
        if work > (_UNCHECKED_WORK if end < len(html) else _MAX_TAGS):
            depth, built = _probe(html[:end])
            spent += depth * tags
            if spent > _MAX_WORK or built > tags + _MAX_TAGS:
                return html[:checked]
            checked, work = end, 0
    return html


def _probe(html: str) -> tuple[int, int]:
    """Return how many elements are open in the body at the end, and how many tags it all makes."""
    written = LexborHTMLParser(html + _PROBE).html or ""
    closing = _end_tags.match(written.rpartition("egosnap-probe--")[2])
    return max(closing[0].count("<") - 2, 1) if closing else _PIECE, written.count("<")
