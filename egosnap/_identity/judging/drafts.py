"""A blank form that saves itself: it takes a record's address, and the name that was typed."""

import re
from urllib.parse import urlsplit

import attrs

from egosnap._identity.judging.explanations import Known

_BLANK_FORM = re.compile(r"[/#_-](?:new|add|create|compose)(?![\w-])", re.I)
_NUMBER = re.compile(r"\d+")
_SHORTEST_NAME = 3


def is_blank_form(address: str) -> bool:
    parts = urlsplit(address)
    return bool(_BLANK_FORM.search(f"{parts.path}#{parts.fragment}"))


def is_first_save(old: str, new: str, known: Known) -> bool:
    """Whether the address of the caller's draft has become that of a record."""
    if not known.drafted or not is_blank_form(old) or is_blank_form(new):
        return False
    return bool({*_NUMBER.findall(new)} - {*_NUMBER.findall(old)})


def with_draft(known: Known, address: str) -> Known:
    """Once its draft is saved, a text that quotes what it typed is no news to the caller."""
    names = [re.escape(text) for text in known.drafted if len(text) >= _SHORTEST_NAME]
    if not (names and address) or is_blank_form(address):
        return known
    quotes = re.compile(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)").search
    return attrs.evolve(known, told=lambda text: known.told(text) or bool(quotes(text)))
