"""The names of `egosnap_session` that version 0.1.0 released from this module."""

from egosnap_session import ACTIONS, DeclinedError, Parameter, Session, Settings, Signature

__all__ = ["ACTIONS", "DeclinedError", "Parameter", "Session", "Settings", "Signature"]
