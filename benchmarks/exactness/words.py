"""Cutting text into figures, signs, words and punctuation, in the same way for both sides."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

SEAM = "\x1f"
"""Stands where two texts touch and yet are told apart: one is raised, or a quote ends."""
ICON_GLYPHS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")

Kind = Literal["figure", "sign", "word", "punctuation"]

_CURRENCY = "$¢£¤¥฿\u20a0-\u20c0"
_SIGNED = "-+−–±"
_OTHER_SIGNS = "-–%‰°✓✔✕✖✗✘☑☒▲▼★☆"

# The text is matched through a copy in which each character is replaced by its class.
_TOKEN = re.compile(
    r"""(?P<figure>
          (?: (?<![a0)%.+-]) [+-] ~? )?  (?: \$ ~? [+-]? )?  (?: (?<![a0).]) \. )?
          0+ (?: [.,-] 0+ )*
          (?: ~? [%$] (?!~?0) )?
        )
        | (?P<word> a+ | 字 )
        | [^ ~]""",
    re.VERBOSE,
)
_CLASSES = {
    **dict.fromkeys(",:/'’\u066b\u066c", ","),
    **dict.fromkeys(_SIGNED, "+"),
    **dict.fromkeys("-–", "-"),
    **dict.fromkeys("%‰°", "%"),
    **dict.fromkeys(")]", ")"),
    ".": ".",
    SEAM: "~",
}
# `53^%` says the same as a raised percent sign, and `$^19` the same as a raised 19.
_WRITTEN_SEAM = re.compile(rf"(?<=\d)[\^_](?=[%‰°{_CURRENCY}])|(?<=[{_CURRENCY}])[\^_](?=\d)")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")


@dataclass(frozen=True)
class Place:
    """Where on the page a token is drawn."""

    path: tuple[str, ...] = ()
    in_picture: bool = False
    in_dialog: bool = False


@dataclass(frozen=True)
class Token:
    text: str
    kind: Kind
    offset: int
    touches: tuple[bool | None, bool | None] = (None, None)
    """Whether a letter touches a figure's start and its end. None at a seam, as in H₂O."""
    place: Place = Place()


def tokenize(text: str) -> list[Token]:
    """Return the tokens of *text*, in lower case."""
    text = f" {_WRITTEN_SEAM.sub(SEAM, text)} "
    offsets = [at for at, character in enumerate(text) if not _INVISIBLE.match(character)]
    text = _INVISIBLE.sub("", text)
    classes = text.translate({ord(character): _class(character) for character in set(text)})
    tokens = []
    for match in _TOKEN.finditer(classes):
        start, end = match.span()
        spelling, offset = text[start:end].replace(SEAM, "").casefold(), offsets[start] - 1
        if match["figure"]:
            touches = _touches(text, classes, start - 1), _touches(text, classes, end)
            tokens.append(Token(spelling, "figure", offset, touches))
        elif match["word"]:
            tokens.append(Token(spelling, "word", offset))
        else:
            hyphen = classes[start] == "-" and classes[start - 1] in "a字" and classes[end] != " "
            sign = _is_sign(spelling) and not hyphen
            tokens.append(Token(spelling, "sign" if sign else "punctuation", offset))
    return tokens


def _class(character: str) -> str:
    category = unicodedata.category(character)
    if character in _CLASSES:
        return _CLASSES[character]
    if character.isspace():
        return " "
    if category[0] == "N":
        return "0"
    if category[0] in "LM":
        return "字" if unicodedata.east_asian_width(character) == "W" else "a"
    return "$" if category == "Sc" else "?"


def _touches(text: str, classes: str, at: int) -> bool | None:
    return None if text[at] in (SEAM, "^", "_") else classes[at] == "a"


def _is_sign(character: str) -> bool:
    if character == "|":
        return False
    return character in _OTHER_SIGNS or unicodedata.category(character[0]) in ("Sm", "Sc")
