"""Native dialogs over plain WebDriver, which tells only their text."""

from typing import Literal

from selenium.webdriver.remote.command import Command

from egosnap.backend import Dialog
from egosnap_selenium._wire.errors import ProtocolError
from egosnap_selenium._wire.http import Wire

Answer = Literal["accepted", "dismissed"]
_ANSWERS: dict[str, Answer] = {"accept": "accepted", "dismiss": "dismissed"}
_KIND = "JavaScript"
"""WebDriver does not say whether a dialog is an alert, a confirm or a prompt."""


class Prompts:
    """Each method is about the driver's current tab, which the caller names."""

    def __init__(self, wire: Wire, behaviour: str | dict[str, str] | None) -> None:
        self._wire = wire
        behaviour = behaviour or "dismiss"
        if isinstance(behaviour, dict):
            behaviour = behaviour.get("confirm") or behaviour.get("default", "dismiss")
        self._own_answer = _ANSWERS.get(behaviour.split()[0])
        self.answered: dict[str, Dialog] = {}
        """By tab, the last dialog that was answered as the driver's prompt behaviour asks."""

    def look(self, tab: str) -> Dialog | None:
        """Return the open dialog. If the driver is set to answer dialogs by itself, answer it the
        same way now, so that its text can be kept in `answered`, and return None."""
        try:
            message = self._wire.send(Command.W3C_GET_ALERT_TEXT) or ""
            if self._own_answer is None:
                return Dialog(kind=_KIND, message=message)
            self.answer(self._own_answer == "accepted", None)
        except ProtocolError:
            return None
        self.answered[tab] = Dialog(kind=_KIND, message=message, answer=self._own_answer)
        return None

    def answer(self, accept: bool, text: str | None) -> None:
        if accept and text is not None:
            try:
                self._wire.send(Command.W3C_SET_ALERT_VALUE, {"text": text})
            except ProtocolError as error:
                # Only a prompt takes text.
                if error.code not in ("element not interactable", "unsupported operation"):
                    raise
        self._wire.send(Command.W3C_ACCEPT_ALERT if accept else Command.W3C_DISMISS_ALERT)
