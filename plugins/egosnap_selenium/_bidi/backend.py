"""The bidi backend."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.webelement import WebElement

from egosnap import Capability, DocumentGoneError, EgosnapError, MalformedTargetError
from egosnap.backend import Aim, Dialog, Element
from egosnap_script import decode_element, installer, preload
from egosnap_selenium._bidi.contexts import EVENTS, FIREFOX_EVENTS
from egosnap_selenium._bidi.network import BidiNetwork
from egosnap_selenium._bidi.values import plain
from egosnap_selenium._driver.driver import Session
from egosnap_selenium._wire.connection import ProtocolError


class BidiBackend(BidiNetwork):
    name = "bidi"

    def __init__(self, session: Session, observe: bool, viewport: tuple[int, int] | None) -> None:
        self._first = ""
        with contextlib.suppress(ProtocolError):
            self._first = session.wire.send(Command.W3C_GET_CURRENT_WINDOW_HANDLE)
        super().__init__(session, observe)
        self.capabilities = frozenset(Capability) - (set() if observe else {Capability.LISTENERS})
        self._size = viewport
        self._undo = []
        try:
            self._set_up()
        except BaseException:
            self._connection.close()
            self._remove_staging()
            raise

    def _set_up(self) -> None:
        events = EVENTS + FIREFOX_EVENTS * (self._session.browser == "firefox")
        subscribed = self._send("session.subscribe", {"events": events})
        self._undo.append(("session.unsubscribe", {"subscriptions": [subscribed["subscription"]]}))
        tree = self._send("browsingContext.getTree", {})["contexts"]
        with self._connection.changed:
            self._contexts.add_tree(tree)
        self._furnish("default")
        if self._channel:
            self._preload(preload(self._channel))
        self._preload(f"globalThis.egosnap ??= {installer(self._channel)}", sandbox=self._sandbox)

    def close(self) -> None:
        undo, self._undo = self._undo, []
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self._remove_staging)
            cleanup.callback(self._session.close)
            cleanup.callback(self._connection.close)
            cleanup.callback(self._stop_filtering)
            if self._shortcut:
                cleanup.callback(self._shortcut.close)
            for method, params in () if self._session.owned else undo:
                with contextlib.suppress(EgosnapError):
                    self._send(method, params)

    def evaluate(self, tab: str, expression: str, timeout: float) -> Any:
        # Aimed at a realm, because Firefox runs a call to a context again if the page reloads.
        realms = self._ask(tab, "script.getRealms", {"context": tab, "type": "window"}, timeout)
        own = next(
            (each["realm"] for each in realms["realms"][::-1] if "sandbox" not in each), None
        )
        params = {
            "expression": expression.encode("utf-8", "replace").decode(),
            "target": {"realm": own} if own else {"context": tab},
        }
        return plain(self._script(tab, "script.evaluate", params, timeout))

    def dialog(self, tab: str) -> Dialog | None:
        with self._connection.changed:
            context = self._contexts.known.get(tab)
            dialog = context.dialog if context else None
            if context and dialog and dialog.answer:
                context.dialog = None
        return dialog

    def answer_dialog(self, tab: str, accept: bool, text: str | None) -> None:
        dialog = self._contexts.open_dialog(tab)
        answer = {"context": tab, "accept": accept} | ({} if text is None else {"userText": text})
        self._send("browsingContext.handleUserPrompt", answer)
        self._connection.wait(lambda: self._contexts.open_dialog(tab) is not dialog, 2)

    @contextlib.contextmanager
    def native_element(self, aim: Aim) -> Iterator[WebElement]:
        element, *frames = (self._web_element(each) for each in (aim.element, *aim.frames))
        with self._session.entered(aim.tab, frames[::-1]):
            yield element

    def _web_element(self, element: Element) -> WebElement:
        handle = {"type": "number", "value": element.handle}
        node = self._call(element.frame, "(handle) => egosnap.elementOf(handle)", handle)
        if "sharedId" not in node:
            raise DocumentGoneError("The element has left the page. Take a new snapshot.")
        # BiDi's id for a node is the classic protocol's too.
        return self._session.driver.create_web_element(node["sharedId"])

    def element_of(self, native: object, frames: Sequence[str]) -> Element | None:
        if not isinstance(native, WebElement):
            kind = type(native).__name__
            raise MalformedTargetError(f"A target is a string, a Node or a WebElement, not {kind}.")
        for frame in frames:
            with contextlib.suppress(DocumentGoneError):
                reply = self._call(frame, "(el) => egosnap.addressOf(el)", {"sharedId": native.id})
                if found := json.loads(reply["value"]):
                    return decode_element(frame, found["identity"], found["lineage"])
        return None
