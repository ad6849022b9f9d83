"""Input in the form that WebDriver's actions take, classic and BiDi alike."""

import uuid
from collections.abc import Sequence
from typing import Any

from egosnap_script import Stroke

# https://www.w3.org/TR/webdriver2/#keyboard-actions
_CODES = {
    "Backspace": 0xE003, "Tab": 0xE004, "Enter": 0xE006, "Shift": 0xE008, "Control": 0xE009,
    "Alt": 0xE00A, "Escape": 0xE00C, "PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010,
    "Home": 0xE011, "ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014,
    "ArrowDown": 0xE015, "Insert": 0xE016, "Delete": 0xE017, "Meta": 0xE03D,
    **{f"F{number}": 0xE030 + number for number in range(1, 13)},
}  # fmt: skip
_PAUSE = {"type": "pause", "duration": 0}
_TYPES = {"down": "pointerDown", "up": "pointerUp", "keydown": "keyDown", "keyup": "keyUp"}


def action_sources(strokes: Sequence[Stroke]) -> list[dict[str, Any]]:
    """Return a keyboard, a mouse and a wheel, each pausing while another acts."""
    # WebKit turns a wheel that it knows back by its last turn, so each call has a new wheel.
    devices = {"key": "keys", "pointer": "mouse", "wheel": f"wheel-{uuid.uuid4()}"}
    sources: list[dict[str, Any]] = [
        {
            "type": device,
            "id": f"egosnap-{name}",
            "actions": [_action(each) if _device(each) == device else _PAUSE for each in strokes],
        }
        for device, name in devices.items()
    ]
    return [each for each in sources if any(action != _PAUSE for action in each["actions"])]


def _device(stroke: Stroke) -> str:
    return "wheel" if stroke.kind == "wheel" else "key" if stroke.key else "pointer"


def _action(stroke: Stroke) -> dict[str, Any]:
    if stroke.kind == "wheel":
        turn = dict(zip(("deltaX", "deltaY"), stroke.by, strict=True))
        return {"type": "scroll", "x": round(stroke.x), "y": round(stroke.y), **turn}
    if stroke.kind == "move":
        return {"type": "pointerMove", "x": round(stroke.x), "y": round(stroke.y), "duration": 0}
    if stroke.key:
        value = chr(_CODES[stroke.key]) if stroke.key in _CODES else stroke.key
        return {"type": _TYPES[stroke.kind], "value": value}
    return {"type": _TYPES[stroke.kind], "button": stroke.button}
