"""What a snapshot says of the page's text, once its own syntax is taken away.

This follows the documented format, and uses none of the code that writes it.
"""

import re

from benchmarks.exactness.words import ICON_GLYPHS, SEAM, Token, tokenize

# Each stands as a token where the snapshot admits that it left something out.
UNREAD_PICTURE, UNREAD_REST, BEHIND = "\ue000", "\ue001", "\ue002"

_ROLES = (
    "alert alertdialog application article audio banner blockquote button canvas caption cell "
    "checkbox clickable code columnheader combobox complementary contentinfo definition dialog "
    "document feed figure form frame grid gridcell group heading icon img input link list listbox "
    "listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter "
    "navigation note option pane progressbar radio radiogroup region row rowgroup rowheader "
    "scrollbar search separator slider spinbutton status switch tab table tablist tabpanel term "
    "timer toolbar tooltip tree treegrid treeitem video above left loading"
)
_STATES = (
    "checked mixed pressed selected current expanded collapsed disabled readonly required invalid "
    "focused multiple ascending descending draggable scrollable playing paused bold unread struck "
    "unseen chosen hoverable small"
)
_DRAWN_DETAILS = ("value", "text", "placeholder", "error", "struck", "options")

_STATE = "|".join(_STATES.split())
_LABEL = "|".join([*_ROLES.split(), _STATE])
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_DETAIL = (
    r"(?P<key>hint|value|type|min|max|placeholder|error|struck|above|below|left|right|text|drawn"
    rf"|options|url)=(?P<content>{_QUOTED}|\[(?:{_QUOTED},?)*\]|\S+)"
)
_HEADER = re.compile(r"(title|url|note|dialog):")
_START = re.compile(rf"\s*(?:(?:-|\#+|\[(?:{_STATE})\](?! \"))(?: |$))*(?P<number>\d+\. \#* ?)?")
_PART = re.compile(
    rf"""\\(?P<escaped>@\d+|\[[a-z]+\]|\||(?<=loc\\)=)
      | (?P<behind>\[behind\].*)
      | (?P<head>@\d+\ \[[a-z-]+\]|\[(?:{_LABEL})\])
        (?:\ (?P<name>{_QUOTED}))?
        (?P<tail>(?:\ (?:{_DETAIL}|(?:{_STATE})(?![\w:])|×\d+|\(\+\d+\ more[^)]*\)))*)
        (?P<unread>\ unread:\ [^|·@]*)?
        (?:\ \\(?=[a-z"]))?
      | (?P<rest>^unread:\ .*|…\ \([\d,]+\ more\ characters\ left\ out\))
      | (?P<ref>@\d+)
      | (?P<bar>(?<!\S)\|(?!\S))""",
    re.VERBOSE,
)


def printed_tokens(snapshot: str) -> list[Token]:
    lines = ICON_GLYPHS.sub(" ", snapshot).split("\n")
    return tokenize("\n".join(_line(line) for line in lines if not _HEADER.match(line)))


def _line(line: str) -> str:
    start = _START.match(line)
    assert start is not None
    body = line[start.end() :]
    is_row = bool(re.match(rf"(@\d+ )?(\[[a-z]+\] ({_QUOTED} )?([a-z]+ )*)*\|( |$)", body))
    body = re.sub(r"^\\(?=[-+~#]|(title|url|note|dialog|unread):)", SEAM, body)
    number = (start["number"] or "").replace("#", "")
    return number + _PART.sub(lambda part: _part(part, is_row), body)


def _part(part: re.Match[str], is_row: bool) -> str:
    if part["escaped"]:
        return part["escaped"]
    if part["behind"]:
        return BEHIND
    if part["rest"]:
        return f" {UNREAD_REST} "
    if part["bar"] and not is_row:
        return "|"
    if not part["head"] or part["head"] in ("[unseen]", "[icon]"):
        return " "
    texts = [_unquoted(part["name"])] if part["name"] else []
    for detail in re.finditer(_DETAIL, part["tail"]):
        if detail["key"] in _DRAWN_DETAILS:
            texts += map(_unquoted, re.findall(_QUOTED, detail["content"]))
    if part["unread"]:
        texts.append(f"{UNREAD_PICTURE} ")
    return SEAM + " ".join(texts) + (" " if part[0].endswith("\\") else SEAM) if texts else " "


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], text[1:-1])
