"""Knowing a secret field by its label."""

import re

HIDDEN = "(hidden)"

_secret_field = re.compile(
    r"pass(?:word|code|phrase)|secret|token|(?:api|access|private|licen[cs]e)\W?key"
    r"|(?:security|verification|recovery|one.time)\W?code|card\W?number|\b(?:pin|otp|cvc|cvv)\b"
    r"|पासवर्ड|ओटीपी",
    re.I,
)


def names_a_secret(label: str) -> bool:
    """Whether a field asks for a secret, though the page has not marked it so."""
    return bool(_secret_field.search(label))
