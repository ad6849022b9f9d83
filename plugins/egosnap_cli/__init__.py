"""The `egosnap` command."""

from egosnap_cli._main import main

__all__ = ["main"]
