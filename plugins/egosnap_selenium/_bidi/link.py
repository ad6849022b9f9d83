"""The bidi backend's link to a browser: commands, scripts and input."""

from __future__ import annotations

import contextlib
import itertools
import json
import time
from collections.abc import Callable, Sequence
from typing import Any

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    PageClosedError,
    PageCrashedError,
    PageTimeoutError,
    ScriptError,
    printable,
)
from egosnap_script import Reply, ScriptBackend, Stroke, installer, new_channel
from egosnap_selenium._bidi.contexts import CHROMIUM_EVENTS, Contexts
from egosnap_selenium._bidi.devtools import DevTools
from egosnap_selenium._devtools.shortcut import RealmGoneError, Shortcut
from egosnap_selenium._driver.driver import Session
from egosnap_selenium._driver.grid_files import is_remote
from egosnap_selenium._wire.actions import action_sources
from egosnap_selenium._wire.connection import Connection, Message, ProtocolError

# Chromium never frees a channel, and keeps its whole document alive with the calls that await its
# messages. So a document gets one channel, and those calls (up to ten) are failed as it goes.
_RUN = """async function (request, turn, channel, ...roots) {
  const script = globalThis.egosnap %s;
  if (!script) return null;
  if (channel) {
    script.channel = channel;
    addEventListener("pagehide", () => {
      script.channel = null;
      for (let call = 0; call < 16; call++) channel({then: (_, fail) => fail()});
    }, {capture: true, once: true});
  }
  if (turn && !script.channel) return false;
  const notify = turn ? (receipt) => script.channel?.(`${turn} ${receipt}`) : undefined;
  const [text, frames, hosts] = await script.run(request, {notify, roots});
  return frames.length || hosts.length ? [text, frames.map((el) => el.contentWindow), hosts] : text;
}"""
_LAST_ELEMENTS = """() => {
  if (!globalThis.egosnap?.answer) return null;
  const [text, frames, hosts] = egosnap.answer;
  return [text, frames.map((el) => el.contentWindow), hosts];
}"""
_GONE = ("context was destroyed", "navigated or closed", "Cannot find context", "no such frame")
_NAVIGATION_GRACE = 1.0
"""Firefox never answers a call that a navigation overtook. Wait this long to be sure of that."""
_QUIT_WAIT = 5.0


class BidiLink(ScriptBackend):
    probes_closed_roots = True
    relays_receipts = True

    def __init__(self, session: Session, observe: bool) -> None:
        super().__init__()
        assert session.socket_url
        firefox = session.browser == "firefox"
        self.deflate_over = 0 if firefox else 3000
        self.input_by_frame = firefox
        self.drops_natively = not firefox
        self._session = session
        self._channel = new_channel() if observe else ""
        self._sandbox = f"egosnap-{new_channel()}"
        self._contexts = Contexts(firefox)
        self._relay = "", ""
        """The frame whose gate was last armed, and the name of that turn."""
        self._relay_names = (f"{self._sandbox}-{number}" for number in itertools.count())
        self._front: tuple[str, int] | None = None
        """The tab last brought to the front, and how many tabs had been created by then."""
        devtools = session.driver.capabilities.get("goog:chromeOptions", {}).get("debuggerAddress")
        local = devtools and not is_remote(session.driver)
        self._connection = Connection(session.socket_url, self._contexts.on_event)
        self._shortcut = Shortcut(devtools, self._connection) if local else None
        self._devtools = None if firefox else DevTools(self._connection, self._contexts)
        if self._devtools:
            # The subscription belongs to this socket, and ends with it.
            with contextlib.suppress(ProtocolError):
                self._connection.send("session.subscribe", {"events": CHROMIUM_EVENTS})

    def _send(self, method: str, params: Message, timeout: float = 20.0) -> Message:
        try:
            return self._connection.send(method, params, timeout)
        except ProtocolError as error:
            raise _refused(method, error) from error

    def _send_to(
        self, frame: str, method: str, params: Message, timeout: float, rides_out: bool = False
    ) -> Message:
        """Send a command that a dialog, a navigation or a closing tab may leave unanswered.

        A command that `rides_out` navigations is still waited for after one. An error that is none
        of these is left a `ProtocolError`.
        """
        check = self._checker(frame, rides_out)
        check()
        self._revive(frame)
        try:
            return self._connection.send(method, params, timeout, check)
        except ProtocolError as error:
            self._raise_if_crashed(frame)
            if not any(sign in str(error) for sign in _GONE):
                raise
            known = self._contexts.known
            if error.code == "no such frame" and frame in known and known[frame].parent is None:
                self._connection.wait(lambda: frame not in known, 0.2)
            raise self._gone(frame) from error

    def _checker(self, frame: str, rides_out: bool = False) -> Callable[[], None]:
        """Return what raises once a command that is sent now can no longer be answered."""
        contexts, sent = self._contexts, time.monotonic()
        known = contexts.known.get(frame)
        # Input is sent to the top frame, but is answered by the one that it lands in.
        armed = contexts.known.get(inner := self._relay[0])
        aimed = rides_out and armed and not armed.crashed and contexts.top(inner) == frame != inner

        def check() -> None:
            self._raise_if_blocked(frame)
            self._raise_if_crashed(frame)
            if aimed:
                self._raise_if_crashed(inner)
            overtaken = known and sent < known.replaced < time.monotonic() - _NAVIGATION_GRACE
            if (known and frame not in contexts.known) or (overtaken and not rides_out):
                raise self._gone(frame)

        return check

    def _raise_if_crashed(self, frame: str) -> None:
        if self._devtools:
            self._devtools.mark_crashes()
        context = self._contexts.known.get(frame)
        if context and context.crashed:
            if not self._devtools:
                # geckodriver has told Firefox to quit when any page crashes.
                self._connection.wait(lambda: False, _QUIT_WAIT)
            raise PageCrashedError("The page has crashed. Reload it, or go to another.")

    def _gone(self, frame: str) -> EgosnapError:
        if frame in self._contexts.closed_tabs:
            return PageClosedError("The tab has been closed. Open another, or use browser.page.")
        return DocumentGoneError("The page navigated during the call. Take a new snapshot.")

    def _ask(self, frame: str, method: str, params: Message, timeout: float = 20.0) -> Message:
        """Send a command about a frame, whatever navigation it causes."""
        try:
            return self._send_to(frame, method, params, timeout, rides_out=True)
        except ProtocolError as error:
            raise _refused(method, error) from error

    def _raise_if_blocked(self, frame: str) -> None:
        if dialog := self._contexts.open_dialog(frame):
            raise DialogOpenError(
                f"A native {printable(dialog.kind)} dialog blocks the page. "
                "Call accept_dialog or dismiss_dialog."
            )

    def _script(self, frame: str, method: str, params: Message, timeout: float) -> Message:
        context = self._contexts.known.get(frame)
        replaced = context and context.replaced
        params = {"awaitPromise": True, "serializationOptions": {"maxDomDepth": 0}, **params}
        try:
            reply = self._send_to(frame, method, params, timeout)
        except ProtocolError as error:
            if error.code == "no such node":
                raise DocumentGoneError("The element has left the page. Find it anew.") from error
            raise ScriptError(f"The script could not run: {printable(str(error))}.") from error
        except PageTimeoutError as error:
            if not (context and context.navigation and self._devtools):
                raise
            raise PageTimeoutError(
                "The page cannot be read until a server answers for the one that is to follow it. "
                "Wait and take a snapshot, or go to another address."
            ) from error
        if reply["type"] == "exception":
            raise ScriptError(f"The script threw {printable(reply['exceptionDetails']['text'])}")
        if context and "sandbox" in params["target"] and context.replaced == replaced:
            context.realm = reply["realm"]
        result: Message = reply["result"]
        return result

    def _call(self, frame: str, function: str, *arguments: Message, timeout: float = 10) -> Message:
        """Call a function in our own realm, where `egosnap` is the script."""
        target = {"context": frame, "sandbox": self._sandbox}
        params = {"functionDeclaration": function, "arguments": arguments, "target": target}
        return self._script(frame, "script.callFunction", params, timeout)

    def _revive(self, frame: str) -> None:
        """When a script opens a window on its own site, the page takes over the realm of the blank
        document. Chromium's BiDi waits for ever for a new one, unless told of that one again."""
        context = self._contexts.known.get(frame)
        if not (context and context.awaits_realm and context.opener and not context.navigation):
            return
        context.awaits_realm = False
        if self._devtools:
            self._devtools.tell(frame, "Runtime.disable", "Runtime.enable")

    def run_script(
        self, frame: str, request: str, timeout: float, roots: Sequence[Any], notify: bool
    ) -> Reply:
        if self._shortcut and not (roots or notify):
            with contextlib.suppress(RealmGoneError):
                return self._run_directly(self._shortcut, frame, request, timeout)
        if notify:
            self._relay = frame, next(self._relay_names)
            self._contexts.messages = {self._relay[1]: ""}
        turn = self._relay[1] if notify else ""
        texts = [{"type": "string", "value": text} for text in (request, turn)]
        channel: Message = {"type": "undefined"}
        value = self._call(frame, _RUN % "", *texts, channel, *roots, timeout=timeout)
        if value["type"] in ("null", "boolean"):
            install = f"??= {installer(self._channel)}" if value["type"] == "null" else ""
            if notify:
                channel = {"type": "channel", "value": {"channel": self._sandbox}}
            value = self._call(frame, _RUN % install, *texts, channel, *roots, timeout=timeout)
        return _reply_of(value)

    def _run_directly(self, shortcut: Shortcut, tab: str, request: str, timeout: float) -> Reply:
        context = self._contexts.known.get(tab)
        if not (context and context.realm) or context.parent or context.navigation:
            raise RealmGoneError
        can_answer = self._checker(tab)

        def check() -> None:
            # The browser outlives a driver that was killed, but the session does not.
            self._connection.raise_if_ended()
            can_answer()

        check()
        plain = json.dumps(json.loads(request) | {"deflate": 0})
        with context.lock:
            try:
                text = shortcut.run(tab, context.realm, plain, timeout, check)
            except (RealmGoneError, DocumentGoneError, PageTimeoutError):
                context.realm = ""
                raise
            return Reply(text) if text is not None else _reply_of(self._call(tab, _LAST_ELEMENTS))

    def relayed_receipt(self, frame: str, wait: float) -> str | None:
        messages, (armed, turn) = self._contexts.messages, self._relay
        if armed != frame:
            return None
        self._connection.wait(lambda: messages[turn] != "", wait)
        return messages[turn] or None

    def activate(self, tab: str) -> None:
        front = tab, self._contexts.tabs_created
        if front != self._front and front[1] > 1:
            with contextlib.suppress(ProtocolError):
                self._send_to(tab, "browsingContext.activate", {"context": tab}, 10)
        self._front = front

    def send_input(self, frame: str, strokes: Sequence[Stroke]) -> None:
        self._contexts.chooser = None
        params = {"context": frame, "actions": action_sources(strokes)}
        self._ask(frame, "input.performActions", params, 15 + 0.05 * len(strokes))


def _refused(method: str, error: ProtocolError) -> EgosnapError:
    return EgosnapError(f"The browser refused {method}: {printable(str(error)).rstrip('.')}.")


def _reply_of(value: Message) -> Reply:
    if value["type"] == "null":
        raise DocumentGoneError("The page navigated during the call. Try again.")
    if value["type"] == "string":
        return Reply(value["value"])
    text, windows, hosts = (part["value"] for part in value["value"])
    shadows = (host.get("value", {}).get("shadowRoot") for host in hosts)
    return Reply(
        text,
        [window.get("value", {}).get("context") for window in windows],
        [{"sharedId": shadow["sharedId"]} for shadow in shadows if shadow],
    )
