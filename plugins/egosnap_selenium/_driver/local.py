"""Starting a browser on this machine, so that all of it can be ended and removed."""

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
from egosnap_selenium._driver.discovery import KINDS, Installation, find_browser
from egosnap_selenium._driver.display import virtual_display
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._driver.options import browser_of, environment_for, options_for
from egosnap_selenium._driver.watcher import Watcher
from egosnap_selenium._wire.errors import cause_of


def start_local(request: LaunchRequest, bidi: bool) -> Driver:
    binary = getattr(request.options, "binary_location", None) or None
    found = find_browser(browser_of(request), binary)
    options = options_for(found.name, request, bidi)
    # Selenium would reach its own driver through `http_proxy`. The public switch is deprecated.
    options._ignore_local_proxy = True
    if found.browser and found.name != "safari":
        options.binary_location = found.browser
    with contextlib.ExitStack() as resources:
        watcher = Watcher()
        resources.callback(watcher.dismiss)
        # Drivers make their profiles in the temporary folder, and leave them if they are killed.
        folder = tempfile.TemporaryDirectory(prefix="egosnap-", ignore_cleanup_errors=True)
        scratch = Path(resources.enter_context(folder))
        watcher.note_folder(scratch)
        # Only the classic backend needs a download folder in the preferences. It is not set in
        # the user's own profile, where it would outlast us.
        watched = not (bidi and KINDS[found.name].bidi) and not request.profile
        downloads = _direct_downloads(found.name, options, scratch) if watched else None
        try:
            service = _service(found, request, scratch, resources, watcher)
            start = getattr(webdriver, KINDS[found.name].selenium)
            selenium = start(options=options, service=service)
        except EgosnapError:
            raise
        except Exception as error:
            raise LaunchError(
                f"{found.name} did not start: {cause_of(error)}. "
                "`egosnap doctor` lists the browsers and drivers that were found."
            ) from error
        return Driver(selenium, True, resources.pop_all(), downloads, watcher)


def _direct_downloads(name: str, options: Any, scratch: Path) -> Path | None:
    """Have the browser save downloads to a new folder, and return that. Safari cannot be told."""
    if name == "safari":
        return None
    (folder := scratch / "downloads").mkdir()
    if name == "webkit":
        (scratch / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n', "utf-8")
    elif name == "firefox":
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(folder))
    else:
        options.experimental_options.setdefault("prefs", {}).update(
            {
                "download.default_directory": str(folder),
                "profile.default_content_setting_values.automatic_downloads": 1,
            }
        )
    return folder


def _service(
    found: Installation,
    request: LaunchRequest,
    scratch: Path,
    resources: contextlib.ExitStack,
    watcher: Watcher,
) -> Any:
    environment = environment_for(found.name)
    environment |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
    if found.name == "webkit":
        environment["XDG_CONFIG_HOME"] = str(scratch)
        if request.headless:
            environment |= resources.enter_context(
                virtual_display(scratch, request.viewport, watcher)
            )

    class WatchedService(getattr(webdriver, f"{KINDS[found.name].selenium}Service")):  # type: ignore[misc]
        def assert_process_still_running(self) -> None:
            """Selenium calls this as soon as there is a process, seconds before it returns."""
            watcher.note_group(self.process.pid)
            super().assert_process_still_running()

    service = WatchedService(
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
