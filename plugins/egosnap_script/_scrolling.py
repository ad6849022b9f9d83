"""Scrolling: by the wheel where the page moves its own content, and else as the browser does."""

import contextlib
import math
import time

import attrs

from egosnap.backend import Receipt, Scroll
from egosnap_script._hands import INTERRUPTIONS, Hands, find_point, move_to
from egosnap_script._host import RefusedError, Stroke

_NOTCH = 120
"""The pixels of one step of a wheel. Some pages count steps, and ignore their size."""
_FAR = 20_000
_MOST_NOTCHES = 40
_END_WAIT = 10.0
_ANSWER_WAIT = 0.4
_POLL = 0.03


def scroll(hands: Hands, gesture: Scroll) -> Receipt:
    host, aim = hands.host, hands.aim
    sideways = gesture.direction in ("left", "right")
    unturned = False
    if gesture.direction != "into-view":
        offer = host._command_on(aim, "offerWheel", sideways=sideways)
        try:
            if (
                offer
                and host.has_wheel
                and (receipt := _turn(hands.at(offer), gesture, offer["size"]))
            ):
                return receipt
        except RefusedError:
            unturned = True
        finally:
            with contextlib.suppress(*INTERRUPTIONS):
                if offer:
                    hands.ask("endWheel")
        unturned |= bool(offer) and not host.has_wheel
    answer = host._command_on(aim, "scroll", **attrs.asdict(gesture))
    if answer.get("missing"):
        return Receipt("declined", pane=attrs.evolve(aim.element, handle=answer["pane"]))
    if "moved" not in answer:
        # Aiming scrolls the frames around it too, where the browser has not.
        with contextlib.suppress(RefusedError):
            if aim.frames and not gesture.words:
                find_point(host, aim, False)
        return Receipt()
    if unturned and not answer["moved"]:
        return Receipt("declined", "the wheel could not be turned over it", doubt=True)
    sides = ("left", "right") if sideways else ("above", "below")
    rest = zip(sides, (answer["before"], answer["after"]), strict=True)
    detail = " ".join(f"{side}={amount:.1f}x" for side, amount in rest)
    return Receipt("arrived" if answer["moved"] else "declined", detail)


def _turn(hands: Hands, gesture: Scroll, size: float) -> Receipt | None:
    """Return None if the page made nothing of the wheel."""
    to_the_end = gesture.direction in ("top", "bottom")
    distance = _FAR if to_the_end else size * gesture.amount
    count = min(math.ceil(distance / _NOTCH), _MOST_NOTCHES)
    step = round(distance / count) * (-1 if gesture.direction in ("up", "left", "top") else 1)
    route, point = next(iter(hands.routes(hands.point).items()))
    by = (step, 0) if gesture.direction in ("left", "right") else (0, step)
    strokes = [move_to(point), *[Stroke("wheel", x=point.x, y=point.y, by=by)] * count]
    moved, deadline = False, time.monotonic() + _END_WAIT
    while time.monotonic() < deadline:
        hands.send(route, strokes)
        state = _answer(hands)
        moved |= state.get("moved", False)
        if not (to_the_end and state.get("moved")):
            break
    else:
        return Receipt(detail=f"it was still moving after {_END_WAIT:g} s")
    if moved:
        return Receipt()
    detail = "the page took the wheel, but nothing in it that can be read has moved"
    return Receipt("declined", detail, doubt=True) if state.get("taken") else None


def _answer(hands: Hands) -> dict[str, bool]:
    """Wait for the pane to move. One that leaves the wheel to the browser gets only two frames."""
    start = time.monotonic()
    while True:
        time.sleep(_POLL)
        state = hands.ask("wheelState")
        patience = _ANSWER_WAIT if state.get("taken") or not state.get("turned") else 2 * _POLL
        if state.get("moved") or time.monotonic() - start > patience:
            return state
