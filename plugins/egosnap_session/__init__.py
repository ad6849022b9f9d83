"""The session: a browser with a current tab, as the command line and the MCP server drive it."""

from egosnap_session._actions import ACTIONS, Parameter, Signature
from egosnap_session._results import as_data, json_text
from egosnap_session._session import (
    DEFAULT_BUDGET,
    DeclinedError,
    NoSessionError,
    Session,
    Settings,
    Stop,
)

__all__ = [
    "ACTIONS", "DEFAULT_BUDGET", "DeclinedError", "NoSessionError", "Parameter", "Session",
    "Settings", "Signature", "Stop", "as_data", "json_text",
]  # fmt: skip
