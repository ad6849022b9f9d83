"""Closing the alert that Firefox itself shows when a download fails before it has a file.

While that is open the download does not end, no page has the focus and no tab can be opened. BiDi
neither reports it nor can close it. Plain WebDriver can, as long as its current tab is open.
"""

import contextlib

import attrs
from selenium.webdriver.remote.command import Command

from egosnap_selenium._wire.errors import ProtocolError
from egosnap_selenium._wire.http import Wire

_UNFINISHED_FILE = ".part"
"""The alert names such a file in every language, which tells it from a page's own dialog."""


@attrs.define
class Complaints:
    _wire: Wire

    def keep_reachable(self, open_tab: str) -> None:
        """Move plain WebDriver to a tab that is open, if its own has closed."""
        try:
            self._wire.send(Command.W3C_GET_CURRENT_WINDOW_HANDLE)
        except ProtocolError:
            with contextlib.suppress(ProtocolError):
                self._wire.send(Command.SWITCH_TO_WINDOW, {"handle": open_tab})

    def dismiss(self) -> None:
        with contextlib.suppress(ProtocolError):
            if _UNFINISHED_FILE in (self._wire.send(Command.W3C_GET_ALERT_TEXT) or ""):
                self._wire.send(Command.W3C_DISMISS_ALERT)
