"""A WebDriver session: starting one, borrowing one, and leaving nothing behind."""

from __future__ import annotations

import atexit
import contextlib
import os
import signal
import subprocess
from typing import Any

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from egosnap import LaunchError, printable, without_credentials
from egosnap.backend import LaunchRequest
from egosnap_selenium._discovery import find_browser
from egosnap_selenium._options import browser_of, environment_for, options_for

_DRIVERS = {
    "chrome": ("Chrome", "ChromeService"),
    "edge": ("Edge", "EdgeService"),
    "firefox": ("Firefox", "FirefoxService"),
}


class Session:
    def __init__(self, driver: WebDriver, owned: bool, service: Any = None) -> None:
        self.driver = driver
        self.owned = owned
        self._service = service
        self._closed = False
        if owned:
            atexit.register(self.close)

    @property
    def browser(self) -> str:
        return str(self.driver.capabilities.get("browserName", "")).lower()

    @property
    def socket_url(self) -> str | None:
        url = self.driver.capabilities.get("webSocketUrl")
        return url if isinstance(url, str) else None

    def close(self) -> None:
        if self._closed or not self.owned:
            return
        self._closed = True
        atexit.unregister(self.close)
        try:
            with contextlib.suppress(Exception):
                self.driver.quit()
        finally:
            _end_processes(self._service)


def _end_processes(service: Any) -> None:
    """A driver that died leaves its browser running, in the process group that we gave it."""
    process = getattr(service, "process", None)
    if process and hasattr(os, "killpg"):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def cause_of(error: BaseException) -> str:
    """Return the first line of a Selenium error, without its stack trace."""
    message = str(getattr(error, "msg", None) or error).strip()
    return printable(without_credentials(message.partition("\n")[0])).rstrip(".")[:300]


def start_session(request: LaunchRequest, bidi: bool) -> Session:
    name = browser_of(request)
    if request.remote:
        return _start_remote("chrome" if name == "auto" else name, request, bidi)
    found = find_browser(name, getattr(request.options, "binary_location", None) or None)
    options = options_for(found.name, request, bidi)
    options.binary_location = found.browser
    driver_class, service_class = (getattr(webdriver, kind) for kind in _DRIVERS[found.name])
    service = service_class(
        executable_path=found.driver,
        env=environment_for(found.name),
        log_output=subprocess.DEVNULL,
        popen_kw={"start_new_session": True},
    )
    try:
        return Session(driver_class(options=options, service=service), True, service)
    except BaseException as error:
        _end_processes(service)
        if not isinstance(error, Exception):
            raise
        raise LaunchError(
            f"{found.name} did not start: {cause_of(error)}. "
            "`egosnap doctor` lists the browsers and drivers that were found."
        ) from error


def _start_remote(name: str, request: LaunchRequest, bidi: bool) -> Session:
    assert request.remote
    options = options_for(name, request, bidi)
    try:
        return Session(webdriver.Remote(request.remote, options=options), owned=True)
    except Exception as error:
        raise LaunchError(
            f"No {name} session could be started at {without_credentials(request.remote)}: "
            f"{cause_of(error)}. Check the address, and that it offers this browser."
        ) from None


def borrow_session(driver: Any) -> Session | None:
    return Session(driver, owned=False) if isinstance(driver, WebDriver) else None
