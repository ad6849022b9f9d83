"""Everything that a backend or another plugin needs. See docs/backends.md."""

from egosnap.backend._capture import (
    IN_VIEW,
    SEAM,
    Captured,
    CaptureRequest,
    Document,
    Element,
    Query,
)
from egosnap.backend._input import (
    ANY_TEXT,
    Activity,
    Aim,
    Aspect,
    Choose,
    Click,
    Dialog,
    Gesture,
    Hover,
    Insert,
    Keys,
    Need,
    Obstacle,
    Point,
    Reading,
    Receipt,
    Witness,
)
from egosnap.backend._protocols import (
    ONLY_TAB,
    Backend,
    BackendSpec,
    Capability,
    Dialogs,
    Evaluation,
    Finding,
    History,
    Input,
    LaunchRequest,
    Navigation,
    Tabs,
    Watching,
)

__all__ = [
    "ANY_TEXT", "IN_VIEW", "ONLY_TAB", "SEAM", "Activity", "Aim", "Aspect", "Backend",
    "BackendSpec", "Capability", "CaptureRequest", "Captured", "Choose", "Click", "Dialog",
    "Dialogs", "Document", "Element", "Evaluation", "Finding", "Gesture", "History", "Hover",
    "Input", "Insert", "Keys", "LaunchRequest", "Navigation", "Need", "Obstacle", "Point", "Query",
    "Reading", "Receipt", "Tabs", "Watching", "Witness",
]  # fmt: skip
