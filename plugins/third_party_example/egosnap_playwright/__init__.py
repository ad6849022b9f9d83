"""An egosnap backend that drives Chromium through Playwright, which is imported on first use."""

from egosnap import hookimpl
from egosnap.backend import Backend, BackendSpec, LaunchRequest


def _launch(request: LaunchRequest) -> Backend:
    from egosnap_playwright._backend import PlaywrightBackend

    return PlaywrightBackend(request)


@hookimpl
def egosnap_backends() -> list[BackendSpec]:
    return [
        BackendSpec(
            name="playwright",
            summary="Playwright, with the Chromium on PATH",
            launch=_launch,
            browsers=frozenset({"chrome"}),
        )
    ]
