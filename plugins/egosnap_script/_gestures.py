"""Sending one gesture through the script's gate."""

import contextlib
import time
from collections.abc import Iterator, Sequence

import attrs

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    PageClosedError,
    PageTimeoutError,
)
from egosnap.backend import (
    Aim,
    Choose,
    Click,
    Drag,
    Gesture,
    Hover,
    Insert,
    Keys,
    Obstacle,
    Point,
    Receipt,
    Scroll,
    Upload,
)
from egosnap_script._host import RefusedError, ScriptHost, Stroke, UnansweredError

_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_LAST_EVENTS = {"left": ["click"], "middle": ["auxclick"], "right": ["contextmenu", "auxclick"]}
_MODIFIERS = ("Alt", "Control", "Meta", "Shift")
_INTERRUPTIONS = (DialogOpenError, DocumentGoneError, PageClosedError)
_HOVER_ATTEMPTS = 4
_RELAY_WAIT = 1.0
_CHOOSER_WAIT = 2.0
_DRAG_STEPS = 6


def find_point(host: ScriptHost, aim: Aim, scroll: bool) -> Point:
    points = [host._command_on(aim, "aim", scroll=scroll)]
    for frame in aim.frames:
        points.append(host._command_on(frame, "throughFrame", point=points[-1]))
    *inner, outer = (Point(point["x"], point["y"]) for point in points)
    return attrs.evolve(outer, inner=inner)


@attrs.frozen
class Performer:
    """Each method returns a receipt, or raises `RefusedError` if nothing reached the page."""

    host: ScriptHost
    aim: Aim
    point: Point

    def perform(self, gesture: Gesture) -> Receipt:
        try:
            return self._perform(gesture)
        except UnansweredError:
            return Receipt("lost")

    def _perform(self, gesture: Gesture) -> Receipt:
        match gesture:
            case Click():
                return self._click(gesture)
            case Hover():
                return self._hover()
            case Keys():
                return self._keys(gesture)
            case Insert():
                return self._insert(gesture.text)
            case Choose():
                return self._choose(list(gesture.labels))
            case Scroll():
                return self._scroll(gesture)
            case Upload():
                return self._upload(gesture)
            case Drag():
                return self._drag(gesture)

    @property
    def _frame(self) -> str:
        return self.aim.element.frame

    @property
    def _keyboard(self) -> str:
        return self._frame if self.host.input_by_frame else self.aim.tab

    def _arm_pointer(self, ends: list[str]) -> None:
        self.host._command_on(
            self.aim, "armPointer", notify=True, ends=ends, point=_local(self.point)
        )

    def _routes(self, point: Point) -> dict[str, Point]:
        """Return the frames through which the pointer might reach the target, likeliest first."""
        if not self.host.input_by_frame:
            return {self.aim.tab: point}
        frames = [self._frame, *(frame.frame for frame in self.aim.frames)]
        return dict(zip(frames, [*point.inner, point], strict=True))

    def _move_onto(self) -> str:
        """Move until the target has seen the pointer, and return the frame that took it there.

        Just after a scroll, a browser may still route input by where a frame used to be, and
        input that is sent to a scaled or rotated frame misses.
        """
        for frame, spot in list(self._routes(self.point).items()) * _HOVER_ATTEMPTS:
            # A move to where the pointer already is fires nothing.
            self.host.send_input(frame, [_move(spot, 1), _move(spot)])
            if self.host._command(self._frame, "receipt")["hovered"]:
                return frame
        self.host._command(self._frame, "receipt", disarm=True)
        raise RefusedError(Obstacle("moving"))

    def _hover(self) -> Receipt:
        self._arm_pointer(["pointermove"])
        with contextlib.suppress(*_INTERRUPTIONS):
            self._move_onto()
        receipt = self._receipt(presumed="")
        if receipt.status == "lost":
            raise RefusedError(Obstacle("moving"))
        return receipt

    @contextlib.contextmanager
    def _pointing(self, ends: list[str]) -> Iterator[str]:
        """Bring the pointer to the target and arm the gate. Yield the frame to send input to."""
        if not self.aim.frames:
            self.host.send_input(self.aim.tab, [_move(self.point)])
        self._arm_pointer(ends)
        with self._shielded():
            yield self._move_onto() if self.aim.frames else self.aim.tab

    @contextlib.contextmanager
    def _shielded(self) -> Iterator[None]:
        """Cancel input that lands in the frames around the target's."""
        try:
            for frame in self.aim.frames:
                self.host._command_on(frame, "shield")
            yield
        finally:
            with contextlib.suppress(PageTimeoutError):
                for frame in self.aim.frames:
                    with contextlib.suppress(*_INTERRUPTIONS):
                        self.host._command(frame.frame, "receipt", disarm=True)

    def _click(self, click: Click) -> Receipt:
        down, up = (Stroke(kind, button=_BUTTONS[click.button]) for kind in ("down", "up"))
        press = [*(Stroke("keydown", key) for key in click.modifiers), down]
        release = [up, *[down, up] * (click.count - 1)]
        release += (Stroke("keyup", key) for key in reversed(click.modifiers))
        ends = ["dblclick"] if click.count > 1 else _LAST_EVENTS[click.button]
        with self._pointing(ends) as route:
            if self.host.relays_receipts:
                self._send(route, press + release)
                return self._receipt(presumed="")
            # The click may take the page, and its receipt, away. Get one for the press first.
            self._send(route, press)
            pressed = ""
            with contextlib.suppress(*_INTERRUPTIONS):
                pressed = self.host._command(self._frame, "receipt")["status"]
            self._send(route, release)
            return self._receipt(presumed="arrived" if pressed in ("begun", "arrived") else "")

    def _keys(self, keys: Keys) -> Receipt:
        count = sum(chord[-1] not in _MODIFIERS for chord in keys.chords)
        self.host._command_on(
            self.aim, "armKeys", notify=True, keys=count, focus=keys.focus, replace=keys.replace
        )
        with self._shielded():
            self._send(self._keyboard, [each for chord in keys.chords for each in _chord(chord)])
            return self._receipt(presumed="arrived")

    def _insert(self, text: str) -> Receipt:
        # The caller reads the field back, or says that a dialog kept it from doing so.
        with contextlib.suppress(DialogOpenError):
            if self.host._change(self.aim, "insert", text=text)["typed"]:
                # Older pages filter and validate on keyup, which inserting text does not fire.
                self._send(self._keyboard, _chord(["Shift"]))
        return Receipt()

    def _choose(self, labels: list[str]) -> Receipt:
        try:
            plan = self.host._change(self.aim, "choose", notify=True, labels=labels)
        except DialogOpenError:
            return Receipt()
        if "key" not in plan:
            return Receipt()
        receipt = None
        try:
            self._send(self._keyboard, _chord([plan["key"]]))
            receipt = self._receipt(presumed="arrived")
            return receipt
        finally:
            ending = {"labels": labels, "pressed": receipt == Receipt(), **plan}
            with contextlib.suppress(RefusedError, *_INTERRUPTIONS):
                self.host._command_on(self.aim.element, "finishChoice", **ending)

    def _scroll(self, scroll: Scroll) -> Receipt:
        answer = self.host._command_on(self.aim, "scroll", **attrs.asdict(scroll))
        if not answer:
            # Aiming scrolls the frames around it too, where the browser has not.
            with contextlib.suppress(RefusedError):
                if self.aim.frames:
                    find_point(self.host, self.aim, False)
            return Receipt()
        sideways = scroll.direction in ("left", "right")
        sides = ("left", "right") if sideways else ("above", "below")
        rest = zip(sides, (answer["before"], answer["after"]), strict=True)
        detail = " ".join(f"{side}={amount:.1f}x" for side, amount in rest)
        return Receipt("arrived" if answer["moved"] else "declined", detail)

    def _upload(self, upload: Upload) -> Receipt:
        host = self.host
        host._command_on(self.aim, "expectFiles")
        if upload.click and (clicked := self._click(Click())) != Receipt():
            return clicked
        deadline = time.monotonic() + _CHOOSER_WAIT
        while (state := host._command(self._frame, "chooser", count=len(upload.paths))).get(
            "waiting"
        ):
            if time.monotonic() > deadline:
                return Receipt("declined", "was clicked, but asked for no file")
            time.sleep(0.03)
            host.notice_chooser(self._frame)
        if "problem" in state:
            return Receipt("declined", state["problem"])
        try:
            host.set_files(self._frame, upload.paths)
            received = host._command(self._frame, "endTransfer").get("received")
        except _INTERRUPTIONS:
            return Receipt(detail="the page moved on before they could be read back")
        if received is None:
            # Choosing the files that it already holds fires no event.
            received = state["held"]
        return Receipt("arrived" if len(received) == len(upload.paths) else "lost")

    def _drag(self, drag: Drag) -> Receipt:
        host, start = self.host, _local(self.point)
        native = host._command_on(drag.to, "watchDrag", start=start)["native"]
        if native and not host.drops_natively:
            spot = _local(drag.point or find_point(host, drag.to, False))
            answer = host._change(
                self.aim, "simulateDrag", start=start, onto=drag.to.element.handle, end=spot
            )
            return _dropped(answer["dropped"], "its drag events were made by script")

        with self._pointing(["mousedown", "pointerdown"]) as route:
            self._send(route, [Stroke("down")])
            try:
                pressed = self._receipt(presumed="")
            except RefusedError:
                self._send(route, [Stroke("up")])
                raise
        origin = self._routes(self.point)[route]
        letting_go = [*_chord(["Escape"]), _move(origin), Stroke("up")]
        try:
            # The drag must begin before anything scrolls.
            lead = [_move(origin, 3), _move(origin, 8)]
            if drag.point is None:
                self._send(route, lead)
                lead = []
            end = self._routes(drag.point or find_point(host, drag.to, False))[route]
            path = [_between(origin, end, step / _DRAG_STEPS) for step in range(1, _DRAG_STEPS)]
            self._send(route, [*lead, *map(_move, path), _move(end, 1), _move(end)])
            host._command_on(drag.to, "verify")
        except RefusedError:
            self._send(route, letting_go)
            return Receipt("interrupted")
        except EgosnapError:
            # A button that stays down would swallow the next click's press.
            with contextlib.suppress(EgosnapError):
                self._send(route, letting_go)
            raise
        self._send(route, [Stroke("up")])
        with contextlib.suppress(*_INTERRUPTIONS):
            if (ended := host._command(self._frame, "endTransfer")).get("dragging"):
                return _dropped(ended.get("dropped", False), "")
        return pressed

    def _send(self, route: str, strokes: Sequence[Stroke]) -> None:
        """What became of the input is for the receipt to say."""
        with contextlib.suppress(*_INTERRUPTIONS):
            self.host.send_input(route, strokes)

    def _receipt(self, presumed: str) -> Receipt:
        """Disarm the gate, and return what it saw.

        A page that has navigated cannot be asked. Some backends were sent its receipt as the input
        arrived (`relays_receipts`). For the others, the status is then `presumed`.
        """
        host, element = self.host, self.aim.element
        # A call to a page that has begun to navigate may block, so a relayed receipt comes first.
        if host.relayed_receipt(element.frame, 0) == "arrived":
            return Receipt()
        status, unclicked = None, False
        with contextlib.suppress(PageTimeoutError, *_INTERRUPTIONS):
            answer = host._command(element.frame, "receipt", identity=element.document, disarm=True)
            status, unclicked = answer.get("status"), answer.get("unclicked", False)
        if status is None:
            relayed = host.relays_receipts
            status = host.relayed_receipt(element.frame, _RELAY_WAIT) if relayed else presumed
        if status == "refused":
            host._command_on(self.aim, "verify")
            raise RefusedError(Obstacle("moving"))
        if status in ("begun", "interrupted"):
            return Receipt("cancelled" if unclicked else "interrupted")
        return Receipt("arrived" if status == "arrived" else "lost")


def _dropped(dropped: bool, detail: str) -> Receipt:
    return (
        Receipt(detail=detail)
        if dropped
        else Receipt("declined", "was dragged, but the page took no drop there")
    )


def _between(start: Point, end: Point, share: float) -> Point:
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def _local(point: Point) -> dict[str, float]:
    local = point.inner[0] if point.inner else point
    return {"x": local.x, "y": local.y}


def _move(point: Point, offset: float = 0) -> Stroke:
    return Stroke("move", x=round(point.x) + offset, y=round(point.y))


def _chord(keys: Sequence[str]) -> list[Stroke]:
    return [*(Stroke("keydown", k) for k in keys), *(Stroke("keyup", k) for k in reversed(keys))]
