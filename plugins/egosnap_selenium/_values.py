"""BiDi's remote values as plain data: https://w3c.github.io/webdriver-bidi/#type-script-RemoteValue"""

from __future__ import annotations

from typing import Any

from egosnap_selenium._connection import Message


def plain(remote: Message) -> Any:
    """Return what JSON would make of a value. What JSON cannot hold becomes None."""
    kind, value = remote["type"], remote.get("value")
    if kind == "number" and isinstance(value, str):
        return 0 if value == "-0" else None
    if kind in ("string", "number", "boolean", "date"):
        return value
    if value is None:
        return None
    if kind == "bigint":
        return int(value)
    if kind in ("array", "set", "nodelist", "htmlcollection"):
        return [plain(item) for item in value]
    if kind in ("object", "map"):
        return {
            key if isinstance(key, str) else str(plain(key)): plain(item) for key, item in value
        }
    return None
