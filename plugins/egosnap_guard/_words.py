"""Telling whether some words give a command, or ask about one."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator

import attrs

from egosnap.backend import prices_in
from egosnap_guard._errors import PolicyError
from egosnap_guard._kinds import KINDS, Wording
from egosnap_guard._languages import Language, in_any, languages, languages_for
from egosnap_guard._spelling import phrases, size, spelled

_NOISE = r"(?:(?:[^\w ]|\d+) )*"
"""Symbols and numbers."""
_sentences = re.compile(r"[^.!?。！？।]+[.!?。！？।]?").findall


@attrs.frozen
class Rule:
    """One entry of `forbid` or `confirm`: a kind, or the user's own words."""

    name: str
    _own: Wording | None = None
    _declared: str = ""
    """The language of the page that is being judged."""

    @classmethod
    def parse(cls, entry: str) -> Rule:
        words = spelled(entry).strip()
        if not words or "," in entry:
            raise PolicyError(
                f"{entry!r} is not one word or phrase. List each apart: a kind "
                f"({', '.join(KINDS)}), or the words on a control."
            )
        return cls(words) if words in KINDS else cls(entry, Wording(verbs=words))

    @property
    def is_kind(self) -> bool:
        return self._own is None

    def near_kind(self) -> str | None:
        """Return the kind that the user's own word is one wording of, or a misspelling."""
        words = spelled(self.name)
        for kind in () if self.is_kind else KINDS:
            for _, it in Rule(kind)._wordings():
                known = phrases(it.verbs, it.leading, it.places, it.nouns, it.done, it.collections)
                if known.fullmatch(words, 1) and size(words) < 2:
                    return kind
        close = difflib.get_close_matches(words.strip(), KINDS, 1, 0.75)
        return close[0] if close and not self.is_kind else None

    def on_page_in(self, declared: str) -> Rule:
        return attrs.evolve(self, declared=declared)

    def _wordings(self) -> Iterator[tuple[Language, Wording]]:
        if self._own:
            yield languages()["en"], self._own
        else:
            yield from ((each, each.kinds[self.name]) for each in languages_for(self._declared))

    @property
    def _english(self) -> Wording:
        return self._own or languages()["en"].kinds[self.name]

    def is_in(self, label: str) -> bool:
        """Whether a button's label gives the command, wherever in it."""
        words = spelled(label)
        anywhere = (
            next(self._verbs(language, words, it.verbs, it.places), None)
            for language, it in self._wordings()
        )
        return self.opens(label) or any(anywhere)

    def opens(self, label: str) -> bool:
        return self.beside_verb(label) is not None

    def beside_verb(self, label: str, link: bool = False) -> float | None:
        """If a label is built as a command, return how many words it has besides the command."""
        words, counts = spelled(label), []
        for language, it in self._wordings():
            for verb in self._verbs(language, words, it.verbs, it.places, it.leading, it.vague):
                before, after = words[: verb.start()], words[verb.end() - 1 :]
                if phrases(it.vague).fullmatch(words, 1):
                    continue
                if link and phrases(language.link_nouns).match(after, 1):
                    continue
                if _is_opening(language, before):
                    counts.append(size(phrases(language.lead_ins).sub("", after)))
                elif language.verb_last and _is_ending(language, after):
                    counts.append(size(phrases(language.lead_ins).sub("", before)))
            if self._has_light_verb(language, it, words):
                # A link that says so little more often leads to the form than submits it.
                counts.append(max(size(words) - 3, 3 * link))
        return min(counts, default=None)

    def _has_light_verb(self, language: Language, it: Wording, words: str) -> bool:
        if size(words) > 7 or (is_refusal(words) and self.name != "mark") or is_idle(words):
            return False
        # To add or save a message or an order is not yet to send or to buy it.
        making = {"publish": language.adding, "pay": language.doing}.get(self.name, "")
        pairs = [(it.nouns, language.doing), (it.states, language.setting)]
        return any(
            phrases(verbs).search(words) and any(self._verbs(language, words, nouns, as_noun=True))
            for nouns, verbs in [*pairs, (it.things, making)]
        )

    def is_noun_for(self, label: str) -> bool:
        """Whether a label gives the command as a noun, as translations often do: "Suppression"."""
        words = spelled(label)
        nouns = (self._verbs(language, words, it.nouns) for language, it in self._wordings())
        return self.name in ("delete", "archive") and any(
            found.start() == 1 and size(words) <= 4 for each in nouns for found in each
        )

    def is_named_by(self, label: str) -> bool:
        """Whether a label that has no verb names what the command makes: "Comment", "Spam"."""
        words = spelled(label)
        named = (
            phrases(it.nouns, it.things, it.states, it.done, it.vague) for _, it in self._wordings()
        )
        found = (pattern.match(words, 1) for pattern in named)
        return any(each and size(words[each.end() :]) <= (self.name == "mark") for each in found)

    def _verbs(
        self, language: Language, words: str, *lists: str, as_noun: bool = False
    ) -> Iterator[re.Match[str]]:
        if self.name == "delete" and is_about_a_view(words):
            return
        own = "" if self._own else language.kinds[self.name].not_before
        for found in phrases(*lists).finditer(words):
            turned = _ends(language.not_after, words[: found.start()])
            if not (
                (turned and not as_noun)
                or phrases(language.not_before, own).match(words, found.end())
            ):
                yield found

    def is_ruled_out_by(self, label: str) -> bool:
        """Whether a label explains its request in another way. Marking or sending often deletes a
        notification or a draft."""
        others = (Rule(kind) for kind in KINDS[1:] if self.name == "delete")
        return is_idle(label) or any(other.opens(label) for other in others)

    def names_a_place(self, label: str) -> bool:
        """Whether the label may be only a folder's name, perhaps with a count."""
        words = _without_count(label)
        return any(phrases(it.places).fullmatch(words, 1) for _, it in self._wordings())

    def heads(self, heading: str) -> bool:
        """Whether what is put under this heading has had the command done to it: "Archived"."""
        words = _without_count(heading)
        done = any(phrases(it.done).match(words, 1) for _, it in self._wordings())
        return (done and size(words) <= 2) or self.names_a_place(heading)

    def is_drawn_by(self, hint: str) -> bool:
        it, words = self._english, spelled(hint)
        return any(self._verbs(languages()["en"], words, it.verbs, it.leading, it.icons))

    def is_pictured_by(self, icon: str) -> bool:
        """Like `is_drawn_by`, for an icon beside a name. A cross is called "remove" too."""
        shows = any(self._verbs(languages()["en"], spelled(icon), self._english.icons))
        return shows and not is_idle(icon, anywhere=True)

    def is_path(self, step: str, of_form: bool = False, of_link: bool = False) -> bool:
        it = self._english
        lists = it.paths or it.verbs, it.collections * of_form
        if of_link and self.name in ("publish", "send"):
            # A link to `reply` or `invite` only opens the form.
            lists = it.verbs, ""
        words = spelled(step)
        return bool(phrases(*lists).search(words)) and not is_idle(step, anywhere=True)

    def is_asked_by(self, question: str) -> bool:
        return any(map(self._is_warned_of, _sentences(question)))

    def _is_warned_of(self, sentence: str) -> bool:
        words, asks = spelled(sentence), sentence.endswith(("?", "？"))
        if self.name == "delete" and size(words) < 6 and is_about_a_view(words):
            return False
        for language, it in self._wordings():
            if not asks and phrases(language.past).search(words):
                continue
            said = phrases(it.verbs, it.nouns, it.places * (self.name == "archive")).search(words)
            if said:
                return True
            if phrases(it.done).search(words) and (asks or phrases(language.future).search(words)):
                return True
        return False


def _is_opening(language: Language, before: str) -> bool:
    """Before a command's verb may come symbols, numbers and lead-ins, or a clause with "and"."""
    lead_in = phrases(language.lead_ins).pattern
    joined = phrases(language.joiners, "and", then="$").search(before)
    return bool(joined or re.fullmatch(f" {_NOISE}(?:{lead_in}{_NOISE})*", before))


def _is_ending(language: Language, after: str) -> bool:
    return bool(re.fullmatch(f" (?:{phrases(language.tails).pattern})?{_NOISE}", after))


def _without_count(label: str) -> str:
    return re.sub(r"[^ ]*\d[^ ]* |(?:new|unread) ", "", spelled(label))


def is_about_a_view(words: str) -> bool:
    is_short = size(words) <= 5
    return is_short and bool(in_any("views").search(words)) and not in_any("stored").search(words)


def is_refusal(label: str) -> bool:
    words = spelled(label)
    found = in_any("refusals").match(words, 1)
    return bool(found and size(words[found.end() :]) <= 3) or words in (" x ", " × ", " ✕ ", " ✖ ")


def is_idle(label: str, anywhere: bool = False) -> bool:
    """Whether a label only looks at something, or takes something back."""
    words = spelled(label)
    if anywhere:
        return bool(phrases(languages()["en"].idle, "cancel").search(words))
    return any(
        (phrases(each.idle).match(words, 1) or (each.verb_last and _ends(each.idle, words)))
        and not phrases(each.joiners, "and").search(words)
        for each in languages().values()
    )


def _ends(listed: str, words: str) -> bool:
    return bool(phrases(listed, then="$").search(words))


def is_consent(label: str) -> bool:
    """Whether a label says yes, and leaves it to a question to say to what."""
    words = spelled(label)
    whole = in_any("consents", then="(?:anyway )?").fullmatch(words, 1)
    return bool(whole or in_any("yes").match(words, 1)) or words in (" ✓ ", " ✔ ")


def announces(text: str) -> bool:
    """Whether a short text asks something, or says what is about to happen."""
    words = spelled(text)
    return size(words) <= 30 and bool(
        re.search("[?？:：]$", text) or in_any("imminent").search(words)
    )


def asks(text: str) -> bool:
    return bool(re.search("[?？]", text))


def is_saving(label: str) -> bool:
    return bool(in_any("saving").search(spelled(label)))


def is_folder_name(label: str) -> bool:
    return bool(in_any("folders").fullmatch(_without_count(label), 1))


def is_polite(label: str) -> bool:
    return bool(in_any("polite").match(spelled(label), 1))


def names_a_price_to_pay(label: str) -> bool:
    words = spelled(label)
    return len(prices_in(label)) == 1 and size(words) <= 6 and not in_any("unpaid").search(words)
