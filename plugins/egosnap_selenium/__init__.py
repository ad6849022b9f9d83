"""The backends that drive a browser through Selenium. Selenium itself is imported on first use."""

import functools
from collections.abc import Sequence
from typing import Any

from egosnap import hookimpl
from egosnap.backend import Backend, BackendSpec, LaunchRequest
from egosnap_selenium._driver.discovery import KINDS, diagnose_bidi, diagnose_classic
from egosnap_selenium._expected import classic_failures


def _launch(request: LaunchRequest, bidi: bool) -> Backend:
    from egosnap_selenium._starting import launch

    return launch(request, bidi)


def _attach(driver: Any, observe: bool) -> Backend | None:
    from egosnap_selenium._starting import attach

    return attach(driver, observe)


@hookimpl
def egosnap_backends() -> Sequence[BackendSpec]:
    return [
        BackendSpec(
            name="bidi",
            summary="WebDriver BiDi, locally or on a Grid",
            launch=functools.partial(_launch, bidi=True),
            attach=_attach,
            browsers=frozenset(name for name, kind in KINDS.items() if kind.bidi),
            priority=100,
            diagnose=diagnose_bidi,
        ),
        BackendSpec(
            name="classic",
            summary="Plain WebDriver, for Safari, WebKitGTK and sessions without BiDi",
            launch=functools.partial(_launch, bidi=False),
            browsers=frozenset(KINDS),
            priority=50,
            diagnose=diagnose_classic,
            expected_failures=classic_failures,
        ),
    ]
