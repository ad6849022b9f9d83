"""What BiDi's events have told us about each tab and frame."""

from __future__ import annotations

import threading
import time
from typing import Literal

import attrs

from egosnap.backend import Dialog
from egosnap_selenium._wire.connection import Message

EVENTS = ["browsingContext", "input.fileDialogOpened", "script.message", "script.realmCreated"]
FIREFOX_EVENTS = ["network.responseStarted"]
"""Firefox gives no other sign that a navigation has ended with no content."""
CHROMIUM_EVENTS = ["goog:cdp.Inspector.targetCrashed"]
"""BiDi has no event for a page that crashes, and Chromium leaves its commands unanswered."""
_DOWNLOAD_LAG = 1.5
_ANSWERS: dict[str, Literal["accepted", "dismissed"]] = {
    "accept": "accepted",
    "dismiss": "dismissed",
}


@attrs.define
class Context:
    parent: str | None = None
    opener: str | None = None
    space: str = ""
    navigation: str | None = None
    """The navigation that has begun and has not yet brought a document."""
    began: float = 0.0
    """When its latest navigation began."""
    replaced: float = 0.0
    """When its document was last replaced."""
    abandoned: float = 0.0
    """When a navigation ended with no document, if nothing has come of it since."""
    loaded: bool = True
    """Whether its document has fired `load`, as far as we have seen."""
    awaits_realm: bool = False
    """Whether no realm has been announced since its first navigation began."""
    realm: str = ""
    """Our own realm in its document, once a call has named it."""
    crashed: bool = False
    lock: threading.Lock = attrs.field(factory=threading.Lock)
    dialog: Dialog | None = None
    blocked_request: str | None = None


@attrs.define(eq=False)
class DownloadState:
    key: tuple[str | None, str]
    tabs: set[str]
    """The tab that began it, and the one that opened that tab."""
    name: str
    status: str = ""
    overdue: bool = False
    path: str | None = None


class Contexts:
    """Events change it on the connection's reader thread, under the connection's lock."""

    def __init__(self, firefox: bool) -> None:
        self._firefox = firefox
        self.known: dict[str, Context] = {}
        self.closed_tabs: set[str] = set()
        self.tabs_created = 0
        self.events_seen = 0
        self.messages: dict[str, str] = {}
        """The last receipt of the gate that is listened to, by the name of its turn."""
        self.downloads: list[DownloadState] = []
        self.crashes: set[str] = set()
        """The DevTools sessions that have crashed, until their contexts have been marked."""
        self.chooser: Message | None = None
        self._early_end: tuple[object, Message] | None = None
        self._last_closed: tuple[str, Context] | None = None

    def add_tree(self, contexts: list[Message], parent: str | None = None) -> None:
        for context in contexts:
            self._add(context, parent)
            self.known[context["context"]].awaits_realm = True
            self.add_tree(context["children"] or [], context["context"])

    def _add(self, info: Message, parent: str | None) -> None:
        if info["context"] not in self.known:
            space = info.get("userContext", "default")
            space = "" if space == "default" else space
            self.known[info["context"]] = Context(parent, info.get("originalOpener"), space)
            self.tabs_created += parent is None

    def tabs(self) -> list[str]:
        return [name for name, context in list(self.known.items()) if context.parent is None]

    def top(self, frame: str) -> str:
        context = self.known.get(frame)
        return self.top(context.parent) if context and context.parent else frame

    def open_dialog(self, frame: str) -> Dialog | None:
        tab = self.known.get(self.top(frame))
        return tab.dialog if tab and tab.dialog and not tab.dialog.answer else None

    def downloads_of(self, tab: str) -> list[DownloadState]:
        return [state for state in self.downloads if tab in state.tabs]

    def may_begin_download(self, tab: str) -> bool:
        """Chromium fails a navigation first, and only then tells that it became a download."""
        recent = time.monotonic() - _DOWNLOAD_LAG
        return any(
            context.abandoned > recent and self.top(name) == tab
            for name, context in list(self.known.items())
        )

    def _forget(self, name: str) -> None:
        context = self.known.pop(name, None)
        if context and context.parent is None:
            self.closed_tabs.add(name)
            self._last_closed = name, context
        for child in [child for child, context in self.known.items() if context.parent == name]:
            self._forget(child)

    def on_event(self, method: str, params: Message) -> None:
        self.events_seen += 1
        event, name = method.partition(".")[2], params.get("context") or ""
        context = self.known.get(name)
        if event == "message":
            turn, _, receipt = str(params["data"].get("value")).partition(" ")
            if turn in self.messages:
                self.messages[turn] = receipt
        elif method in CHROMIUM_EVENTS:
            self.crashes.add(params["session"])
        elif event == "contextCreated":
            self._add(params, params.get("parent"))
        elif event == "contextDestroyed":
            self._forget(name)
        elif event == "fileDialogOpened":
            self.chooser = params
        elif event.startswith("userPrompt"):
            self._on_prompt(event, params)
        elif event.startswith("download"):
            self._on_download(event, params)
        elif context and event == "beforeRequestSent" and params["isBlocked"]:
            context.blocked_request = params["request"]["request"]
        elif context and event == "responseStarted":
            ends = params["response"]["status"] in (204, 205)
            if ends and params["navigation"] == context.navigation:
                context.navigation = None
        elif context and event == "realmCreated":
            context.awaits_realm = False
            # That is all that Firefox says when a page comes from its back/forward cache.
            if context.navigation and context.replaced and "sandbox" not in params:
                self._on_navigation(context, "navigationCommitted", None)
        elif context and method.startswith("browsingContext."):
            unasked = event == "navigationCommitted" and context.replaced and not context.navigation
            self._on_navigation(context, event, params.get("navigation"))
            # That is all that Firefox says when a tab crashes.
            if self._firefox and unasked and not context.parent and params["url"] == "about:blank":
                context.crashed = True

    @staticmethod
    def _on_navigation(context: Context, event: str, navigation: str | None) -> None:
        failed = event in ("navigationFailed", "navigationAborted") and context.navigation
        context.abandoned = time.monotonic() if failed else 0.0
        if event == "navigationStarted":
            context.navigation, context.began = navigation or "unnamed", time.monotonic()
            context.awaits_realm |= not context.replaced
            return
        if event == "navigationCommitted":
            context.began = context.began if context.navigation else time.monotonic()
            # From that cache, Chromium gives the id of the navigation that first brought the page.
            context.replaced, context.loaded, context.navigation = time.monotonic(), False, None
            context.realm, context.crashed = "", False
        elif event == "load":
            context.loaded = True
        own = navigation in (None, context.navigation) or context.navigation == "unnamed"
        if own and event != "historyUpdated":
            context.navigation = None

    def _on_download(self, event: str, params: Message) -> None:
        key = params.get("download") or params.get("navigation"), params["url"]
        if event == "downloadEnd":
            state = next((s for s in self.downloads if s.key == key and not s.status), None)
            if state:
                state.status, state.path = params["status"], params.get("filepath")
            else:
                self._early_end = key, params
            return
        tab = self.top(params["context"])
        if context := self.known.get(params["context"]):
            context.navigation, context.abandoned = None, 0.0
        # A tab that was opened only for a download closes at once.
        closed = self._last_closed[1] if self._last_closed and self._last_closed[0] == tab else None
        opener = (top := self.known.get(tab) or closed) and top.opener
        tabs = {tab, self.top(opener)} if opener else {tab}
        self.downloads.append(DownloadState(key, tabs, params["suggestedFilename"]))
        # Of one that fails at once, Firefox may tell the end before the beginning.
        early, self._early_end = self._early_end, None
        if early and early[0] == key:
            self._on_download("downloadEnd", early[1])

    def _on_prompt(self, event: str, params: Message) -> None:
        tab = self.known.get(self.top(params["context"]))
        if tab is None:
            return
        if event == "userPromptOpened":
            tab.dialog = Dialog(
                kind=params["type"],
                message=params["message"],
                default=params.get("defaultValue") or "",
                answer=_ANSWERS.get(params.get("handler", "ignore")),
            )
        elif tab.dialog and not tab.dialog.answer:
            if tab.dialog.kind == "beforeunload" and not params["accepted"]:
                tab.navigation = None
            tab.dialog = None
