"""Resolving a page's addresses as a browser does."""

from __future__ import annotations

import re
from urllib.parse import quote, urljoin, urlsplit

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_KEPT = "!#$%&'()*+,/:;=?@[\\]^|~"
_PADDING = "".join(map(chr, range(0x21)))
_before_query = re.compile(r"[^?#]*")


def joined(base: str, address: str) -> str:
    """Return the URL that `address` means on a page at `base`; itself if it is not valid."""
    address = re.sub(r"[\t\r\n]", "", address.strip(_PADDING))
    try:
        if urlsplit(address).scheme not in ("", "http", "https", "file"):
            return address
        address = _before_query.sub(lambda path: path[0].replace("\\", "/"), address, count=1)
        address, mark, fragment = address.partition("#")
        page = base.partition("#")[0]
        parts = urlsplit(url := urljoin(page, address) if address else page)
    except ValueError:
        return address
    if parts.scheme in ("http", "https", "file"):
        login, at, host = parts.netloc.rpartition("@")
        host = host.lower().removesuffix(_DEFAULT_PORTS.get(parts.scheme, ""))
        query = f"?{parts.query}" if parts.query or address.endswith("?") else ""
        url = f"{parts.scheme}://{login}{at}{host}{quote((parts.path or '/') + query, _KEPT)}"
    return url + mark + quote(fragment, _KEPT + "{}")


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
