"""The course of an action: resolve, guard, prepare, perform, observe."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from egosnap._addresses import without_credentials
from egosnap._diff import Diff, compare
from egosnap._layout import lay_out
from egosnap._obstacles import FINAL, refusal
from egosnap._outcome import Action, Outcome
from egosnap._reader import Reader
from egosnap._refs import Claim, frames_around
from egosnap._resolve import Resolver, Subject, Target
from egosnap._settle import settle
from egosnap._snapshot import View
from egosnap._text import essence, text_of
from egosnap.backend import (
    Activity,
    Aim,
    Dialogs,
    Element,
    Gesture,
    Input,
    Need,
    Obstacle,
    Point,
    Receipt,
    Tabs,
    Watching,
)
from egosnap.errors import (
    DialogOpenError,
    DocumentGoneError,
    PageClosedError,
    TargetNotFoundError,
    UnknownResultError,
)

if TYPE_CHECKING:
    from egosnap._page import Page

_PAUSES = (0.0, 0.01, 0.02, 0.05, 0.1)
_GONE = ("navigated", "removed", "changed")
_MAX_CHANGES = 2400
"""The most characters of changed lines that an outcome prints."""
_SECRET_ARGUMENTS = ("text", "key")


class Act:
    """One call of one of a page's actions, which may take several gestures."""

    def __init__(self, page: Page, name: str, arguments: Mapping[str, Any]) -> None:
        self.reader: Reader = page._reader
        self.backend = self.reader.session.backend
        self.action = Action(name=name, page=page, arguments=_masked(arguments))
        self._arguments = arguments
        self._page = page
        self._deadline = time.monotonic() + page.timeout
        self._before: View | None = None
        self._touched = False
        self._guarded: Element | None = None
        self._activity = Activity()
        self._notices: list[str] = []
        self._tabs: Sequence[str] | None = None
        self.view: View
        """The latest reading of the page."""

    def run(self, steps: Callable[[Act], str]) -> Outcome:
        """Call `steps`, which acts and says what it did, and tell the plugins how it ended."""
        after = self.reader.session.plugins.hook.egosnap_after_action
        try:
            outcome = self._observe(steps(self))
        except Exception as error:
            after(action=self.action, outcome=None, error=error)
            raise
        after(action=self.action, outcome=outcome, error=None)
        return outcome

    @property
    def input(self) -> Input:
        if not isinstance(self.backend, Input):
            raise self.reader.session.lacks(self.action.name)
        return self.backend

    def attempts(self) -> Iterator[bool]:
        """Count off attempts with growing pauses. Yield True for the last."""
        for pause in itertools.chain(_PAUSES, itertools.repeat(_PAUSES[-1])):
            time.sleep(pause)
            yield time.monotonic() >= self._deadline

    def look(self) -> View:
        self.view = self.reader.read()
        return self.view

    def find(self, resolver: Resolver) -> Subject:
        """Wait for the target to exist, and show it to the plugins."""
        for last in self.attempts():
            try:
                subject = resolver.resolve(self.look())
                self.guard(subject, resolver)
                return subject
            except (TargetNotFoundError, DocumentGoneError):
                if last:
                    raise
        raise AssertionError

    def guard(self, subject: Subject | None = None, resolver: Resolver | None = None) -> None:
        hooks = self.reader.session.plugins.hook
        if subject and subject.claim.element == self._guarded:
            return
        self._guarded = subject.claim.element if subject else None
        if not (
            hooks.egosnap_before_action.get_hookimpls()
            or hooks.egosnap_after_action.get_hookimpls()
        ):
            return
        node, secret = None, False
        if subject:
            place = subject.place or self.reader.read_element(subject.claim.element).root
            node = self.view.node(
                place, None if subject.place or not resolver else resolver.locator
            )
            secret = place.node.secret
        arguments = _masked(self._arguments) if secret else self._arguments
        self.action = attrs.evolve(self.action, node=node, arguments=arguments)
        hooks.egosnap_before_action(action=self.action)

    def resolver(self, target: Target) -> Resolver:
        self.action = attrs.evolve(self.action, target=self.action.target or str(target))
        return Resolver.of(self.reader, target)

    def focused(self) -> Subject:
        """Return whatever has the keyboard."""
        tree = self.look().source
        frame = tree.frames[tree.tab]
        while (place := frame.places.get(frame.document.focus)) and place.node.frame in tree.frames:
            if not tree.frames[place.node.frame].document.identity:
                break
            frame = tree.frames[place.node.frame]
        root = frame.places[frame.document.root.handle]
        if place and place.node.control:
            claim = Claim.on(place, tree)
        else:
            claim = Claim(
                element=root.element, witnesses=(), frames=frames_around(root), summary="the page"
            )
        subject = Subject(claim=claim, place=self.view.tree.find((place or root).key))
        self.guard(subject)
        return subject

    def send(
        self,
        verb: str,
        resolver: Resolver | None,
        needs: frozenset[Need],
        gesture: Gesture,
        subject: Subject | None = None,
    ) -> Subject:
        """Wait until the target can take a gesture, send it once, and let the page settle."""
        backend = self.input
        for attempt, last in enumerate(self.attempts()):
            if attempt or subject is None:
                subject = self.find(resolver) if resolver else self.focused()
            aim = attrs.evolve(subject.aim(self.reader.tab), needs=needs)
            point = backend.prepare(aim, scroll=attempt % 2 == 1) if needs else Point(0, 0)
            result = point if isinstance(point, Obstacle) else self._perform(aim, gesture, point)
            if isinstance(result, Receipt):
                _check(result, verb, subject)
                return subject
            if resolver and subject.pinned and result.kind in _GONE:
                raise resolver.stale(subject, result)
            if last or result.kind in FINAL:
                raise refusal(verb, subject, result, self.reader, self.view)
        raise AssertionError

    def _perform(self, aim: Aim, gesture: Gesture, point: Point) -> Receipt | Obstacle:
        frames = [aim.element.frame, *(frame.frame for frame in aim.frames)]
        try:
            self.begin(frames)
        except DocumentGoneError:
            return Obstacle("navigated")
        result = self.input.perform(aim, gesture, point)
        if isinstance(result, Receipt):
            self.settle(frames)
        return result

    def begin(self, frames: Sequence[str]) -> None:
        """Note how things stand, just before the page is first touched."""
        if self._tabs is None and isinstance(self.backend, Tabs):
            self._tabs = self.backend.tabs()
        if not self._touched:
            self._before = getattr(self, "view", None)
        if isinstance(self.backend, Watching):
            self.backend.watch(frames)

    def resume(self) -> None:
        """Take over from the action that opened a dialog."""
        self._before, self._page._interrupted = self._page._interrupted, None
        self._touched = True
        self.begin([])

    def settle(self, frames: Sequence[str]) -> None:
        self._touched = True
        with contextlib.suppress(PageClosedError):
            self._activity = settle(self.reader, frames)
            self._notices += self._activity.notices

    def _observe(self, summary: str) -> Outcome:
        before = self._before
        title, url = self.reader.last_seen
        url = before.tree.document.url if before else url
        outcome = Outcome(summary=summary, url=without_credentials(url), title=title)
        try:
            after = self.look()
        except DialogOpenError:
            after, self._page._interrupted = None, before
        except PageClosedError:
            return attrs.evolve(outcome, notes=("the tab has closed",))
        if isinstance(self.backend, Dialogs):
            outcome = attrs.evolve(outcome, dialog=self.backend.dialog(self.reader.tab))
        if self._tabs is not None and isinstance(self.backend, Tabs):
            opened = [tab for tab in self.backend.tabs() if tab not in self._tabs]
            pages = tuple(map(self._page._browser._page_of, opened))
            notes = (
                "a new tab opened; it is in new_pages, and this page is still the current one",
            )
            outcome = attrs.evolve(outcome, new_pages=pages, notes=notes * len(pages))
        if after is None:
            return outcome

        document = after.tree.document
        same = before is not None and before.tree.document.identity == document.identity
        shown = essence(text_of(document.root)) if self._notices else ""
        busy = ("the page was still busy; wait for what you expect",) * (
            same and self._activity.busy
        )
        return attrs.evolve(
            outcome,
            url=without_credentials(document.url),
            title=document.title,
            navigated=not same or document.url != url,
            changes=self._changes(before if same else None, after) if before else Diff(),
            notices=tuple(n for n in dict.fromkeys(self._notices) if essence(n) not in shown),
            notes=outcome.notes + busy,
        )

    def _changes(self, before: View | None, after: View) -> Diff:
        old = list(lay_out(before.tree.root).lines()) if before else []
        new = list(lay_out(after.tree.root).lines())
        return compare(old, new, lambda lines: self.reader.printer(after, lines)[1], _MAX_CHANGES)


def _masked(arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    return {k: "(hidden)" if k in _SECRET_ARGUMENTS else v for k, v in arguments.items()}


def _check(receipt: Receipt, verb: str, subject: Subject) -> None:
    if receipt.status == "interrupted":
        raise UnknownResultError(
            f"The input to {verb} {subject} began on it, but the page changed and the rest was "
            "cancelled. Take a snapshot to see where things stand before trying again."
        )
    if receipt.status == "lost":
        raise UnknownResultError(
            f"The input to {verb} {subject} was sent, but was not seen to arrive. "
            "Take a snapshot to see where things stand before trying again."
        )
