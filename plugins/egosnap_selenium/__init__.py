"""The backends that drive a browser through Selenium. Selenium itself is imported on first use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from egosnap import hookimpl
from egosnap.backend import Backend, BackendSpec, Finding, LaunchRequest


def _launch_bidi(request: LaunchRequest) -> Backend:
    from egosnap_selenium._bidi import BidiBackend
    from egosnap_selenium._session import start_session

    session = start_session(request, bidi=True)
    try:
        return BidiBackend(session, request.observe, request.viewport)
    except BaseException:
        session.close()
        raise


def _attach_bidi(driver: Any, observe: bool) -> Backend | None:
    from egosnap_selenium._bidi import BidiBackend
    from egosnap_selenium._session import borrow_session

    session = borrow_session(driver)
    return BidiBackend(session, observe, None) if session and session.socket_url else None


def _diagnose() -> Sequence[Finding]:
    from egosnap_selenium._discovery import diagnose

    return diagnose()


@hookimpl
def egosnap_backends() -> Sequence[BackendSpec]:
    return [
        BackendSpec(
            name="bidi",
            summary="WebDriver BiDi, locally or on a Grid",
            launch=_launch_bidi,
            attach=_attach_bidi,
            browsers=frozenset({"chrome", "edge", "firefox"}),
            priority=100,
            diagnose=_diagnose,
        )
    ]
