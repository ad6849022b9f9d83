"""Finding a browser and its driver: on PATH first, then through Selenium Manager."""

from __future__ import annotations

import logging
import os
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from egosnap import BrowserNotFoundError
from egosnap.backend import Finding


class _Kind(NamedTuple):
    programs: tuple[str, ...]
    driver: str
    get_browser: str
    get_driver: str


_KINDS = {
    "chrome": _Kind(
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
        "chromedriver",
        "install Chrome, or on Debian: apt install chromium chromium-driver",
        "on Debian: apt install chromium-driver",
    ),
    "firefox": _Kind(
        ("firefox", "firefox-esr"),
        "geckodriver",
        "install Firefox, or on Debian: apt install firefox-esr",
        "micromamba install -c conda-forge geckodriver",
    ),
    "edge": _Kind(
        ("microsoft-edge", "microsoft-edge-stable", "msedge"),
        "msedgedriver",
        "install Microsoft Edge",
        "put msedgedriver on PATH",
    ),
}


class Installation(NamedTuple):
    name: str
    browser: str | None
    driver: str


def _on_path(name: str) -> tuple[str | None, str | None]:
    kind = _KINDS[name]
    return next(filter(None, map(shutil.which, kind.programs)), None), shutil.which(kind.driver)


def find_browser(name: str, binary: str | None = None) -> Installation:
    """Find the browser `name`. `auto` takes the first that is installed, and downloads none."""
    names = list(_KINDS) if name == "auto" else [name]
    for each in names:
        browser, driver = _on_path(each)
        if driver and (binary or browser):
            return Installation(each, binary or browser, driver)
    for each in sorted(names, key=lambda each: _on_path(each)[0] is None):
        if found := _managed(each, binary or _on_path(each)[0], download=name != "auto"):
            return found
    for each in names:
        kind = _KINDS[each]
        if binary or _on_path(each)[0]:
            raise BrowserNotFoundError(
                f"{each} is installed, but {kind.driver} is not on PATH and Selenium Manager could "
                f"not get it. To get it, {kind.get_driver}."
            )
    what = "No browser was found" if name == "auto" else f"{name} was not found"
    raise BrowserNotFoundError(
        f"{what} on PATH or by Selenium Manager. To get one, {_KINDS[names[0]].get_browser}; "
        "`egosnap doctor` lists what is installed."
    )


def _managed(
    name: str, binary: str | None, download: bool, offline: bool = False
) -> Installation | None:
    from selenium.common.exceptions import WebDriverException
    from selenium.webdriver.common.selenium_manager import SeleniumManager

    arguments = ["--browser", name, "--avoid-stats"]
    arguments += ["--browser-path", binary] if binary else []
    arguments += [] if download else ["--avoid-browser-download"]
    arguments += ["--offline"] if offline or is_offline() else []
    # Without a handler, its warnings would reach the terminal beside our own message.
    logger = logging.getLogger("selenium")
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())
    try:
        paths = SeleniumManager().binary_paths(arguments)
    except WebDriverException:
        return None
    browser, driver = paths.get("browser_path"), paths.get("driver_path")
    return Installation(name, browser, driver) if browser and driver else None


def is_offline() -> bool:
    """Whether EGOSNAP_OFFLINE asks that nothing but loopback be contacted."""
    return os.environ.get("EGOSNAP_OFFLINE", "").lower() in ("1", "true", "yes")


def diagnose() -> Sequence[Finding]:
    findings = []
    for name, kind in _KINDS.items():
        browser, driver = _on_path(name)
        if not (browser and driver) and (found := _managed(name, browser, False, offline=True)):
            browser, driver = found.browser, found.driver
        fetched = f"Selenium Manager downloads it on first use; or {kind.get_driver}"
        findings.append(Finding(subject=name, found=browser, advice=kind.get_browser))
        findings.append(Finding(subject=kind.driver, found=driver, advice=fetched))
    return findings
