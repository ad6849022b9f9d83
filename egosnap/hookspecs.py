"""The hooks. A plugin is a module or object with `@egosnap.hookimpl` functions of these names.

Register it under the `egosnap` entry point, or pass it in `launch(plugins=…)`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from egosnap._model.action import Action
    from egosnap._model.outcome import Outcome
    from egosnap.backend import Backend, BackendSpec, CaptureRequest, Document, Element, Query

_hookspec = pluggy.HookspecMarker("egosnap")
hookimpl = pluggy.HookimplMarker("egosnap")


@_hookspec
def egosnap_backends() -> Sequence[BackendSpec] | None:
    """Return the backends that this plugin offers.

    Called by `launch`, `attach` and `backends`, so it must be quick: import heavy libraries inside
    `BackendSpec.launch`.
    """


@_hookspec
def egosnap_start(backend: Backend) -> None:
    """See the backend of a new browser, before any page is opened or read.

    Raise to refuse it: the backend is closed, and the caller of `launch` or `attach` gets your
    exception.
    """


@_hookspec(firstresult=True)
def egosnap_capture(backend: Backend, request: CaptureRequest) -> Document | None:
    """Return the capture of one frame, or None to let the next plugin and then the backend try.

    Called for each frame whenever a page is read, perhaps from several threads at once. To be
    acted on, its identity and handles must be the backend's. An `EgosnapError` for an inner frame
    becomes a gap in the snapshot; for the top frame it reaches the caller.
    """


@_hookspec(firstresult=True)
def egosnap_resolve(backend: Backend, query: Query) -> Sequence[Element] | None:
    """Return the elements that match one step of a `loc=`, or None if its scheme is not yours.

    The core answers `role:`, `href:` and `nth=` itself; the backend is asked last. Return every
    match, never the likeliest: the core refuses an ambiguous target. Raise `MalformedTargetError`
    for a body that cannot be parsed.
    """


@_hookspec
def egosnap_transform(document: Document) -> Document | None:
    """Return a changed copy of the stitched page (see `Document.map`), or None to leave it.

    The latest registered runs first, and each gets the result of the one before. Snapshots,
    outcomes and `role:` locators see the result; refs stay bound to what the backend captured.
    """


@_hookspec
def egosnap_before_action(action: Action) -> None:
    """See an action after its target is resolved and before anything is scrolled or sent.

    Raise to stop it: the caller gets your exception. It is called again if a selector comes to
    match another element or record while the action waits. The time spent here is not counted
    against that wait. `evaluate` and `element` are actions too.
    """


@_hookspec
def egosnap_after_action(action: Action, outcome: Outcome | None, error: Exception | None) -> None:
    """See how an action ended: exactly one of `outcome` and `error` is set.

    Called once for each action, even if its target was never resolved or a plugin stopped it.
    """
