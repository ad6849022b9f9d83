"""The `egosnap` command."""

from egosnap_cli._client import main

__all__ = ["main"]
