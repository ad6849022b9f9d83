"""A browser driven by name, as the command line and the MCP server drive it."""

from egosnap_cli._actions import ACTIONS, Parameter, Signature
from egosnap_cli._session import DeclinedError, Session, Settings

__all__ = [
    "ACTIONS",
    "DeclinedError",
    "Parameter",
    "Session",
    "Settings",
    "Signature",
]
