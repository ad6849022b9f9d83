"""Real input over plain WebDriver, and learning whether it arrived, with no events to say so."""

import contextlib
import json
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
from selenium.webdriver.remote.command import Command

from egosnap import DialogOpenError, DocumentGoneError, PageClosedError, PageTimeoutError
from egosnap.backend import Click, Element, Point
from egosnap_script import Stroke, new_channel
from egosnap_selenium._classic.frames import Frames, tab_of
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._driver.grid_files import node_paths
from egosnap_selenium._wire.actions import action_sources
from egosnap_selenium._wire.http import ELEMENT_KEY
from egosnap_selenium._wire.polling import attempts

_UNANSWERED = (DialogOpenError, DocumentGoneError, PageClosedError, PageTimeoutError)
_PRESS_WAIT = 1.0
_DOUBLE_CLICK_TIME = 0.5
_DOUBLE_CLICK_DISTANCE = 8
_INPUT_TIMEOUT = 35.0
"""A driver may not answer until the page that the input asked for has loaded."""


class Input:
    def __init__(self, driver: Driver, frames: Frames) -> None:
        self._driver = driver
        self._frames = frames
        self._last_click = (0.0, 0.0), -math.inf
        self._armed: tuple[str, str] | None = None
        """The frame whose gate was last armed, and the token of its receipt."""
        self._seen: str | None = None
        """What is known of that receipt without asking the page."""
        self._scripted: Click | None = None
        """The click whose events the script is to make, when the pointer reaches the target."""

    def arm(self, frame: str) -> tuple[str, dict[str, object] | None]:
        """Begin to follow a frame's gate. Return the arguments that js/classic.js needs for it."""
        self._armed, self._seen = (frame, new_channel()), None
        return self._armed[1], attrs.asdict(self._scripted) if self._scripted else None

    def disarm(self) -> None:
        self._armed = None

    @contextlib.contextmanager
    def scripting(self, click: Click) -> Iterator[None]:
        self._scripted = click
        try:
            yield
        finally:
            self._scripted = None

    @contextlib.contextmanager
    def apart_from_last_click(self, point: Point) -> Iterator[None]:
        """Drivers count two quick clicks on one spot as a double click, so wait if need be."""
        spot, when = self._last_click
        if math.dist(spot, (point.x, point.y)) < _DOUBLE_CLICK_DISTANCE:
            time.sleep(max(0, when + _DOUBLE_CLICK_TIME - time.monotonic()))
        try:
            yield
        finally:
            self._last_click = (point.x, point.y), time.monotonic()

    def wake(self, frames: Sequence[Element]) -> bool:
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
        if self._scripted:
            # WebKit never answers if a dialog opens while more moves of the same call are to come.
            for stroke in strokes:
                self._perform_actions(frame, [stroke])
            return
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
        for _ in attempts(_PRESS_WAIT, 0.01):
            text, _frames = self._frames.call(frame, "run", '{"command": "receipt"}')
            if (status := json.loads(text)["status"]) != "waiting":
                return str(status)
        return None

    def _perform_actions(self, frame: str, strokes: Sequence[Stroke]) -> None:
        params = {"actions": action_sources(strokes)}
        timeout = _INPUT_TIMEOUT + 0.05 * len(strokes)
        prompts, tab = self._frames.prompts, tab_of(frame)
        with self._frames.inside(frame):
            answered = prompts.answered.get(tab)
            self._driver.wire.send(Command.W3C_ACTIONS, params, timeout)
            opened = prompts.look(tab) or prompts.answered.get(tab) is not answered
            presses = any(stroke.kind in ("down", "up", "keydown") for stroke in strokes)
            if opened and (presses or self._scripted):
                # The gate cancels input that misses, so the target's own handler opened the dialog.
                self._seen = "arrived"

    def relayed_receipt(self, frame: str, wait: float) -> str | None:
        if not (wait and self._armed):
            return None
        (armed, token), status = self._armed, None
        with contextlib.suppress(*_UNANSWERED):
            for _ in attempts(wait, 0.05):
                with contextlib.suppress(DocumentGoneError):
                    status = self._frames.call(armed, "receipt", token)
                    break
        if not status and self._seen == "begun":
            return "arrived"
        return status or self._seen

    def catch_choosers(self, frame: str, on: bool) -> None:
        with contextlib.suppress(*_UNANSWERED):
            self._frames.call(frame, "catchChoosers", on)

    def set_files(self, frame: str, paths: Sequence[Path]) -> None:
        with self._frames.inside(frame):
            text = "\n".join(node_paths(self._driver, paths))
            element = self._frames.call(frame, "readyFileInput")
            params = {"id": element[ELEMENT_KEY], "text": text}
            self._driver.wire.send(Command.SEND_KEYS_TO_ELEMENT, params)
