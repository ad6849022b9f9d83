"""A backend in terms of the injected script."""

from __future__ import annotations

import abc
import contextlib
import json
import threading
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import attrs

from egosnap import (
    DialogOpenError,
    DocumentGoneError,
    MalformedTargetError,
    PageClosedError,
    PageTimeoutError,
)
from egosnap.backend import (
    Activity,
    Aim,
    CaptureRequest,
    Choose,
    Click,
    Document,
    Element,
    Gesture,
    Hover,
    Insert,
    Keys,
    Obstacle,
    Point,
    Query,
    Reading,
    Receipt,
)
from egosnap_script._decode import decode_document, decode_obstacle, unpacked

_COMMAND_TIMEOUT = 10.0
_MAX_ROOT_DEPTH = 8
_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_LAST_EVENTS = {"left": ["click"], "middle": ["auxclick"], "right": ["contextmenu", "auxclick"]}
_HOVER_ATTEMPTS = 4


class Stroke(NamedTuple):
    """One piece of real input."""

    kind: Literal["move", "down", "up", "keydown", "keyup"]
    key: str = ""
    """One character, or a DOM key name such as Enter."""
    button: int = 0
    """0 is left, 1 middle and 2 right."""
    x: float = 0
    y: float = 0


@attrs.frozen
class Reply:
    """What the script's `run` returned."""

    text: str
    frames: Sequence[str | None] = ()
    """An id for each frame element that it returned, or None for one that cannot be entered."""
    roots: Sequence[Any] = ()
    """The closed shadow roots of the hosts that it returned, in whatever form `run_script` can
    pass back."""


class _RefusedError(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


class ScriptBackend(abc.ABC):
    """Implements `capture`, `resolve`, `Input` and `Watching`."""

    deflate_over: int = 0
    """Have the script deflate an answer of this many characters. 0: never."""
    input_by_frame: bool = False
    """Whether input must be sent to the target's own frame, because from the top frame it would
    not cross into another site's."""
    probes_closed_roots: ClassVar[bool] = False
    relays_receipts: ClassVar[bool] = False
    """Whether `run_script` passes a `notify` function, and `relayed_receipt` tells what it got."""

    def __init__(self) -> None:
        self.input_lock = threading.RLock()
        """A browser has one pointer, and only its front tab takes input promptly."""

    @abc.abstractmethod
    def run_script(
        self, frame: str, request: str, timeout: float, roots: Sequence[Any], notify: bool
    ) -> Reply:
        """Call the script's `run` in a frame, first installing it there if it is missing."""

    @abc.abstractmethod
    def send_input(self, frame: str, strokes: Sequence[Stroke]) -> None:
        """Send trusted input, with positions in the viewport of `frame`.

        That is a tab's top frame, unless `input_by_frame` is set.
        """

    def activate(self, tab: str) -> None:  # noqa: B027
        """Bring a tab to the front before it is aimed at."""

    def relayed_receipt(self, frame: str, wait: float) -> str | None:
        """Return the last text that the frame's `notify` got since it was passed."""
        return None

    def capture(self, request: CaptureRequest) -> Document:
        command = {"command": "capture", "handle": request.root, "geometry": request.geometry}
        text = json.dumps(
            command | {"probe": self.probes_closed_roots, "deflate": self.deflate_over}
        )
        roots: Sequence[Any] = ()
        for _ in range(_MAX_ROOT_DEPTH):
            reply = self.run_script(request.frame, text, request.timeout, roots, False)
            if not (roots := reply.roots):
                break
        document = decode_document(reply.text, reply.frames)
        if document is None:
            raise DocumentGoneError("The element went while it was being read. Try again.")
        return document

    def resolve(self, query: Query) -> Sequence[Element] | None:
        if query.scheme not in ("css", "xpath", "text"):
            return None
        answer = self.command(
            query.frame, "query", scheme=query.scheme, body=query.body, handle=query.within
        )
        if "malformed" in answer:
            language = "CSS selector" if query.scheme == "css" else "XPath for elements"
            raise MalformedTargetError(
                f"{query.body!r} is not a valid {language}. To find something by its words, "
                'use loc=text:… or loc=role:button[name="…"].'
            )
        return [
            Element(frame=query.frame, document=answer["identity"], handle=handle, around=around)
            for handle, *around in answer["found"]
        ]

    def command(self, frame: str, name: str, notify: bool = False, **fields: Any) -> dict[str, Any]:
        request = json.dumps({"command": name, "deflate": self.deflate_over, **fields})
        reply = self.run_script(frame, request, _COMMAND_TIMEOUT, (), notify)
        answer: dict[str, Any] = json.loads(unpacked(reply.text))
        return answer

    def _on(
        self, aim: Aim, name: str, element: Element | None = None, **fields: Any
    ) -> dict[str, Any]:
        """Run a command on the target, or on a frame around it. Raise if there is an obstacle."""
        if element is None:
            element = aim.element
            fields["witnesses"] = [attrs.astuple(witness) for witness in aim.witnesses]
            fields["needs"] = sorted(aim.needs)
        try:
            answer = self.command(
                element.frame, name, identity=element.document, handle=element.handle, **fields
            )
        except DocumentGoneError:
            raise _RefusedError(Obstacle("navigated")) from None
        if obstacle := decode_obstacle(answer, element, aim):
            raise _RefusedError(obstacle)
        return answer

    def verify(self, aim: Aim) -> Obstacle | None:
        try:
            self._on(aim, "verify")
        except _RefusedError as refused:
            return refused.obstacle
        return None

    def prepare(self, aim: Aim, scroll: bool) -> Point | Obstacle:
        try:
            with self.input_lock:
                self.activate(aim.tab)
                points = [self._on(aim, "aim", scroll=scroll)]
                for frame in aim.frames:
                    points.append(self._on(aim, "throughFrame", frame, point=points[-1]))
        except _RefusedError as refused:
            return refused.obstacle
        return Point(**points[-1], inner=[Point(**point) for point in points[:-1]])

    def read_back(self, aim: Aim, given: Insert | Choose) -> Reading | Obstacle:
        try:
            if isinstance(given, Insert):
                return Reading(**self._on(aim, "readBack", text=given.text))
            return Reading(**self._on(aim, "readChoice", labels=list(given.labels)))
        except _RefusedError as refused:
            return refused.obstacle

    def perform(self, aim: Aim, gesture: Gesture, point: Point) -> Receipt | Obstacle:
        try:
            with self.input_lock:
                self.activate(aim.tab)
                match gesture:
                    case Click():
                        return self._click(aim, gesture, point)
                    case Hover():
                        return self._hover(aim, point)
                    case Keys():
                        return self._keys(aim, gesture)
                    case Insert():
                        return self._insert(aim, gesture.text)
                    case Choose():
                        return self._choose(aim, list(gesture.labels))
        except _RefusedError as refused:
            return refused.obstacle

    def _arm_pointer(self, aim: Aim, point: Point, ends: list[str]) -> None:
        local = point.inner[0] if point.inner else point
        self._on(aim, "armPointer", notify=True, ends=ends, point={"x": local.x, "y": local.y})

    def _routes(self, aim: Aim, point: Point) -> list[tuple[str, Point]]:
        """Return the frames through which the pointer might reach the target, likeliest first."""
        if not self.input_by_frame:
            return [(aim.tab, point)]
        frames = [aim.element.frame, *(frame.frame for frame in aim.frames)]
        return list(zip(frames, [*point.inner, point], strict=True))

    def _move_onto(self, aim: Aim, point: Point) -> str | None:
        """Move until the target has seen the pointer, and return the frame that took it there.

        Just after a scroll a browser may still route input by where a frame used to be, and
        input that is sent to a scaled or rotated frame misses.
        """
        for frame, spot in self._routes(aim, point) * _HOVER_ATTEMPTS:
            moves = [Stroke("move", x=spot.x + offset, y=spot.y) for offset in (1, 0)]
            self.send_input(frame, moves)
            if self.command(aim.element.frame, "receipt")["hovered"]:
                return frame
        return None

    def _hover(self, aim: Aim, point: Point) -> Receipt | Obstacle:
        self._arm_pointer(aim, point, ["pointermove"])
        with contextlib.suppress(DocumentGoneError, DialogOpenError):
            self._move_onto(aim, point)
        receipt = self._receipt(aim)
        return Obstacle("moving") if receipt == Receipt("lost") else receipt

    def _click(self, aim: Aim, click: Click, point: Point) -> Receipt | Obstacle:
        button = _BUTTONS[click.button]
        route: str | None = aim.tab
        if not aim.frames:
            self.send_input(aim.tab, [Stroke("move", x=point.x, y=point.y)])
        ends = ["dblclick"] if click.count > 1 else _LAST_EVENTS[click.button]
        self._arm_pointer(aim, point, ends)
        with self._shielded(aim):
            route = self._move_onto(aim, point) if aim.frames else route
            if route is None:
                self.command(aim.element.frame, "receipt", disarm=True)
                return Obstacle("moving")
            strokes = [
                *(Stroke("keydown", key) for key in click.modifiers),
                *[Stroke("down", button=button), Stroke("up", button=button)] * click.count,
                *(Stroke("keyup", key) for key in reversed(click.modifiers)),
            ]
            return self._deliver(aim, strokes, route)

    def _keyboard_of(self, aim: Aim) -> str:
        return aim.element.frame if self.input_by_frame else aim.tab

    @contextlib.contextmanager
    def _shielded(self, aim: Aim) -> Iterator[None]:
        """Cancel input that lands in the frames around the target's."""
        try:
            for frame in aim.frames:
                self._on(aim, "shield", frame)
            yield
        finally:
            for frame in aim.frames:
                with contextlib.suppress(DocumentGoneError, DialogOpenError, PageClosedError):
                    self.command(frame.frame, "receipt", disarm=True)

    def _keys(self, aim: Aim, keys: Keys) -> Receipt | Obstacle:
        modifiers = ("Alt", "Control", "Meta", "Shift")
        count = sum(chord[-1] not in modifiers for chord in keys.chords)
        self._on(aim, "armKeys", notify=True, keys=count, focus=keys.focus, replace=keys.replace)
        with self._shielded(aim):
            return self._deliver(aim, [stroke for chord in keys.chords for stroke in _chord(chord)])

    def _insert(self, aim: Aim, text: str) -> Receipt:
        with contextlib.suppress(DialogOpenError):
            if self._on(aim, "insert", text=text)["typed"]:
                # Older pages filter and validate on keyup, which inserting text does not fire.
                self.send_input(self._keyboard_of(aim), _chord(["Shift"]))
        return Receipt()

    def _choose(self, aim: Aim, labels: list[str]) -> Receipt | Obstacle:
        with contextlib.suppress(DialogOpenError):
            plan = self._on(aim, "choose", notify=True, labels=labels)
            if "key" in plan:
                result = self._deliver(aim, _chord([plan["key"]]))
                if result != Receipt():
                    self._on(aim, "restoreChoice", aim.element, previous=plan["previous"])
                return result
        return Receipt()

    def _deliver(self, aim: Aim, strokes: Sequence[Stroke], route: str = "") -> Receipt | Obstacle:
        """Send input to an armed gate, and return its receipt."""
        with contextlib.suppress(DialogOpenError, DocumentGoneError, PageClosedError):
            self.send_input(route or self._keyboard_of(aim), strokes)
        return self._receipt(aim)

    def _receipt(self, aim: Aim) -> Receipt | Obstacle:
        element = aim.element
        status = None
        # A call to a page that has begun to navigate may block, so a relayed receipt comes first.
        if self.relayed_receipt(element.frame, 0) == "arrived":
            return Receipt()
        try:
            answer = self.command(element.frame, "receipt", identity=element.document, disarm=True)
            status = answer.get("status")
        except DialogOpenError:
            # The gate cancels what is astray, so the handler that opened it was the target's.
            return Receipt()
        except (DocumentGoneError, PageClosedError):
            pass
        except PageTimeoutError:
            return Receipt("lost")
        if status is None:
            # The document has gone. With no relay, that is the only sign that the input arrived.
            last = self.relayed_receipt(element.frame, 0.5) if self.relays_receipts else "arrived"
            status = "arrived" if last == "begun" else last
        if status == "refused":
            return self.verify(aim) or Obstacle("moving")
        if status in ("begun", "interrupted"):
            return Receipt("interrupted")
        return Receipt("arrived" if status == "arrived" else "lost")

    def watch(self, frames: Sequence[str]) -> None:
        for frame in frames:
            self.command(frame, "watch")

    def activity(self, frames: Sequence[str], stop: bool) -> Activity:
        answers = [self.command(frame, "activity", stop=stop) for frame in frames]
        return Activity(
            changes=sum(answer["changes"] for answer in answers),
            busy=any(answer["busy"] for answer in answers),
            notices=[notice for answer in answers for notice in answer["notices"]],
        )


def _chord(keys: Sequence[str]) -> list[Stroke]:
    return [*(Stroke("keydown", k) for k in keys), *(Stroke("keyup", k) for k in reversed(keys))]
