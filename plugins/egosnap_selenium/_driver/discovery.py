"""Finding a browser and its driver: on PATH first, then through Selenium Manager."""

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
    selenium: str
    """The name of Selenium's driver class, which begins those of its options and service."""
    browser_name: str
    """Its `browserName` capability."""
    bidi: bool = True
    """Whether it speaks BiDi. Safari and WebKitGTK do not, and are found by their own drivers."""


KINDS = {
    "chrome": _Kind(
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
        "chromedriver",
        "install Chrome, or on Debian: apt install chromium chromium-driver",
        "on Debian: apt install chromium-driver",
        "Chrome",
        "chrome",
    ),
    "firefox": _Kind(
        ("firefox", "firefox-esr"),
        "geckodriver",
        "install Firefox, or on Debian: apt install firefox-esr",
        "micromamba install -c conda-forge geckodriver",
        "Firefox",
        "firefox",
    ),
    "edge": _Kind(
        ("microsoft-edge", "microsoft-edge-stable", "msedge"),
        "msedgedriver",
        "install Microsoft Edge",
        "put msedgedriver on PATH",
        "Edge",
        "MicrosoftEdge",
    ),
    "safari": _Kind(
        (),
        "safaridriver",
        "use macOS, and run `safaridriver --enable` once",
        "",
        "Safari",
        "safari",
        bidi=False,
    ),
    "webkit": _Kind(
        (),
        "WebKitWebDriver",
        "on Debian: apt install webkit2gtk-driver xvfb",
        "",
        "WebKitGTK",
        "MiniBrowser",
        bidi=False,
    ),
}
_BIDI_KINDS = [name for name, kind in KINDS.items() if kind.bidi]
GET_XVFB = "on Debian: apt install xvfb"


def kind_named(browser_name: str) -> str | None:
    """Return our name for a `browserName` capability."""
    wanted = browser_name.lower()
    return next((name for name, kind in KINDS.items() if kind.browser_name.lower() == wanted), None)


class Installation(NamedTuple):
    name: str
    browser: str | None
    driver: str


def _on_path(name: str) -> tuple[str | None, str | None]:
    kind = KINDS[name]
    return next(filter(None, map(shutil.which, kind.programs)), None), shutil.which(kind.driver)


def find_browser(name: str, binary: str | None = None) -> Installation:
    """Find the browser `name`. `auto` takes the first that is installed, and downloads none."""
    if name != "auto" and not KINDS[name].bidi:
        if driver := _on_path(name)[1]:
            return Installation(name, binary, driver)
        raise BrowserNotFoundError(
            f"{name} needs {KINDS[name].driver}, which is not on PATH. "
            f"To get it, {KINDS[name].get_browser}."
        )
    names = _BIDI_KINDS if name == "auto" else [name]
    for each in names:
        browser, driver = _on_path(each)
        if driver and (binary or browser):
            return Installation(each, binary or browser, driver)
    for each in sorted(names, key=lambda each: _on_path(each)[0] is None):
        if found := _managed(each, binary or _on_path(each)[0], download=name != "auto"):
            return found
    for each in names:
        kind = KINDS[each]
        if binary or _on_path(each)[0]:
            raise BrowserNotFoundError(
                f"{each} is installed, but {kind.driver} is not on PATH and Selenium Manager could "
                f"not get it. To get it, {kind.get_driver}."
            )
    what = "No browser was found" if name == "auto" else f"{name} was not found"
    raise BrowserNotFoundError(
        f"{what} on PATH or by Selenium Manager. To get one, {KINDS[names[0]].get_browser}; "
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


def diagnose_classic() -> Sequence[Finding]:
    findings = [
        Finding(subject=name, found=_on_path(name)[1], advice=kind.get_browser)
        for name, kind in KINDS.items()
        if not kind.bidi
    ]
    advice = f"only headless webkit needs it; {GET_XVFB}"
    return [*findings, Finding(subject="Xvfb", found=shutil.which("Xvfb"), advice=advice)]


def diagnose_bidi() -> Sequence[Finding]:
    findings = []
    for name in _BIDI_KINDS:
        kind = KINDS[name]
        browser, driver = _on_path(name)
        if not (browser and driver) and (found := _managed(name, browser, False, offline=True)):
            browser, driver = found.browser, found.driver
        fetched = f"Selenium Manager downloads it on first use; or {kind.get_driver}"
        findings.append(Finding(subject=name, found=browser, advice=kind.get_browser))
        findings.append(Finding(subject=kind.driver, found=driver, advice=fetched))
    return findings
