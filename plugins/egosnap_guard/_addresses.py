"""Origins, and the requests that are excepted from `read_only`."""

from __future__ import annotations

import re
from urllib.parse import quote, urlsplit

import attrs

from egosnap import without_credentials
from egosnap_guard._errors import PolicyError

_PORTS = {"http": 80, "https": 443}
_KEPT = "/%!$&'()+,;=:@[]"
"""What a browser does not percent-encode in a path."""
_host = re.compile(r"(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]*:[0-9a-f:]*").fullmatch


@attrs.frozen
class Origin:
    scheme: str
    host: str = ""
    """It may begin with `*.`, for any host below that one."""
    port: int | None = None

    @classmethod
    def of(cls, url: str) -> Origin:
        """Return the origin of an address. One that has none matches no rule."""
        try:
            parts = urlsplit(url.removeprefix("blob:").replace("\\", "/"))
            host = (parts.hostname or "").encode("idna").decode()
            return cls(parts.scheme, host, parts.port or _PORTS.get(parts.scheme))
        except ValueError:
            return cls("")

    @classmethod
    def parse(cls, text: str, key: str = "origins") -> Origin:
        origin = cls.of(text)
        if text.lower() == "file://":
            return origin
        has_more = not re.fullmatch(r"\w+://[^/\\?#@\s]+/?", text)
        if origin.scheme not in _PORTS or not _host(origin.host) or has_more:
            raise PolicyError(
                f"{without_credentials(text)!r} in {key} is not an origin. Give a scheme and a "
                'host with no path, as in "https://shop.example" or "https://*.shop.example".'
            )
        return origin

    def covers(self, url: str) -> bool:
        other = Origin.of(url)
        below = self.host.startswith("*.") and other.host.endswith(self.host[1:])
        return self == (attrs.evolve(other, host=self.host) if below else other)


@attrs.frozen
class RequestPattern:
    method: str
    origin: Origin | None
    path: re.Pattern[str]

    @classmethod
    def parse(cls, text: str) -> RequestPattern:
        match = re.fullmatch(r"([A-Za-z]+) +(\w+://[^/\s]+)?(/[^\s?#]*)", text)
        if not match:
            raise PolicyError(
                f"{without_credentials(text)!r} in allow_requests is not a method and an address "
                'with no query, as in "POST https://shop.example/search" or "POST /api/*/list".'
            )
        method, origin, path = match.groups()
        pattern = ".*".join(re.escape(quote(part, safe=_KEPT)) for part in path.split("*"))
        on = Origin.parse(origin, "allow_requests") if origin else None
        return cls(method.upper(), on, re.compile(pattern))

    def covers(self, method: str, url: str) -> bool:
        there = self.origin is None or self.origin.covers(url)
        return there and method == self.method and bool(self.path.fullmatch(urlsplit(url).path))


def brief(url: str) -> str:
    """Return an address without the parts that may hold a secret."""
    return re.split(r"[?#\s]", without_credentials(url))[0][:200]
