"""Telling this machine's addresses from others, which a backend may reach through a proxy."""

import ipaddress


def is_loopback(host: str) -> bool:
    """Return whether a URL's host name or IP address means this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
