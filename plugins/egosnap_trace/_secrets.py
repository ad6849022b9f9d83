"""Keeping secrets out of text: those that were typed, and those that addresses carry."""

from __future__ import annotations

import re
import threading
from collections import deque
from urllib.parse import unquote

from egosnap import without_credentials

HIDDEN = "(hidden)"
_TOKENS_KEPT = 100
_LONG = 8
"""A secret this long is not taken for a part of an ordinary word or number."""

_secret_field = re.compile(
    r"pass(?:word|code|phrase)|secret|token|(?:api|access|private|licen[cs]e)\W?key"
    r"|(?:security|verification|recovery|one.time)\W?code|card\W?number|\b(?:pin|otp|cvc|cvv)\b"
    r"|पासवर्ड|ओटीपी",
    re.I,
)
_secret_parameter = re.compile(
    r"passw|passcode|secret|token|signature|credential|sess(?:ion)?_?id|apikey|assertion|saml"
    r"|(?<![a-z])(?:pass|pwd?|pin|otp|key|auth|authorization|sig|sid|session|jwt|ticket|nonce|cvc"
    r"|cvv|csrf)(?![a-z])|^code$",
    re.I,
)
_parameter = re.compile(r"(?<=[?&#;])([\w.\[\]%-]{1,100})=([^&#\s\"<>]+)")
_address = re.compile(r"(?:https?://[^\s/\"]*|href=\"|href:\"?)([^\s\"<>]+)")
_run = re.compile(r"[\w-]{20,}", re.A)
_jwt = re.compile(r"\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*", re.A)


def names_a_secret(label: str) -> bool:
    """Whether a field asks for a secret, though the page has not marked it so."""
    return bool(_secret_field.search(label))


class Secrets:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._typed: set[str] = set()
        self._tokens: deque[str] = deque(maxlen=_TOKENS_KEPT)
        self._echo: re.Pattern[str] | None = None

    def add(self, secret: str) -> None:
        with self._lock:
            if secret.strip() and secret not in self._typed:
                self._typed.add(secret)
                self._compile()

    def shown_in(self, text: str) -> bool:
        return self.scrub(text) != text

    def scrub(self, text: str) -> str:
        """Hide what is known to be secret. A token in an address is known from then on."""
        text = self._without_echoes(without_credentials(text))
        return self._without_echoes(self._without_tokens(text))

    def _without_echoes(self, text: str) -> str:
        echo = self._echo
        if echo is None:
            return text
        return HIDDEN.join(echo.sub(HIDDEN, part) for part in text.split(HIDDEN))

    def _without_tokens(self, text: str) -> str:
        text = _jwt.sub(HIDDEN, _parameter.sub(self._hide_parameter, text))
        return _address.sub(self._hide_runs, text)

    def _hide_parameter(self, found: re.Match[str]) -> str:
        name, value = found[1], found[2]
        if _secret_parameter.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)):
            return f"{name}={self._hide_token(value)}"
        # The value may be an address itself, as in ?next=%2Fcallback%3Ftoken%3D…
        inner = unquote(unquote(value))
        names = re.findall(r"[?&#;]([\w.-]{1,100})=", inner)
        if without_credentials(inner) != inner or any(map(_secret_parameter.search, names)):
            return f"{name}={HIDDEN}"
        return found[0]

    def _hide_runs(self, found: re.Match[str]) -> str:
        host = found[0][: found.start(1) - found.start()]
        return host + _run.sub(
            lambda run: self._hide_token(run[0]) if _looks_random(run[0]) else run[0], found[1]
        )

    def _hide_token(self, token: str) -> str:
        token = unquote(token).rstrip(".,;:)")
        # A plain word, as in ?key=customer, is not looked for elsewhere.
        if _LONG <= len(token) <= 500 and not token.isalpha() and HIDDEN[:-1] not in token:
            with self._lock:
                if token not in self._tokens:
                    self._tokens.append(token)
                    self._compile()
        return HIDDEN

    def _compile(self) -> None:
        patterns = [(len(secret), _echo_of(secret)) for secret in self._typed]
        patterns += [(len(token), re.escape(token)) for token in self._tokens]
        self._echo = re.compile("|".join(p for _, p in sorted(patterns, reverse=True)), re.I)


def _looks_random(run: str) -> bool:
    """Tell a token or a UUID from a slug such as release-notes-2026."""
    return len(re.findall(r"\d(?=[A-Za-z])|[a-z](?=[A-Z\d])", run)) >= max(5, len(run) / 6)


def _echo_of(secret: str) -> str:
    """Match a secret as a page or a snapshot may spell it: in another case, escaped,
    percent-encoded, spaced or grouped differently, or cut short by an ellipsis."""
    digits = re.fullmatch(r"[\d\s-]*\d[\d\s-]*", secret)
    chars = re.sub(r"[\s-]" if digits else r"\s", "", secret)
    gap = rf"(?:[\s+{'-' if digits else ''}]|%20|%0[AD9]|\\n){{0,4}}"
    parts = []
    for at, char in enumerate(chars):
        encoded = "".join(f"%(?:25)?{byte:02X}" for byte in char.encode(errors="replace"))
        parts.append(rf"(?:\\{{0,2}}{re.escape(char)}|{encoded}{'|(?=…)' if at >= 4 else ''})")
    pattern = gap.join(parts)
    return pattern if len(chars) >= _LONG else rf"(?<![^\W_]){pattern}(?![^\W_])"
