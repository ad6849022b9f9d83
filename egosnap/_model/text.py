"""Page text: reading it out of a capture, and printing it so that it stays text."""

import re
import unicodedata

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
    "|invalid|list|listitem|heading|row|cell|code|document|generic|above|left|chosen|icon|loading"
    "|looks"
)
_unprintable = re.compile(f"[{_UNPRINTABLE}]")
_suspect = re.compile(rf"[@\[{_UNPRINTABLE}]|loc=")
_needs_escape = re.compile(rf'["\\=@\[{_UNPRINTABLE}]').search
_forged = re.compile(rf"(?<!\w)(?=@\d)|(?=@\d+(?![\w.]))|(?=\[(?:{_LABELS})\])|(?<=\bloc)(?==)")
_line_start = re.compile(r"#+(?: |$)|[|]|[-+~^](?: |$)|(?:title|url|note|dialog|more lines):|\\")
_marks = re.compile(f"[{SEAM}{IN_VIEW}]")
_word = re.compile(r"[^\s!-/:-@\[-`{-~\xa1-\xbf\u0964\u0965\u2010-\u205e\u3000-\u303f]+")
_figure = re.compile(r"(?:(?<![^\W_])[-+])?\d+(?:[.,^_]-?\d+)*")
_beside_figure = re.compile(r"[$¢-¥₠-₿]|,(?=\d{3}\b)|(?<![\d.,:^_])0+(?=\d)")
_TAB = "\u2007" * 4
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′´ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060", "")
    | {"×": "x", "⁄": "/"}
)
_accents = re.compile("[\u0300-\u036f]")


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


def _figures(text: str) -> list[str]:
    return _figure.findall(_beside_figure.sub("", text).replace("−", "-"))


def says(outer: str, inner: str) -> bool:
    """Whether one text has the words of another, and its figures with their signs and points."""
    return essence(inner) in essence(outer) and has_figures_of(outer, inner)


def has_figures_of(outer: str, inner: str) -> bool:
    wanted = _figures(unmarked(inner))
    given = _figures(unmarked(outer)) if wanted else []
    return {*wanted} <= {*given, *(figure.lstrip("+-") for figure in given)}


def plainly_typed(text: str) -> str:
    """Return a text as a search compares it: without case, accents or differences of typography."""
    text = collapse(text)
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text.translate(_TYPOGRAPHY))
        text = _accents.sub("", apart).translate(_TYPOGRAPHY)
    return " ".join(text.casefold().replace("^", "").split())


def verbatim(text: str, spaces: bool = True) -> str:
    """Return marked text with its tabs, and unless told otherwise with its kept spaces plain."""
    text = unmarked(text)
    return text.replace(_TAB, "\t").replace("\xa0", " ") if spaces else text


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
    text = text.replace("\n", "\\n").replace("\t", "\\t")
    return f'"{defused(text)}"'


def unquoted(literal: str) -> str:
    """Undo `quoted`."""
    escapes = {"n": "\n", "t": "\t"}
    return re.sub(r"\\(.)", lambda m: escapes.get(m[1], m[1]), literal[1:-1], flags=re.S)


def shortened(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
