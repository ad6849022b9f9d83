"""Page text: reading it out of a capture, and printing it so that it stays text."""

import re

from egosnap.backend import IN_VIEW, SEAM, Captured

# Control codes, direction overrides, invisible tag characters and lone surrogates.
_UNPRINTABLE = (
    r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f"
)
_LABELS = (
    "alert|alertdialog|article|audio|banner|behind|bold|button|canvas|card|checkbox|clickable"
    "|combobox|complementary|contentinfo|dialog|feed|figure|form|frame|grid|group|img|input|link"
    "|listbox|log|main|menu|menubar|menuitem|menuitemcheckbox|menuitemradio|meter|more|navigation"
    "|option|pane|progressbar|radio|radiogroup|region|search|selected|slider|status|struck|switch"
    "|tab|table|tablist|tabpanel|toolbar|tooltip|tree|treegrid|treeitem|unread|unseen|video"
    "|expanded|collapsed|current|checked|mixed|pressed|ascending|descending|readonly|required"
    "|invalid|list|listitem|heading|row|cell|code|document|generic"
)
_unprintable = re.compile(f"[{_UNPRINTABLE}]")
_suspect = re.compile(rf"[@\[{_UNPRINTABLE}]|loc=")
_needs_escape = re.compile(rf'["\\=@\[{_UNPRINTABLE}]').search
_forged = re.compile(rf"(?<!\w)(?=@\d)|(?=@\d+(?![\w.]))|(?=\[(?:{_LABELS})\])|(?<=\bloc)(?==)")
_line_start = re.compile(r"#+(?: |$)|[|]|[-+~^](?: |$)|(?:title|url|note|dialog|more lines):|\\")
_marks = re.compile(f"[{SEAM}{IN_VIEW}]")
_word = re.compile(r"[^\s!-/:-@\[-`{-~\xa1-\xbf\u0964\u0965\u2010-\u205e\u3000-\u303f]+")


def unmarked(text: str) -> str:
    return text.replace(SEAM, "").replace(IN_VIEW, "")


def collapse(text: str) -> str:
    """Return what a reader sees of marked text, on one line."""
    return " ".join(unmarked(text).split())


def pieces(text: str) -> list[str]:
    """Return the parts into which line breaks and seams divide marked text."""
    parts = (" ".join(part.split()) for line in text.split("\n") for part in _marks.split(line))
    return [part for part in parts if part]


def words(text: str) -> list[str]:
    """Split at spaces and punctuation, keeping the vowel signs of Indic scripts in their words."""
    return _word.findall(text)


def essence(text: str) -> str:
    """Return the letters and digits alone, to compare wordings."""
    return "".join(words(text.casefold()))


def text_of(node: Captured) -> str:
    """Return all the text in a node, its controls' names included."""
    parts = [part if isinstance(part, str) else _spoken(part) for part in node.children]
    return collapse("".join(parts))


def _spoken(node: Captured) -> str:
    text = text_of(node) or node.name
    return text if node.role == "text" else f" {text} "


def without_controls(text: str) -> str:
    """Drop the marks, and whatever a terminal would obey."""
    return _unprintable.sub("", text)


def printable(text: str) -> str:
    """Collapse white space and drop whatever a terminal would obey."""
    return collapse(without_controls(collapse(text)))


def defused(text: str) -> str:
    """Put a backslash into whatever would read as a ref, a role or a locator."""
    if not _suspect.search(text):
        return text
    return _forged.sub(r"\\", without_controls(text))


def defused_start(line: str) -> str:
    """Keep a line of text from reading as a header, heading, row, item or change."""
    return "\\" + line if _line_start.match(line) else line


def quoted(text: str) -> str:
    if not _needs_escape(text):
        return f'"{text}"'
    if '"' in text or "\\" in text:
        text = text.replace("\\", "\\\\").replace('"', '\\"')
    if "\n" in text:
        text = text.replace("\n", "\\n")
    return f'"{defused(text)}"'


def unquoted(literal: str) -> str:
    """Undo `quoted`."""
    return re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], literal[1:-1], flags=re.S)


def shortened(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
