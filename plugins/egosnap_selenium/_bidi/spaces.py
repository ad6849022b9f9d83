"""Tabs over BiDi, and the user contexts that keep their cookies and storage apart."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any

from egosnap import EgosnapError, NavigationError
from egosnap_selenium._bidi.files import BidiFiles
from egosnap_selenium._bidi.loading import BidiLoading
from egosnap_selenium._wire.connection import Message

_COOKIE_FIELDS = ("name", "domain", "path", "secure", "httpOnly", "sameSite", "expiry")
_STORAGE = """(items) => {
  for (const [key, value] of Object.entries(JSON.parse(items))) localStorage.setItem(key, value);
  const keys = Array.from({length: localStorage.length}, (_, index) => localStorage.key(index));
  return JSON.stringify(keys.map((key) => [key, localStorage.getItem(key)]));
}"""


class BidiSpaces(BidiLoading, BidiFiles):
    _first: str
    _size: tuple[int, int] | None
    _undo: list[tuple[str, Message]]
    """The commands that leave an attached browser as it was."""

    def _furnish(self, user_context: str) -> None:
        if self._size:
            size = {"width": self._size[0], "height": self._size[1]}
            params = {"viewport": size, "userContexts": [user_context]}
            self._send("browsingContext.setViewport", params)
        self._stage_downloads(user_context, lambda: self._node_folder)

    @functools.cached_property
    def _node_folder(self) -> str | None:
        tab = self.open_tab()
        try:
            return self._probe_folder(tab)
        finally:
            self.close_tab(tab)

    def tabs(self) -> Sequence[str]:
        self._connection.raise_if_ended()
        return sorted(self._contexts.tabs(), key=lambda tab: tab != self._first)

    def open_tab(self) -> str:
        return self.open_tab_in("")

    def open_tab_in(self, space: str) -> str:
        with self.input_lock:
            params = {"type": "tab", "userContext": space or "default"}
            tab: str = self._send("browsingContext.create", params)["context"]
            self._connection.wait(lambda: tab in self._contexts.known, 5)
            self._front = tab, self._contexts.tabs_created
        if not self._session.owned:
            self._undo.insert(0, ("browsingContext.close", {"context": tab}))
        return tab

    def close_tab(self, tab: str) -> None:
        tabs = self.tabs()
        if tab not in tabs:
            return
        # Closing the last tab would end the session.
        if [other for other in tabs if not self.space_of(other)] == [tab]:
            self.open_tab()
        if self._shortcut:
            self._shortcut.forget(tab)
        with self.input_lock:
            self._send("browsingContext.close", {"context": tab})
            self._connection.wait(lambda: tab not in self._contexts.known, 5)
            self._front = None

    def open_space(self) -> str:
        created = self._send("browser.createUserContext", {})
        self._undo.append(("browser.removeUserContext", created))
        self._furnish(created["userContext"])
        return str(created["userContext"])

    def close_space(self, space: str) -> None:
        undo = ("browser.removeUserContext", {"userContext": space})
        if undo in self._undo:
            self._undo.remove(undo)
            with self.input_lock:
                self._send(*undo)
                self._connection.wait(lambda: space not in map(self.space_of, self.tabs()), 5)
                self._front = None

    def space_of(self, tab: str) -> str:
        context = self._contexts.known.get(tab)
        return context.space if context else ""

    def cookies(self, space: str) -> list[dict[str, Any]]:
        found = self._send("storage.getCookies", {"partition": _partition(space)})["cookies"]
        cookies = []
        for cookie in found:
            fields = {key: cookie[key] for key in _COOKIE_FIELDS if key in cookie}
            # A cookie that names no policy is reported as "none", which only a secure one may say.
            same_site = fields.pop("sameSite", "default")
            if same_site in ("lax", "strict") or (same_site == "none" and cookie["secure"]):
                fields["sameSite"] = same_site.capitalize()
            cookies.append(fields | {"value": cookie["value"]["value"]})
        return cookies

    def add_cookies(self, space: str, cookies: Sequence[Mapping[str, Any]]) -> None:
        for cookie in cookies:
            fields = {key: cookie[key] for key in _COOKIE_FIELDS if key in cookie}
            fields["value"] = {"type": "string", "value": cookie["value"]}
            if "sameSite" in fields:
                fields["sameSite"] = fields["sameSite"].lower()
            self._send("storage.setCookie", {"cookie": fields, "partition": _partition(space)})

    def local_storage(self, space: str, origin: str, add: Mapping[str, str]) -> dict[str, str]:
        """Visit the origin in a tab of our own, answering for it with an empty page."""
        tab = self.open_tab_in(space)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self.close_tab, tab)
            events = {"events": ["network.beforeRequestSent"], "contexts": [tab]}
            subscription = self._send("session.subscribe", events)["subscription"]
            cleanup.callback(self._send, "session.unsubscribe", {"subscriptions": [subscription]})
            phases = {"phases": ["beforeRequestSent"], "contexts": [tab]}
            cleanup.callback(
                self._send, "network.removeIntercept", self._send("network.addIntercept", phases)
            )
            self._visit_blank(tab, origin)
            items = {"type": "string", "value": json.dumps(dict(add))}
            return dict(json.loads(self._call(tab, _STORAGE, items)["value"]))

    def _visit_blank(self, tab: str, origin: str) -> None:
        context = self._contexts.known[tab]
        before = context.replaced
        # Chromium answers this command only once the page has come, so the script navigates.
        with contextlib.suppress(EgosnapError):
            address = {"type": "string", "value": f"{origin}/"}
            self._call(tab, "(url) => { setTimeout(() => location.assign(url)); }", address)
        if not self._connection.wait(lambda: context.blocked_request is not None, 10):
            raise NavigationError(
                f"Cannot reach the storage of {origin}. Check that it is an origin."
            )
        page = {"type": "string", "value": '<!doctype html><link rel="icon" href="data:,">'}
        kind = {"name": "Content-Type", "value": {"type": "string", "value": "text/html"}}
        response = {"statusCode": 200, "reasonPhrase": "OK", "headers": [kind], "body": page}
        self._send("network.provideResponse", {"request": context.blocked_request, **response})
        self._connection.wait(lambda: context.replaced > before, 10)
        self.wait_for_load(tab, [tab], 10)


def _partition(space: str) -> Message:
    """With no partition, Firefox would also return the cookies of other spaces."""
    return {"type": "storageKey", "userContext": space or "default"}
