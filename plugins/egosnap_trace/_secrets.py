"""Keeping secrets out of text: those that were typed, and those that addresses carry."""

import re
import threading
from collections import deque
from typing import Any
from urllib.parse import unquote

import attrs

from egosnap import hookimpl, without_credentials
from egosnap.backend import Captured, Document

HIDDEN = "(hidden)"
_TOKENS_KEPT = 100
_TOKEN_LENGTHS = range(8, 501)
_DISTINCT = 4
"""A secret with fewer characters is too likely to be a part of an ordinary word or number."""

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
    """The texts to hide. As a plugin, it also masks each field that holds one, in any format."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._typed: frozenset[str] = frozenset()
        self._tokens: deque[str] = deque(maxlen=_TOKENS_KEPT)
        self._echo = re.compile(re.escape(HIDDEN))

    def add(self, secret: str) -> None:
        with self._lock:
            if secret and secret not in self._typed:
                self._typed |= {secret}
                self._compile()

    def mask(self, data: Any) -> Any:
        """Hide the secrets in a text, or in JSON data, that an agent must still work from.

        Unlike `scrub`, this keeps addresses, refs, and words that equal a very short secret.
        """
        if isinstance(data, dict):
            return {key: self.mask(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(self.mask, data))
        return self._echo.sub(_hidden_unless_needed, data) if isinstance(data, str) else data

    def scrub(self, text: str) -> str:
        """Hide the secrets, and the tokens in addresses, in a text that is to be stored.

        A token that is found is itself hidden from then on, wherever it is shown.
        """
        # Either step could cut a piece out of a secret, and leave the rest unrecognised.
        for step in (without_credentials, self._without_tokens):
            text = step(self._echo.sub(HIDDEN, text))
        return self._echo.sub(HIDDEN, text)

    @hookimpl
    def egosnap_transform(self, document: Document) -> Document | None:
        return document.map(self._masked_field) if self._typed else None

    def _masked_field(self, node: Captured) -> Captured:
        if node.value:
            held = _essence(node.value)
            for secret in map(_essence, self._typed):
                if secret == held or (len(secret) >= _DISTINCT and secret in held):
                    return attrs.evolve(node, secret=True, value=HIDDEN)
        return node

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
        if len(token) in _TOKEN_LENGTHS and not token.isalpha() and HIDDEN[:-1] not in token:
            with self._lock:
                if token not in self._tokens:
                    self._tokens.append(token)
                    self._compile()
        return HIDDEN

    def _compile(self) -> None:
        patterns = [(len(secret), _echo_of(secret)) for secret in self._typed if secret.strip()]
        patterns += [(len(token), re.escape(token)) for token in self._tokens]
        # Longest first, as one secret may begin another. The mark is matched too, and so replaced
        # by itself, or a secret such as "hidden" would be found inside it.
        ordered = [pattern for _, pattern in sorted(patterns, reverse=True)]
        self._echo = re.compile("|".join([*ordered, f"(?-i:{re.escape(HIDDEN)})"]), re.I)


def _hidden_unless_needed(echo: re.Match[str]) -> str:
    is_ref = echo[0][0].isdigit() and echo.string.endswith("@", 0, echo.start())
    return echo[0] if is_ref or echo.lastindex else HIDDEN


def _essence(text: str) -> str:
    """Return what stays the same when a field regroups a text or changes its case."""
    return re.sub(r"[\W_]", "", text.casefold()) or text


def _looks_random(run: str) -> bool:
    """Tell a token or a UUID from a slug such as release-notes-2026."""
    return len(re.findall(r"\d(?=[A-Za-z])|[a-z](?=[A-Z\d])", run)) >= max(5, len(run) / 6)


def _echo_of(secret: str) -> str:
    """Match a secret as a page or a snapshot may spell it: in another case, escaped,
    percent-encoded, spaced or grouped differently, or cut short by an ellipsis."""
    digits = re.fullmatch(r"[\d\s-]*\d[\d\s-]*", secret)
    chars = re.sub(r"[\s-]" if digits else r"\s", "", secret)
    most_between = 6 + len(secret) - len(chars)
    pattern = r"\\{0,2}"
    for at, char in enumerate(chars):
        literal = re.escape(char)
        if at:
            # Without the lookahead, a secret with many dashes takes exponential time to fail.
            pattern += rf"(?:[\s+]|(?!{literal})[\\-]|%20|%0[AD9]|\\n){{0,{most_between}}}"
        encoded = "".join(f"%(?:25)?{byte:02X}" for byte in char.encode(errors="replace"))
        pattern += f"(?:{literal}|{encoded}{'|(?=…)' if at >= _DISTINCT else ''})"
    # A short secret must be a whole word. Its group lets `mask` tell it from the others.
    return pattern if len(secret.strip()) >= _DISTINCT else rf"(?<![^\W_])({pattern})(?![^\W_])"
