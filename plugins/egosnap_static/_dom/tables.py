"""The rules that this backend shares with the script that reads a page in a browser.

They are in egosnap_script's js/tables.json, and both sides use the same keys.
"""

import re

from egosnap_script import tables

TABLES = tables()
SETS = {name: frozenset[str](each) for name, each in TABLES.items() if isinstance(each, list)}
# In JavaScript, classes such as \w and \d match ASCII alone.
PATTERNS = {name: re.compile(str(each), re.A) for name, each in TABLES["patterns"].items()}
GAPS, LIMITS, SELECTORS = TABLES["gaps"], TABLES["limits"], TABLES["selectors"]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
