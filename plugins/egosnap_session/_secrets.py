"""Keeping what was filled from the environment out of what a session prints."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import quote, quote_plus

import attrs

import egosnap
from egosnap.backend import Captured, Document

_SHORTEST = 4
"""Anything shorter is hidden in its field alone, or it would garble every page."""


def _essence(text: str) -> str:
    """What is left of a text when a field has regrouped it or changed its case."""
    return re.sub(r"[\W_]", "", text.casefold()) or text


class Secrets:
    """A plugin that masks the fields which hold a secret, whatever their type."""

    def __init__(self) -> None:
        self._essences: set[str] = set()
        self._echoes: set[str] = set()

    def add(self, secret: str) -> None:
        self._essences = self._essences | {_essence(secret)}
        if len(secret.strip()) >= _SHORTEST:
            spellings = (secret.strip(), quote(secret), quote(secret, safe=""), quote_plus(secret))
            # Quoting adds backslashes, and a field may add spaces or dashes.
            self._echoes |= {r"[\\\s-]{0,2}".join(map(re.escape, text)) for text in spellings}

    def mask(self, data: Any) -> Any:
        """Return a text, or JSON data, without the page's echoes of any secret."""
        if not self._echoes:
            return data
        if isinstance(data, dict):
            return {key: self.mask(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(self.mask, data))
        if not isinstance(data, str):
            return data
        echo = "|".join(sorted(self._echoes, key=len, reverse=True))
        return re.sub(rf"(?<!@)(?:{echo})", "(hidden)", data, flags=re.I)

    @egosnap.hookimpl
    def egosnap_transform(self, document: Document) -> Document | None:
        return document.map(self._masked) if self._essences else None

    def _masked(self, node: Captured) -> Captured:
        held = node.value and _essence(node.value)
        if held and any(
            it == held or (len(it) >= _SHORTEST and it in held) for it in self._essences
        ):
            return attrs.evolve(node, secret=True, value="(hidden)")
        return node
