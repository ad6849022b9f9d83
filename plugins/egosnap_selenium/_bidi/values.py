"""BiDi's remote values as plain data: https://w3c.github.io/webdriver-bidi/#type-script-RemoteValue"""

from typing import Any

from egosnap_selenium._wire.connection import Message


def plain(remote: Message, seen: dict[str, Any] | None = None) -> Any:
    """Return what JSON would make of a value. What JSON cannot hold becomes None.

    An object that occurs twice has its content only the first time, and then just its id.
    """
    seen = {} if seen is None else seen
    kind, value, identity = remote["type"], remote.get("value"), remote.get("internalId", "")
    if kind == "number" and isinstance(value, str):
        return 0 if value == "-0" else None
    if kind in ("string", "number", "boolean", "date"):
        return value
    if value is None:
        return seen.get(identity) if identity else None
    if kind == "bigint":
        return int(value)
    if kind in ("array", "set", "nodelist", "htmlcollection"):
        seen[identity] = [plain(item, seen) for item in value]
    elif kind in ("object", "map"):
        seen[identity] = {
            key if isinstance(key, str) else str(plain(key, seen)): plain(item, seen)
            for key, item in value
        }
    else:
        return None
    return seen[identity]
