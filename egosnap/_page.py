"""A tab: reading it and acting on it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs

from egosnap import _fields
from egosnap._acting import Act
from egosnap._addresses import url_of, without_credentials
from egosnap._fields import KEYING, POINTING, TYPING
from egosnap._keys import chords_for, parse_chord, parse_modifiers
from egosnap._layout import lay_out
from egosnap._outcome import Outcome
from egosnap._reader import LOAD_TIMEOUT, Reader
from egosnap._render import address
from egosnap._resolve import Resolver, Target
from egosnap._snapshot import Node, Snapshot, View
from egosnap._text import printable
from egosnap._tree import Tree
from egosnap.backend import (
    Captured,
    Click,
    Dialogs,
    Document,
    Evaluation,
    History,
    Hover,
    Keys,
    Navigation,
    Tabs,
)
from egosnap.errors import DialogOpenError, UsageError

if TYPE_CHECKING:
    from egosnap._browser import Browser


class Page:
    """One tab. Get it from `Browser.open`, `Browser.page` or `Browser.pages`."""

    def __init__(self, browser: Browser, reader: Reader, timeout: float) -> None:
        self.timeout = timeout
        """The seconds that an action waits for its target."""
        self._browser = browser
        self._reader = reader
        self._backend = reader.session.backend
        self._lock = threading.RLock()
        self._interrupted: View | None = None
        """The page as it was before the action that a dialog is holding up."""

    def snapshot(
        self, *, within: Target | None = None, urls: bool = False, locators: bool | None = None
    ) -> Snapshot:
        """Read the page, changing nothing.

        `urls` prints the addresses of links. `locators` prints a `loc=` for every ref (True) or for
        none (False); by default, for those that have a lasting handle of their own.
        """
        resolver = None if within is None else Resolver.of(self._reader, within)
        dialog = None
        try:
            view = self._reader.read()
        except DialogOpenError:
            assert isinstance(self._backend, Dialogs)
            dialog, resolver = self._backend.dialog(self._reader.tab), None
            title, url = self._reader.last_seen
            blank = Document(identity="", url=url, title=title, root=Captured(role="document"))
            tree = Tree(self._reader.tab, blank)
            view = View(tree, tree)
        root = view.tree.root
        if resolver:
            root = resolver.resolve(view).place or root
        lines = list(lay_out(root).lines())
        view, printer = self._reader.printer(view, (line for _, line in lines), locators, urls)
        return Snapshot(
            title=view.tree.document.title,
            url=without_credentials(view.tree.document.url),
            dialog=dialog,
            view=view,
            root=root,
            lines=lines,
            printer=attrs.evolve(printer, all_options=bool(root.node.options)),
        )

    def inspect(self, target: Target) -> Node:
        """Describe any one element, even a hidden or plain one. It does not wait."""
        resolver = Resolver.of(self._reader, target)
        view = self._reader.read()
        return resolver.node_of(resolver.resolve(view), view)

    def evaluate(self, expression: str) -> Any:
        """Run JavaScript in the page's own realm, and return its awaited result as JSON data."""
        if not isinstance(self._backend, Evaluation):
            raise self._reader.session.lacks("run scripts")
        return self._backend.evaluate(self._reader.tab, expression, LOAD_TIMEOUT)

    def goto(self, url: str | os.PathLike[str]) -> Outcome:
        """Open a URL or a file in this tab, and return once it can be read."""
        backend, tab, full = self._backend, self._reader.tab, url_of(url)
        if not isinstance(backend, Navigation):
            raise self._reader.session.lacks("navigate")

        def steps(act: Act) -> str:
            act.guard()
            backend.navigate(tab, full, LOAD_TIMEOUT)
            return f"opened {address(full)}"

        return self._act("goto", steps, url=without_credentials(full))

    def back(self) -> Outcome:
        return self._traverse("back", -1, "went back")

    def forward(self) -> Outcome:
        return self._traverse("forward", 1, "went forward")

    def reload(self) -> Outcome:
        return self._traverse("reload", 0, "reloaded")

    def _traverse(self, name: str, delta: int, summary: str) -> Outcome:
        backend = self._backend
        if not isinstance(backend, History):
            raise self._reader.session.lacks("use the history")

        def steps(act: Act) -> str:
            act.guard()
            backend.traverse(self._reader.tab, delta, LOAD_TIMEOUT)
            return summary

        return self._act(name, steps)

    def click(
        self,
        target: Target,
        *,
        button: Literal["left", "middle", "right"] = "left",
        count: int = 1,
        modifiers: Sequence[str] = (),
    ) -> Outcome:
        """Click with the real pointer. If that navigates, return once the new page can be read."""
        if button not in ("left", "middle", "right") or count not in (1, 2):
            raise UsageError("button is left, middle or right, and count is 1 or 2.")
        click = Click(button=button, count=count, modifiers=parse_modifiers(modifiers))
        verb = ("double-" if count == 2 else "" if button == "left" else f"{button}-") + "click"

        def steps(act: Act) -> str:
            return f"{verb}ed {act.send(verb, act.resolver(target), POINTING, click)}"

        return self._act("click", steps, **attrs.asdict(click))

    def hover(self, target: Target) -> Outcome:
        def steps(act: Act) -> str:
            needs = POINTING - {"enabled"}
            return f"hovered over {act.send('hover over', act.resolver(target), needs, Hover())}"

        return self._act("hover", steps)

    def fill(self, target: Target, text: str) -> Outcome:
        """Replace a field's content, and check that the page kept it. Dates are given as ISO."""
        _require_text(text)
        return self._act("fill", lambda act: _fields.fill(act, target, text), text=text)

    def type(self, target: Target, text: str) -> Outcome:
        """Type into a field key by key, after what it holds."""
        _require_text(text)
        if not text:
            raise UsageError('There is nothing to type. To empty a field, fill it with "".')

        def steps(act: Act) -> str:
            keys = Keys(chords_for(text))
            return f"typed into {act.send('type into', act.resolver(target), TYPING, keys)}"

        return self._act("type", steps, text=text)

    def press(self, key: str, target: Target | None = None) -> Outcome:
        """Press a key or a chord, such as `Enter` or `Control+a`, on a target or where focus is."""
        chord = parse_chord(key)

        def steps(act: Act) -> str:
            if target is None:
                subject = act.send("press a key on", None, frozenset(), Keys([chord], focus=False))
            else:
                subject = act.send("press a key on", act.resolver(target), KEYING, Keys([chord]))
            secret = subject.place and subject.place.node.secret and len(chord[-1]) == 1
            shown = "a key" if secret else printable("+".join(chord).replace(" ", "Space"))
            return f"pressed {shown} on {subject}"

        return self._act("press", steps, key=key)

    def select(self, target: Target, option: str | Sequence[str]) -> Outcome:
        """Choose by visible words, or else by value, in a select or a custom combobox."""
        labels = [option] if isinstance(option, str) else list(option)
        for label in labels:
            _require_text(label)
        return self._act("select", lambda act: _fields.select(act, target, labels), options=labels)

    def check(self, target: Target) -> Outcome:
        return self._act("check", lambda act: _fields.set_checked(act, target, True))

    def uncheck(self, target: Target) -> Outcome:
        return self._act("uncheck", lambda act: _fields.set_checked(act, target, False))

    def accept_dialog(self, text: str | None = None) -> Outcome:
        """Accept the open native dialog, giving `text` to a prompt."""
        return self._answer("accept", text)

    def dismiss_dialog(self) -> Outcome:
        return self._answer("dismiss", None)

    def _answer(self, verb: str, text: str | None) -> Outcome:
        backend, tab = self._backend, self._reader.tab
        if not isinstance(backend, Dialogs):
            raise self._reader.session.lacks("answer dialogs")

        def steps(act: Act) -> str:
            dialog = backend.dialog(tab)
            if dialog is None or dialog.answer:
                raise UsageError("No dialog is open. Take a snapshot to see the page.")
            act.guard()
            act.resume()
            backend.answer_dialog(tab, verb == "accept", text)
            act.settle([tab])
            return f"{verb}ed the {dialog.kind} dialog"

        return self._act(f"{verb}_dialog", steps, **({} if text is None else {"text": text}))

    def close(self) -> None:
        """Close the tab. Its refs die with it."""
        if isinstance(self._backend, Tabs):
            self._backend.close_tab(self._reader.tab)
        self._reader.session.refs.retire_tab(self._reader.tab, "its tab has been closed")

    def _act(self, name: str, steps: Callable[[Act], str], **arguments: Any) -> Outcome:
        with self._lock:
            return Act(self, name, arguments).run(steps)


def _require_text(text: object) -> None:
    if not isinstance(text, str):
        raise UsageError(f"Give the text as a string, not as {type(text).__name__}.")
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise UsageError("The text holds half of a surrogate pair. Give whole characters.")
