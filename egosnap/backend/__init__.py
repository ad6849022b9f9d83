"""Everything that a backend or another plugin needs. See docs/guide/writing-a-backend.md."""

from egosnap.backend._capture import (
    IN_VIEW,
    SEAM,
    Captured,
    CaptureRequest,
    Document,
    Element,
    Query,
)
from egosnap.backend._guarding import Blocked, Form, Request, Wiring
from egosnap.backend._input import (
    ANY_TEXT,
    Activity,
    Aim,
    Box,
    Choose,
    Click,
    Dialog,
    Download,
    Drag,
    Gesture,
    Hover,
    Insert,
    Keys,
    Need,
    Obstacle,
    Point,
    Reading,
    Receipt,
    Scroll,
    Upload,
    Witness,
)
from egosnap.backend._loopback import is_loopback
from egosnap.backend._protocols import (
    ONLY_TAB,
    Backend,
    BackendSpec,
    Capability,
    Controls,
    Dialogs,
    Downloads,
    Evaluation,
    Finding,
    Geometry,
    History,
    Input,
    LaunchRequest,
    NativeElements,
    Navigation,
    RequestFilter,
    Screenshots,
    Spaces,
    Tabs,
    Watching,
    capabilities_of,
)

__all__ = [
    "ANY_TEXT", "IN_VIEW", "ONLY_TAB", "SEAM", "Activity", "Aim", "Backend",
    "BackendSpec", "Blocked", "Box", "Capability", "CaptureRequest", "Captured", "Choose", "Click",
    "Controls", "Dialog", "Dialogs", "Document", "Download", "Downloads", "Drag", "Element",
    "Evaluation", "Finding", "Form", "Geometry", "Gesture", "History", "Hover", "Input", "Insert",
    "Keys", "LaunchRequest", "NativeElements", "Navigation", "Need", "Obstacle", "Point", "Query",
    "Reading", "Receipt", "Request", "RequestFilter", "Screenshots", "Scroll", "Spaces", "Tabs",
    "Upload", "Watching", "Wiring", "Witness", "capabilities_of", "is_loopback",
]  # fmt: skip
