"""Comparing a page with a snapshot that was stored in version 1.

Version 2 says more: it has marks for which version 1 had no words, and gives refs to more cells.
Those are taken out of the page's text. All that version 1 could say is still compared.
"""

import re

FIRST_LINE = "egosnap snapshot 1"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_new_line = re.compile(
    r"note: not searched: .*"
    rf"| *(?:- )?\[img\](?: hint={_QUOTED})? unread: (?:small;|shapes; use looks).*"
).fullmatch
_new_marks = re.compile(
    rf"""(?<!\\)\[icon\](?:\ {_QUOTED})?(?:\ unread:\ take\ a\ screenshot)?\ ?
    | \\(?=\[(?:above|chosen|icon|left|loading|looks)\])
    | (?<!\\)\[(?:loading|chosen)\]\ ?
    | \ drawn={_QUOTED}
    | \ \|\ \[(?:above|left)\](?=\ \||$)""",
    re.X,
)
_control = re.compile(rf"(?<!\\)@ \[\w+\](?: (?:\w+=)?{_QUOTED}| [a-z]+(?:=[\w.-]+)?(?![^ ]))*")
_new_state = re.compile(rf"({_QUOTED})| (?:chosen|hoverable)(?![^ ])")
_cell_ref = re.compile(rf"(?<=\| )@(?: \[clickable\](?: ({_QUOTED}))?)?(?= \||$)|(?<=\| )@ (?!\[)")
_behind = re.compile(r"(?m)^(( *)\[behind\] .*\n)(?:\2 .*\n)+")


def comparable(stored: str, page: str) -> tuple[str, str]:
    """Return both texts in the terms that the two versions share."""
    _, *lines = _behind.sub(r"\1", page).splitlines()
    kept = [FIRST_LINE]
    for line in lines:
        older = _control.sub(lambda found: _new_state.sub(r"\1", found[0]), line)
        older = _new_marks.sub("", older).rstrip()
        if not _new_line(line) and (older == line or older.strip(" -")):
            kept.append(older)
    return _without_cell_refs(stored.splitlines()), _without_cell_refs(kept)


def _without_cell_refs(lines: list[str]) -> str:
    def text(found: re.Match[str]) -> str:
        return re.sub(r'\\(["\\])', r"\1", found[1][1:-1]) if found[1] else ""

    plain = (_cell_ref.sub(text, line) for line in lines)
    # An empty cell is one space, and prints nothing at the end of its row.
    rows = (re.sub(r"(?: +\|)+ *$|(?<=\|) (?= \|)", "", line) for line in plain)
    return "".join(f"{line.rstrip()}\n" for line in rows if line.strip())
