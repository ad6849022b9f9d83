"""What BiDi's events have told us about each tab and frame."""

from __future__ import annotations

import time
from typing import Literal

import attrs

from egosnap.backend import Dialog
from egosnap_selenium._connection import Message

Answer = Literal["accepted", "dismissed"]
EVENTS = ["browsingContext", "script.message"]


@attrs.define
class Context:
    parent: str | None = None
    navigation: str | None = None
    """The navigation that has begun and has not yet brought a document."""
    replaced: float = 0.0
    """When its document was last replaced."""
    loaded: bool = True
    """Whether its document has fired `load`, as far as we have seen."""
    dialog: Dialog | None = None


class Contexts:
    """Changed only by the connection's reader, under its lock."""

    def __init__(self) -> None:
        self.known: dict[str, Context] = {}
        self.messages: dict[str, str] = {}
        """The last message on each channel that is listened to."""

    def add_tree(self, contexts: list[Message], parent: str | None = None) -> None:
        for context in contexts:
            self.known.setdefault(context["context"], Context(parent))
            self.add_tree(context["children"] or [], context["context"])

    def tabs(self) -> list[str]:
        return [name for name, context in list(self.known.items()) if context.parent is None]

    def tab_of(self, frame: str) -> Context | None:
        context = self.known.get(frame)
        return self.tab_of(context.parent) if context and context.parent else context

    def open_dialog(self, frame: str) -> Dialog | None:
        tab = self.tab_of(frame)
        return tab.dialog if tab and tab.dialog and not tab.dialog.answer else None

    def _forget(self, name: str) -> None:
        self.known.pop(name, None)
        for child in [child for child, context in self.known.items() if context.parent == name]:
            self._forget(child)

    def on_event(self, method: str, params: Message) -> None:
        event = method.partition(".")[2]
        if event == "message":
            if params["channel"] in self.messages:
                self.messages[params["channel"]] = params["data"].get("value", "")
            return
        name = params.get("context", "")
        if event == "contextCreated":
            self.known.setdefault(name, Context(params.get("parent")))
        elif event == "contextDestroyed":
            self._forget(name)
        elif event.startswith("userPrompt"):
            self._on_prompt(event, params)
        elif context := self.known.get(name):
            self._on_navigation(context, event, params.get("navigation"))

    @staticmethod
    def _on_navigation(context: Context, event: str, navigation: str | None) -> None:
        if event == "navigationStarted":
            context.navigation = navigation or "unnamed"
        elif event == "navigationCommitted":
            context.replaced, context.loaded = time.monotonic(), False
        elif event == "load":
            context.loaded = True
        own = navigation in (None, context.navigation) or context.navigation == "unnamed"
        if event == "downloadWillBegin" or (
            own and event not in ("navigationStarted", "historyUpdated")
        ):
            context.navigation = None

    def _on_prompt(self, event: str, params: Message) -> None:
        tab = self.tab_of(params["context"])
        if tab is None:
            return
        if event == "userPromptOpened":
            answers: dict[str, Answer] = {"accept": "accepted", "dismiss": "dismissed"}
            tab.dialog = Dialog(
                kind=params["type"],
                message=params["message"],
                default=params.get("defaultValue") or "",
                answer=answers.get(params.get("handler", "ignore")),
            )
        elif tab.dialog and not tab.dialog.answer:
            tab.dialog = None
