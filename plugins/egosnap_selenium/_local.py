"""Starting a browser on this machine, so that all of it can be ended and removed."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from selenium import webdriver

from egosnap import EgosnapError, LaunchError
from egosnap.backend import LaunchRequest
from egosnap_selenium._discovery import KINDS, Installation, find_browser
from egosnap_selenium._display import virtual_display
from egosnap_selenium._options import browser_of, environment_for, options_for
from egosnap_selenium._session import Session
from egosnap_selenium._wire import cause_of


def start_local(request: LaunchRequest, bidi: bool) -> Session:
    binary = getattr(request.options, "binary_location", None) or None
    found = find_browser(browser_of(request), binary)
    options = options_for(found.name, request, bidi)
    if found.browser and found.name != "safari":
        options.binary_location = found.browser
    with contextlib.ExitStack() as resources:
        try:
            service = _service(found, request, resources)
            driver = getattr(webdriver, KINDS[found.name].selenium)(
                options=options, service=service
            )
        except EgosnapError:
            raise
        except Exception as error:
            raise LaunchError(
                f"{found.name} did not start: {cause_of(error)}. "
                "`egosnap doctor` lists the browsers and drivers that were found."
            ) from error
        return Session(driver, True, resources.pop_all())


def _service(found: Installation, request: LaunchRequest, resources: contextlib.ExitStack) -> Any:
    # Drivers make their profiles in the temporary folder, and leave them there if they are killed.
    scratch = resources.enter_context(
        tempfile.TemporaryDirectory(prefix="egosnap-", ignore_cleanup_errors=True)
    )
    environment = environment_for(found.name) | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), scratch)
    if found.name == "webkit" and request.headless:
        environment |= resources.enter_context(virtual_display(Path(scratch), request.viewport))
    service = getattr(webdriver, f"{KINDS[found.name].selenium}Service")(
        executable_path=found.driver,
        service_args=["--host=127.0.0.1"] if found.name == "webkit" else [],
        env=environment,
        log_output=subprocess.DEVNULL,
        popen_kw={"start_new_session": True},
    )
    resources.callback(_end_processes, service)
    return service


def _end_processes(service: Any) -> None:
    """A driver that died leaves its browser running, in the process group that we gave it."""
    process = getattr(service, "process", None)
    if process is None:
        return
    if hasattr(os, "killpg"):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    service.stop()
