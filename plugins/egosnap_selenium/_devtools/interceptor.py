"""Holding Chromium's requests through its DevTools protocol.

Its BiDi lets the first request of a new tab through, and its driver stops relaying BiDi while a
classic command waits for a held navigation. So we ask the whole browser directly.
"""

import urllib3

from egosnap import BrowserGoneError
from egosnap.backend import Request
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._wire.connection import Connection, Message, SocketAddress
from egosnap_selenium._wire.interceptor import Blocks, Interceptor
from egosnap_selenium._wire.socket_address import socket_address


class _DevToolsConnection(Connection):
    """A command goes to one target if its parameter `in` names a DevTools session."""

    def _write(self, command: Message) -> None:
        if "in" in command["params"]:
            command["sessionId"] = command["params"].pop("in")
        super()._write(command)


class DevToolsInterceptor(Interceptor):
    event = "Fetch.requestPaused"

    def __init__(self, blocks: Blocks, driver: Driver, lifeline: Connection) -> None:
        super().__init__(blocks)
        self.connection = _DevToolsConnection(_address(driver), self._on_event, lifeline)

    def start(self) -> None:
        send = self.connection.send
        send("Fetch.enable", {})
        # That misses pages that are already loaded. Enabling Fetch on each, even for no pattern,
        # makes Chromium rebuild their loaders, which then heed the browser-wide filter.
        for target in send("Target.getTargets", {})["targetInfos"]:
            if target["type"] in ("page", "iframe", "service_worker") and "//" in target["url"]:
                own = send(
                    "Target.attachToTarget", {"targetId": target["targetId"], "flatten": True}
                )
                send("Fetch.enable", {"patterns": [], "in": own["sessionId"]})
                send("Target.detachFromTarget", own)

    def _answer(self, event: Message) -> None:
        sent, navigation = event["request"], event["resourceType"] == "Document"
        held = {"requestId": event["requestId"]}
        request = Request(method=sent["method"], url=sent["url"], navigation=navigation)
        if self._blocks(event["frameId"], request):
            # Any other reason leaves an error page.
            self._tell("Fetch.failRequest", held | {"errorReason": "Aborted"})
        else:
            self._tell("Fetch.continueRequest", held)


def _address(driver: Driver) -> SocketAddress:
    given = driver.capabilities
    if "se:cdp" in given:
        return socket_address(given["se:cdp"], driver.wire)
    options = given.get("goog:chromeOptions") or given.get("ms:edgeOptions") or {}
    if driver.is_remote or "debuggerAddress" not in options:
        raise BrowserGoneError("This session does not offer its DevTools socket.")
    about = urllib3.request("GET", f"http://{options['debuggerAddress']}/json/version", timeout=10)
    return SocketAddress({about.json()["webSocketDebuggerUrl"]: {}})
