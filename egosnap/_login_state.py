"""The file that holds a space's cookies and local storage."""

from __future__ import annotations

import json
import os
import tempfile
from pathlib import Path
from typing import Any

import attrs

from egosnap.errors import UsageError

_FORMAT = "egosnap-login-state"
_VERSION = 1


@attrs.frozen
class LoginState:
    cookies: list[dict[str, Any]]
    origins: dict[str, dict[str, str]]
    """Each origin's `localStorage`."""

    def write(self, path: Path) -> None:
        """Replace `path` in one step, with a file that only its owner can read."""
        text = json.dumps({"format": _FORMAT, "version": _VERSION, **attrs.asdict(self)}, indent=1)
        try:
            descriptor, temporary = tempfile.mkstemp(prefix=".egosnap-", dir=path.parent)
            try:
                with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                    file.write(text)
                Path(temporary).replace(path)
            finally:
                Path(temporary).unlink(missing_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot write {str(path)!r}: {error.strerror}.") from error

    @classmethod
    def read(cls, path: Path) -> LoginState:
        start = f"Cannot load the login state {str(path)!r}"
        try:
            data = json.loads(path.read_bytes())
        except OSError as error:
            raise UsageError(f"{start}: {error.strerror}.") from error
        except ValueError:
            raise UsageError(f"{start}: it is not JSON. Save it again with save_state.") from None
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise UsageError(f"{start}: it was not written by save_state.")
        if data.get("version") != _VERSION:
            raise UsageError(
                f"{start}: it has version {data.get('version')!r}, and this egosnap reads version "
                f"{_VERSION}. Upgrade egosnap."
            )
        cookies, origins = data.get("cookies"), data.get("origins")
        if not (isinstance(cookies, list) and all(map(_is_cookie, cookies))):
            raise UsageError(
                f"{start}: each cookie needs a name, a value, a domain, and any expiry in seconds."
            )
        if not (isinstance(origins, dict) and all(map(_is_storage, origins.items()))):
            raise UsageError(f"{start}: origins must map http(s) origins to keys and texts.")
        return cls(cookies, origins)


def _is_cookie(cookie: object) -> bool:
    fields = ("name", "value", "domain")
    if not isinstance(cookie, dict) or not isinstance(cookie.get("expiry", 0), int):
        return False
    return all(isinstance(cookie.get(key), str) for key in fields)


def _is_storage(entry: tuple[str, object]) -> bool:
    origin, items = entry
    texts = isinstance(items, dict) and all(isinstance(value, str) for value in items.values())
    return texts and origin.startswith(("http://", "https://"))
