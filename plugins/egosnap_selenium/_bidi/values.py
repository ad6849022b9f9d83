"""BiDi's remote values as plain data: https://w3c.github.io/webdriver-bidi/#type-script-RemoteValue"""

from typing import Any

from egosnap_selenium._wire.connection import Message

WITHOUT_PROXIES = """(result) => {
  const copies = new Map();
  const copy = (value) => {
    if (typeof value === "function") return null;
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const kind = Array.isArray(value) ? "Set" : {}.toString.call(value).slice(8, -1);
    if (!["Set", "Map", "Object"].includes(kind)) return value;
    const made = kind === "Set" ? [] : new Map();
    copies.set(value, made);
    if (kind === "Set") for (const item of value) made.push(copy(item));
    else for (const [key, item] of kind === "Map" ? value : Object.entries(value))
      made.set(copy(key), copy(item));
    return made;
  };
  return copy(result);
}"""
"""Copies a value into arrays and maps, of which `plain` makes the same data."""


class ProxyError(Exception):
    """A value is or holds a Proxy, whose content BiDi does not give."""


def plain(remote: Message, seen: dict[str, Any] | None = None) -> Any:
    """Return what JSON would make of a value. What JSON cannot hold becomes None.

    An object that occurs twice has its content only the first time, and then just its id.
    """
    seen = {} if seen is None else seen
    kind, value, identity = remote["type"], remote.get("value"), remote.get("internalId", "")
    if kind == "proxy":
        raise ProxyError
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
