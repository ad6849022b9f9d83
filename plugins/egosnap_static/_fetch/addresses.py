"""Resolving a page's addresses as a browser does, by https://url.spec.whatwg.org/"""

from urllib.parse import urlsplit

from ada_url import join_url


def joined(base: str, address: str) -> str:
    """Return the URL that `address` means on a page at `base`; itself if it is not valid."""
    try:
        return join_url(base, address)
    except ValueError:
        return address


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
