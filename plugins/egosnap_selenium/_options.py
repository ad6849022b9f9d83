"""The Selenium options with which each browser is started."""

from __future__ import annotations

import copy
import os
from typing import Any

from egosnap import UsageError
from egosnap.backend import LaunchRequest
from egosnap_selenium._discovery import is_offline

_BROWSER_NAMES = {"chrome": "chrome", "MicrosoftEdge": "edge", "firefox": "firefox"}
_OFFLINE_CHROMIUM = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
_OFFLINE_FIREFOX: dict[str, object] = {
    **dict.fromkeys(
        (
            "app.normandy.enabled",
            "app.update.enabled",
            "browser.safebrowsing.downloads.enabled",
            "browser.safebrowsing.malware.enabled",
            "browser.safebrowsing.phishing.enabled",
            "datareporting.healthreport.uploadEnabled",
            "datareporting.policy.dataSubmissionEnabled",
            "dom.push.connection.enabled",
            "extensions.getAddons.cache.enabled",
            "extensions.update.enabled",
            "media.gmp-manager.updateEnabled",
            "network.captive-portal-service.enabled",
            "network.connectivity-service.enabled",
            "network.prefetch-next",
            "toolkit.telemetry.enabled",
        ),
        False,
    ),
    "browser.region.network.url": "",
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def browser_of(request: LaunchRequest) -> str:
    """Return the browser asked for, by name or by the kind of the user's options."""
    if request.options is None:
        return request.browser
    capabilities = getattr(request.options, "capabilities", None)
    if not isinstance(capabilities, dict):
        kind = type(request.options).__name__
        raise UsageError(f"options takes Selenium options, such as ChromeOptions(), not a {kind}.")
    name = _BROWSER_NAMES.get(capabilities.get("browserName", ""), request.browser)
    if request.browser not in ("auto", name):
        raise UsageError(f"The options are for {name}, but the browser is {request.browser}.")
    return name


def options_for(name: str, request: LaunchRequest, bidi: bool) -> Any:
    """Return a copy of the user's options, or new ones, with ours added."""
    from selenium import webdriver

    kinds = {"chrome": "ChromeOptions", "edge": "EdgeOptions", "firefox": "FirefoxOptions"}
    options = copy.deepcopy(request.options) or getattr(webdriver, kinds[name])()
    if bidi:
        options.enable_bidi = True
    if "unhandledPromptBehavior" not in options.capabilities:
        options.set_capability("unhandledPromptBehavior", "ignore")
    arguments = []
    if name == "firefox":
        arguments += ["-headless"] * request.headless
        for key, value in _OFFLINE_FIREFOX.items() if is_offline() else ():
            options.set_preference(key, value)
    else:
        arguments += ["--headless"] * request.headless
        arguments += _OFFLINE_CHROMIUM if is_offline() else ()
        # Chromium will not start as root with its sandbox on.
        if not request.remote and hasattr(os, "geteuid") and os.geteuid() == 0:
            arguments.append("--no-sandbox")
    for argument in arguments:
        if argument not in options.arguments:
            options.add_argument(argument)
    return options


def environment_for(name: str) -> dict[str, str]:
    quiet = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"} if name == "firefox" and is_offline() else {}
    return {**os.environ, **quiet}
