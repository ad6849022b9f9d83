"""The bidi backend."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections.abc import Sequence
from typing import Any

from egosnap import (
    Capability,
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    NavigationError,
    PageClosedError,
    PageTimeoutError,
    ScriptError,
    printable,
    without_credentials,
)
from egosnap.backend import Dialog
from egosnap_script import Reply, ScriptBackend, Stroke, installer, new_channel, preload
from egosnap_selenium._actions import action_sources
from egosnap_selenium._connection import Connection, Message, ProtocolError
from egosnap_selenium._contexts import EVENTS, Contexts
from egosnap_selenium._session import Session
from egosnap_selenium._values import plain

_RUN = """async function (request, notify, ...roots) {
  const script = globalThis.egosnap %s;
  if (!script) return null;
  const [text, frames, hosts] = await script.run(request, {notify, roots});
  return frames.length || hosts.length ? [text, frames.map((el) => el.contentWindow), hosts] : text;
}"""
_GONE = ("context was destroyed", "navigated or closed", "Cannot find context", "no such frame")
_NAVIGATION_GRACE = 1.0
"""Firefox never answers a call that a navigation overtook. Wait this long to be sure of that."""
_LOAD_GRACE = 3.0
"""How long to wait for a readable page's images and frames."""


class BidiBackend(ScriptBackend):
    name = "bidi"
    probes_closed_roots = True
    relays_receipts = True

    def __init__(self, session: Session, observe: bool, viewport: tuple[int, int] | None) -> None:
        super().__init__()
        assert session.socket_url
        self.capabilities = frozenset(Capability) - (
            {Capability.LISTENERS} if not observe else set()
        )
        self.deflate_over = 0 if session.browser == "firefox" else 3000
        self.input_by_frame = session.browser == "firefox"
        self._session = session
        self._channel = new_channel() if observe else ""
        self._sandbox = f"egosnap-{new_channel()}"
        self._contexts = Contexts()
        self._relays: dict[str, str] = {}
        self._relay_names = (f"{self._sandbox}-{number}" for number in itertools.count())
        self._undo: list[tuple[str, Message]] = []
        self._opened: list[str] = []
        self._front: tuple[str, int] | None = None
        self._first = session.driver.current_window_handle
        self._connection = Connection(session.socket_url, self._contexts.on_event)
        try:
            self._set_up(viewport)
        except BaseException:
            self._connection.close()
            raise

    def _set_up(self, viewport: tuple[int, int] | None) -> None:
        subscribed = self._send("session.subscribe", {"events": EVENTS})
        self._undo.append(("session.unsubscribe", {"subscriptions": [subscribed["subscription"]]}))
        tree = self._send("browsingContext.getTree", {})["contexts"]
        with self._connection.changed:
            self._contexts.add_tree(tree)
        if viewport:
            size = {"width": viewport[0], "height": viewport[1]}
            self._send(
                "browsingContext.setViewport", {"viewport": size, "userContexts": ["default"]}
            )
        if self._channel:
            self._preload(preload(self._channel))
        if self._channel or self._session.owned:
            self._preload(
                f"globalThis.egosnap ??= {installer(self._channel)}", sandbox=self._sandbox
            )

    def _preload(self, code: str, **where: str) -> None:
        params = {"functionDeclaration": f"() => {{ {code}; }}", **where}
        self._undo.append(
            ("script.removePreloadScript", self._send("script.addPreloadScript", params))
        )

    def close(self) -> None:
        if not self._session.owned:
            closing = [("browsingContext.close", {"context": tab}) for tab in self._opened]
            for method, params in closing + self._undo:
                with contextlib.suppress(EgosnapError):
                    self._send(method, params)
        self._undo, self._opened = [], []
        try:
            self._connection.close()
        finally:
            self._session.close()

    def _send(self, method: str, params: Message, timeout: float = 20.0) -> Message:
        try:
            return self._connection.send(method, params, timeout)
        except ProtocolError as error:
            raise EgosnapError(f"The browser refused {method}: {printable(str(error))}.") from error

    def _send_to(
        self, frame: str, method: str, params: Message, timeout: float, rides_out: bool = False
    ) -> Message:
        """Send a command that a dialog, a navigation or a closing tab may leave unanswered.

        A command that `rides_out` navigations is still waited for after one.
        """
        contexts, sent = self._contexts, time.monotonic()
        known = contexts.known.get(frame)
        is_tab = known is None or known.parent is None

        def gone() -> EgosnapError:
            if is_tab and frame not in contexts.known:
                return PageClosedError(
                    "The tab has been closed. Open another, or use browser.page."
                )
            return DocumentGoneError("The page navigated during the call. Take a new snapshot.")

        def check() -> None:
            if dialog := contexts.open_dialog(frame):
                raise DialogOpenError(
                    f"A native {printable(dialog.kind)} dialog blocks the page. "
                    "Call accept_dialog or dismiss_dialog."
                )
            overtaken = known and sent < known.replaced < time.monotonic() - _NAVIGATION_GRACE
            if (known and frame not in contexts.known) or (overtaken and not rides_out):
                raise gone()

        check()
        try:
            return self._connection.send(method, params, timeout, check)
        except ProtocolError as error:
            if any(sign in str(error) for sign in _GONE):
                if error.code == "no such frame" and is_tab:
                    self._connection.wait(lambda: frame not in contexts.known, 0.1)
                raise gone() from error
            raise

    def run_script(
        self, frame: str, request: str, timeout: float, roots: Sequence[Any], notify: bool
    ) -> Reply:
        relay: Message = {"type": "undefined"}
        if notify:
            channel = next(self._relay_names)
            with self._connection.changed:
                self._contexts.messages.clear()
                self._contexts.messages[channel] = ""
            self._relays = {frame: channel}
            relay = {"type": "channel", "value": {"channel": channel}}
        params = {
            "functionDeclaration": _RUN % "",
            "arguments": [{"type": "string", "value": request}, relay, *roots],
            "target": {"context": frame, "sandbox": self._sandbox},
            "awaitPromise": True,
            "serializationOptions": {"maxDomDepth": 0},
        }
        value = self._script(frame, "script.callFunction", params, timeout)
        if value["type"] == "null":
            params["functionDeclaration"] = _RUN % f"??= {installer(self._channel)}"
            value = self._script(frame, "script.callFunction", params, timeout)
        if value["type"] == "string":
            return Reply(value["value"])
        text, windows, hosts = (part["value"] for part in value["value"])
        shadows = (host.get("value", {}).get("shadowRoot") for host in hosts)
        return Reply(
            text,
            [window.get("value", {}).get("context") for window in windows],
            [{"sharedId": shadow["sharedId"]} for shadow in shadows if shadow],
        )

    def _script(self, frame: str, method: str, params: Message, timeout: float) -> Message:
        try:
            reply = self._send_to(frame, method, params, timeout)
        except ProtocolError as error:
            if error.code == "no such node":
                raise DocumentGoneError("The page navigated during the call. Try again.") from error
            raise ScriptError(f"The script could not run: {printable(str(error))}.") from error
        if reply["type"] == "exception":
            raise ScriptError(f"The script threw {printable(reply['exceptionDetails']['text'])}")
        result: Message = reply["result"]
        return result

    def relayed_receipt(self, frame: str, wait: float) -> str | None:
        messages, channel = self._contexts.messages, self._relays.get(frame, "")
        self._connection.wait(lambda: messages.get(channel, "") not in ("", "begun"), wait)
        return messages.get(channel) or None

    def evaluate(self, tab: str, expression: str, timeout: float) -> Any:
        # Aimed at a realm, because Firefox runs a call to a context again if the page reloads.
        realms = self._send_to(tab, "script.getRealms", {"context": tab, "type": "window"}, timeout)
        own = [realm["realm"] for realm in realms["realms"] if "sandbox" not in realm]
        params = {
            "expression": expression.encode("utf-8", "replace").decode(),
            "target": {"realm": own[-1]} if own else {"context": tab},
            "awaitPromise": True,
            "serializationOptions": {"maxDomDepth": 0},
        }
        return plain(self._script(tab, "script.evaluate", params, timeout))

    def activate(self, tab: str) -> None:
        front = tab, len(self._contexts.tabs())
        if front != self._front and (self._front or front[1] > 1):
            with contextlib.suppress(ProtocolError):
                self._send_to(tab, "browsingContext.activate", {"context": tab}, 10)
        self._front = front

    def send_input(self, frame: str, strokes: Sequence[Stroke]) -> None:
        params = {"context": frame, "actions": action_sources(strokes)}
        try:
            self._send_to(frame, "input.performActions", params, 15 + 0.05 * len(strokes), True)
        except ProtocolError as error:
            raise EgosnapError(
                f"The browser refused the input: {printable(str(error))}."
            ) from error

    def navigate(self, tab: str, url: str, timeout: float) -> None:
        params = {"context": tab, "url": url, "wait": "interactive"}
        self._load(tab, "browsingContext.navigate", params, timeout, f"open {url[:200]}")

    def traverse(self, tab: str, delta: int, timeout: float) -> None:
        if delta:
            params: Message = {"context": tab, "delta": delta}
            doing = "go back" if delta < 0 else "go forward"
            self._load(tab, "browsingContext.traverseHistory", params, timeout, doing)
        else:
            params = {"context": tab, "wait": "interactive"}
            self._load(tab, "browsingContext.reload", params, timeout, "reload")

    def _load(self, tab: str, method: str, params: Message, timeout: float, doing: str) -> None:
        doing, started = printable(without_credentials(doing)), time.monotonic()
        if self._contexts.open_dialog(tab):
            self._send_to(tab, method, params, timeout)
        try:
            self._send_to(tab, method, params, timeout, rides_out=True)
        except DialogOpenError:
            return
        except PageTimeoutError:
            context = self._contexts.known.get(tab)
            if not (context and context.replaced > started):
                raise NavigationError(f"Cannot {doing}: no response in {timeout:g} s.") from None
            return
        except DocumentGoneError:
            pass
        except ProtocolError as error:
            # A page that redirects while it loads cancels our navigation with its own.
            if not any(word in error.message for word in ("concurrent navigation", "interrupted")):
                raise NavigationError(f"Cannot {doing}: {_explained(error)}.") from error
        self.wait_for_load(tab, [tab], timeout)

    def wait_for_load(self, tab: str, frames: Sequence[str], timeout: float) -> None:
        contexts = self._contexts
        deadline = time.monotonic() + timeout
        grace = None
        while time.monotonic() < deadline and not contexts.open_dialog(tab):
            watched = {f: contexts.known[f] for f in frames if f in contexts.known}
            if any(context.navigation for context in watched.values()):
                grace = None
            else:
                loading = [frame for frame, context in watched.items() if not context.loaded]
                states = [self._ready_state(frame) for frame in loading]
                if "loading" not in states:
                    grace = grace or time.monotonic() + _LOAD_GRACE
                    if "interactive" not in states or time.monotonic() > grace:
                        for context in watched.values():
                            context.loaded = True
                        return
            with self._connection.changed:
                self._connection.changed.wait(0.05)
            self._connection.wait(lambda: False, 0)

    def _ready_state(self, frame: str) -> str:
        target = {"context": frame, "sandbox": self._sandbox}
        params = {"expression": "document.readyState", "target": target, "awaitPromise": False}
        try:
            return str(self._script(frame, "script.evaluate", params, 5)["value"])
        except (DocumentGoneError, DialogOpenError, PageTimeoutError):
            return "loading"
        except ScriptError:
            return "complete"

    def tabs(self) -> Sequence[str]:
        self._connection.wait(lambda: False, 0)
        return sorted(self._contexts.tabs(), key=lambda tab: tab != self._first)

    def open_tab(self) -> str:
        with self.input_lock:
            tab: str = self._send("browsingContext.create", {"type": "tab"})["context"]
            self._connection.wait(lambda: tab in self._contexts.known, 5)
            self._opened.append(tab)
            self._front = tab, len(self._contexts.tabs())
        return tab

    def close_tab(self, tab: str) -> None:
        tabs = self.tabs()
        if tab not in tabs:
            return
        if len(tabs) == 1:
            # Closing the last tab would end the session.
            self.open_tab()
        with self.input_lock:
            self._send("browsingContext.close", {"context": tab})
            self._connection.wait(lambda: tab not in self._contexts.known, 5)
            self._front = ("", 0)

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


_REASONS = {
    "the host name was not found": ("NAME_NOT_RESOLVED", "UNKNOWN_HOST", "dnsNotFound"),
    "the connection was refused": ("CONNECTION_REFUSED", "connectionFailure"),
    "its certificate is not trusted": ("ERR_CERT", "SEC_ERROR", "nssFailure", "certerror"),
    "the browser does not allow that port": ("UNSAFE_PORT", "PORT_ACCESS", "deniedPortAccess"),
    "there is no such page in the history": ("no such history entry",),
}


def _explained(error: ProtocolError) -> str:
    for reason, signs in _REASONS.items():
        if any(sign in str(error) for sign in signs):
            return reason
    return printable(without_credentials(error.message)).rstrip(".")[:200]
