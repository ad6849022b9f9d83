"""Amounts of money in a page's text."""

import re

_SIGNS = "$¢-¥₠-₿"
_CODES = "USD|EUR|GBP|INR|CHF|PLN|SEK|NOK|DKK|CAD|AUD|JPY|CNY|BRL|TL|Rs|zł|руб|kr|Kč"
_AMOUNT = r"\d[\d.,]*"
_price = re.compile(
    rf"(?:[{_SIGNS}]|\b(?:{_CODES})\.?) ?{_AMOUNT}|{_AMOUNT} ?(?:[{_SIGNS}円元]|(?:{_CODES})\b)"
)


def prices_in(text: str) -> list[str]:
    """Return each figure in a text that has a currency's sign or code before or after it."""
    return _price.findall(text)
