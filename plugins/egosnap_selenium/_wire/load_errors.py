"""Why a page did not load, in the same words whichever browser said it."""

from __future__ import annotations

from egosnap import printable, without_credentials
from egosnap_selenium._wire.connection import ProtocolError

_REASONS = {
    "the host name was not found": (
        "NAME_NOT_RESOLVED", "UNKNOWN_HOST", "dnsNotFound", "Error resolving",
    ),
    "the connection was refused": ("CONNECTION_REFUSED", "connectionFailure", "Connection refused"),
    "its certificate is not trusted": (
        "ERR_CERT", "SEC_ERROR", "nssFailure", "certerror", "insecure certificate",
        "TLS certificate",
    ),
    "the browser does not allow that port": (
        "UNSAFE_PORT", "PORT_ACCESS", "deniedPortAccess", "restricted network port",
    ),
    "there is no such page in the history": ("no such history entry",),
}  # fmt: skip


def explained(error: ProtocolError) -> str:
    for reason, signs in _REASONS.items():
        if any(sign in str(error) for sign in signs):
            return reason
    return printable(without_credentials(error.message)).rstrip(".")[:200]
