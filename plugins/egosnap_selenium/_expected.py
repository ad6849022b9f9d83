"""The conformance tests that each backend fails, with the causes."""

from __future__ import annotations

_BIDI: dict[str, dict[str, str]] = {}
_CLASSIC_EVERYWHERE: dict[str, str] = {}
_CLASSIC: dict[str, dict[str, str]] = {}


def bidi_failures(browser: str) -> dict[str, str]:
    return dict(_BIDI.get(browser, {}))


def classic_failures(browser: str) -> dict[str, str]:
    return _CLASSIC_EVERYWHERE | _CLASSIC.get(browser, {})
