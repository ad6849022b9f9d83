"""Telling whether some words give a command, or ask about one."""

from __future__ import annotations

import functools
import re
import unicodedata

import attrs

from egosnap_guard._errors import PolicyError
from egosnap_guard._kinds import KINDS, WORDINGS, Wording

_LEAD_INS = "yes|ok|confirm|please|permanently|bulk|quick|force|really|also|now|click to|slide to"
_JOINERS = "and|then"
# After these a verb is a noun, or is turned down: "View archive", "Don't send".
_NOT_AFTER = frozenset({
    "a", "an", "browse", "cancel", "download", "hide", "how", "my", "never", "not", "open", "our",
    "search", "show", "stop", "t", "the", "view", "without", "your",
})  # fmt: skip
_NOT_BEFORE = frozenset(["date", "time", "history", "settings", "options"])
_VARIANTS = (("ँ", "ं"), ("़", ""), ("ायें", "ाएं"), ("िये", "िए"), ("&", " and "))


@functools.lru_cache(maxsize=32)
def spelled(text: str) -> str:
    """Return the words of a text in one spelling, with a space before each and after the last."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for variant, usual in _VARIANTS:
        text = text.replace(variant, usual)
    return f" {' '.join(''.join(map(_in_word, text)).split())} "


def _in_word(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or char == "\ufe0f":
        return ""
    # Each emoji is a word, and so is each character of Chinese, Japanese or Korean.
    if category == "So" or unicodedata.east_asian_width(char) == "W":
        return f" {char} "
    return char if category[0] in "LMN" else " "


def _pattern(*lists: str) -> re.Pattern[str]:
    signs = {"*": r"(?:\S+ ){0,4}", "$": r"(?=(?:\d+ )*$)"}
    phrases = (
        "".join(signs.get(word) or re.escape(spelled(word)[1:]) for word in phrase.split())
        for phrase in "|".join(lists).split("|")
        if phrase
    )
    return re.compile(f"(?<= )(?:{'|'.join(phrases) or '(?!)'})")


# What may come before the verb of a command: symbols, numbers and lead-ins; a clause that ends in
# "and" or "then"; or anything in Hindi, which puts its verb last.
_opening = re.compile(rf" (?:(?:[^\w ]|\d+|{_LEAD_INS}) )*|.* (?:{_JOINERS}) |.*[\u0900-\u097f].*")


@attrs.frozen
class Rule:
    """One entry of `forbid` or `confirm`: a kind, or the user's own words."""

    name: str
    _anywhere: re.Pattern[str]
    _leading: re.Pattern[str]
    _places: re.Pattern[str]
    _icons: re.Pattern[str]
    _prose: re.Pattern[str]

    @classmethod
    def parse(cls, entry: str) -> Rule:
        words = spelled(entry).strip()
        if not words or "," in entry:
            raise PolicyError(
                f"{entry!r} is not one word or phrase. List each apart: a kind "
                f"({', '.join(KINDS)}), or the words on a control."
            )
        verbs, leading, places, icons, prose = WORDINGS.get(words) or Wording(words)
        return cls(
            words if words in WORDINGS else entry,
            _pattern(verbs, places),
            _pattern(verbs, places, leading),
            _pattern(places),
            _pattern(verbs, leading, icons),
            _pattern(verbs, prose),
        )

    def is_in(self, label: str) -> bool:
        """Whether a button's label gives the command, wherever in it."""
        words = spelled(label)
        return self.opens(label) or any(_is_verb(m, words) for m in self._anywhere.finditer(words))

    def opens(self, label: str) -> bool:
        words = spelled(label)
        found = self._leading.finditer(words)
        return any(_opening.fullmatch(words[: m.start()]) and _is_verb(m, words) for m in found)

    def names_a_place(self, label: str) -> bool:
        """Whether the label may be only a folder's name, perhaps with a count."""
        words = re.sub(r"[^ ]*\d[^ ]* |(?:new|unread) ", "", spelled(label))
        return bool(self._places.fullmatch(words, 1))

    def is_drawn_by(self, hint: str) -> bool:
        return bool(self._icons.search(spelled(hint)))

    def is_asked_by(self, question: str) -> bool:
        return bool(self._prose.search(spelled(question)))


def _is_verb(match: re.Match[str], words: str) -> bool:
    before, after = words[: match.start()].split(), words[match.end() :].split()
    return _NOT_AFTER.isdisjoint(before[-1:]) and not (len(after) == 1 and after[0] in _NOT_BEFORE)


_refusal = re.compile(
    r" (?:no|cancel|close|dismiss|back|go back|deny|decline|reject|block|keep|don t|do not|not now"
    r"|never mind|skip|later|नहीं|रद्द|बंद करें|वापस) (?:\S+ ){0,2}| [x×✕✖] "
)
_consent = re.compile(
    r" (?:yes|हां|जी हां) .*"
    r"| (?:ok|okay|confirm|continue|proceed|sure|i m sure|i am sure|i understand|do it|go ahead|go"
    r"|accept|agree|i agree|submit|apply|ठीक|ठीक है|ओके|पुष्टि करें|जारी रखें|आगे बढें|[✓✔]) "
    r"(?:anyway )?"
)


def is_refusal(label: str) -> bool:
    return bool(_refusal.fullmatch(spelled(label)))


def is_consent(label: str) -> bool:
    """Whether a label says yes, and leaves it to a question to say to what."""
    return bool(_consent.fullmatch(spelled(label)))
