"""The classic backend: the injected script over plain WebDriver."""

from __future__ import annotations

import base64
import contextlib
import json
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.webelement import WebElement

from egosnap import (
    Capability,
    DialogOpenError,
    DocumentGoneError,
    MalformedTargetError,
    PageClosedError,
    PageTimeoutError,
    StaleRefError,
    UnsupportedError,
)
from egosnap.backend import (
    Aim,
    Click,
    Dialog,
    Download,
    Element,
    Gesture,
    Obstacle,
    Point,
    Receipt,
    Upload,
)
from egosnap_script import Reply, ScriptBackend, Stroke, decode_element, new_channel
from egosnap_selenium._classic.downloads import WatchedFolder
from egosnap_selenium._classic.evaluation import evaluate
from egosnap_selenium._classic.frames import inner_frame, tab_of
from egosnap_selenium._classic.loading import ClassicLoading
from egosnap_selenium._driver.driver import Session
from egosnap_selenium._driver.grid_files import node_paths
from egosnap_selenium._wire.actions import action_sources
from egosnap_selenium._wire.http import ELEMENT_KEY

_UNANSWERED = (DialogOpenError, DocumentGoneError, PageClosedError, PageTimeoutError)
_PRESS_WAIT = 1.0
_SAVING_WAIT = 10.0
_DOUBLE_CLICK_TIME = 0.5
_DOUBLE_CLICK_DISTANCE = 8
_INPUT_TIMEOUT = 35.0
"""A driver may not answer until the page that the input asked for has loaded."""
_CAPABILITIES = frozenset(
    {
        Capability.SCRIPTS, Capability.LAYOUT, Capability.FRAMES, Capability.INPUT, Capability.TABS,
        Capability.DIALOGS, Capability.UPLOADS, Capability.SCREENSHOTS, Capability.WEB_ELEMENTS,
    }
)  # fmt: skip


class ClassicBackend(ClassicLoading, ScriptBackend):
    name = "classic"
    relays_receipts = True
    drops_natively = False

    def __init__(self, session: Session, viewport: tuple[int, int] | None) -> None:
        ScriptBackend.__init__(self)
        ClassicLoading.__init__(self, session, viewport)
        self._downloads = session.downloads and WatchedFolder(session.downloads)
        self.capabilities = _CAPABILITIES | ({Capability.DOWNLOADS} if self._downloads else set())
        self.input_by_frame = session.browser == "firefox"
        self._last_click = (0.0, 0.0), -math.inf
        self._armed: tuple[str, str] | None = None
        """The frame whose gate was last armed, and the token of its receipt."""
        self._seen: str | None = None
        """What is known of that receipt without asking the page."""

    def run_script(
        self, frame: str, request: str, timeout: float, roots: Sequence[Any], notify: bool
    ) -> Reply:
        token = new_channel() if notify else ""
        if notify:
            self._armed, self._seen = (frame, token), None
        text, inner = self._frames.call(frame, "run", request, token, timeout=timeout)
        return Reply(text, [inner_frame(frame, element[ELEMENT_KEY]) for element in inner])

    def evaluate(self, tab: str, expression: str, timeout: float) -> Any:
        return evaluate(self._frames, tab, expression, timeout)

    def prepare(self, aim: Aim, scroll: bool) -> Point | Obstacle:
        with self.input_lock, self._frames.held():
            return super().prepare(aim, scroll)

    def perform(self, aim: Aim, gesture: Gesture, point: Point) -> Receipt | Obstacle:
        with self.input_lock, self._frames.held(), contextlib.ExitStack() as afterwards:
            self._armed = None
            if isinstance(gesture, Click):
                self._keep_apart(point, afterwards)
            if isinstance(gesture, Upload) and gesture.click:
                self._catch_choosers(aim.element.frame, True)
                afterwards.callback(self._catch_choosers, aim.element.frame, False)
            result = super().perform(aim, gesture, point)
            if result == Obstacle("unfocusable") and aim.frames and self._wake(aim.frames):
                return super().perform(aim, gesture, point)
            return result

    def _keep_apart(self, point: Point, afterwards: contextlib.ExitStack) -> None:
        """Drivers count two quick clicks on one spot as a double click."""
        spot, when = self._last_click
        if math.dist(spot, (point.x, point.y)) < _DOUBLE_CLICK_DISTANCE:
            time.sleep(max(0, when + _DOUBLE_CLICK_TIME - time.monotonic()))

        @afterwards.callback
        def note() -> None:
            self._last_click = (point.x, point.y), time.monotonic()

    def _wake(self, frames: Sequence[Element]) -> bool:
        """WebKit lets another site's frame move the focus only once it has had real input."""
        self._armed = None
        with contextlib.suppress(*_UNANSWERED):
            for frame in reversed(frames):
                self._frames.call(frame.frame, "focusFrame", frame.handle)
                tap = [Stroke("keydown", "Shift"), Stroke("keyup", "Shift")]
                self._perform_actions(tab_of(frame.frame), tap)
            return True
        return False

    def send_input(self, frame: str, strokes: Sequence[Stroke]) -> None:
        releases = [index for index, stroke in enumerate(strokes) if stroke.kind == "up"]
        if not (self._armed and releases and releases[-1]):
            self._perform_actions(frame, strokes)
            return
        # The release may close the tab or leave the origin, and no receipt outlives that.
        # So learn first whether the gate saw the press.
        try:
            self._perform_actions(frame, strokes[: releases[-1]])
            with contextlib.suppress(*_UNANSWERED):
                self._seen = self._press_status(self._armed[0]) or self._seen
        finally:
            self._perform_actions(frame, strokes[releases[-1] :])

    def _press_status(self, frame: str) -> str | None:
        """A driver may answer before the page has had the event, so wait a little for it."""
        deadline = time.monotonic() + _PRESS_WAIT
        while (status := self._command(frame, "receipt")["status"]) == "waiting":
            if time.monotonic() > deadline:
                return None
            time.sleep(0.01)
        return str(status)

    def _perform_actions(self, frame: str, strokes: Sequence[Stroke]) -> None:
        params = {"actions": action_sources(strokes)}
        prompts, tab = self._frames.prompts, tab_of(frame)
        with self._frames.inside(frame):
            answered = prompts.answered.get(tab)
            self._wire.send(Command.W3C_ACTIONS, params, _INPUT_TIMEOUT + 0.05 * len(strokes))
            opened = prompts.look(tab) or prompts.answered.get(tab) is not answered
            if opened and any(stroke.kind in ("down", "up", "keydown") for stroke in strokes):
                # The gate cancels what is astray, so the handler that opened it was the target's.
                self._seen = "arrived"

    def _ask_receipt(self) -> str | None:
        assert self._armed
        frame, token = self._armed
        status: str | None = self._frames.call(frame, "receipt", token)
        return status

    def relayed_receipt(self, frame: str, wait: float) -> str | None:
        if not wait:
            return None
        deadline = time.monotonic() + wait
        status = None
        while time.monotonic() < deadline:
            try:
                status = self._ask_receipt()
                break
            except DocumentGoneError:
                time.sleep(0.05)
            except _UNANSWERED:
                break
        if not status and self._seen == "begun":
            return "arrived"
        return status or self._seen

    def _catch_choosers(self, frame: str, on: bool) -> None:
        with contextlib.suppress(*_UNANSWERED):
            self._frames.call(frame, "catchChoosers", on)

    def set_files(self, frame: str, paths: Sequence[Path]) -> None:
        with self._frames.inside(frame):
            text = "\n".join(node_paths(self._session.driver, self._session.wire, paths))
            element = self._frames.call(frame, "readyFileInput")
            params = {"id": element[ELEMENT_KEY], "text": text}
            self._wire.send(Command.SEND_KEYS_TO_ELEMENT, params)

    def downloads(self, tab: str, patience: float, timeout: float) -> Sequence[Download]:
        patience, self._saving = max(patience, _SAVING_WAIT * self._saving), False
        return self._downloads.collect(patience, timeout) if self._downloads else ()

    def screenshot(self, tab: str, full_page: bool) -> bytes:
        if full_page:
            raise UnsupportedError(
                "The classic backend can capture only the viewport. Scroll and take several, "
                "or use the bidi backend."
            )
        with self._frames.inside(tab):
            return base64.b64decode(self._wire.send(Command.SCREENSHOT))

    @contextlib.contextmanager
    def native_element(self, aim: Aim) -> Iterator[WebElement]:
        frame = aim.element.frame
        with self._frames.inside(frame):
            element = self._frames.call(frame, "elementOf", aim.element.handle)
            if element is None:
                raise StaleRefError("The element has been removed. Take a new snapshot.")
            with self._frames.lent():
                yield self._session.driver.create_web_element(element[ELEMENT_KEY])

    def element_of(self, native: object, frames: Sequence[str]) -> Element | None:
        if not isinstance(native, WebElement):
            kind = type(native).__name__
            raise MalformedTargetError(f"A target is a string, a Node or a WebElement, not {kind}.")
        with self._frames.held():
            for frame in frames:
                with contextlib.suppress(DocumentGoneError):
                    text = self._frames.call(frame, "addressOf", {ELEMENT_KEY: native.id})
                    if address := json.loads(text):
                        return decode_element(frame, address["identity"], address["lineage"])
        return None

    def dialog(self, tab: str) -> Dialog | None:
        prompts = self._frames.prompts
        with contextlib.suppress(PageClosedError), self._frames.in_tab(tab):
            return prompts.look(tab) or prompts.answered.pop(tab, None)
        return None

    def answer_dialog(self, tab: str, accept: bool, text: str | None) -> None:
        with self._frames.in_tab(tab):
            self._frames.prompts.answer(accept, text)
