"""What Chromium itself says about a page's controls. Nothing here uses egosnap.

An element is known by its index in `document.querySelectorAll("*")`.
"""

import contextlib
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from selenium.webdriver import Chrome, ChromeOptions, ChromeService

from benchmarks import chromium
from benchmarks.errors import BenchmarkError

_ARIA_CONTROLS = (
    "button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox "
    "slider spinbutton switch tab textbox treeitem"
)
_ROLES = {role: role for role in _ARIA_CONTROLS.split()} | {
    "DisclosureTriangle": "button",
    **dict.fromkeys(["ColorWell", "Date", "DateTime", "InputTime"], "textbox"),
}
_ICON_GLYPHS = re.compile("[\ue000-\uf8ff]")

_HIT_TEST = """
const elements = document.querySelectorAll("*");
const takesClick = (el) => {
  el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return [...el.getClientRects()].some(({ x, y, width, height }) =>
    width * height > 1 && el.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
};
return arguments[0].filter((at) => [elements[at], ...(elements[at].labels ?? [])].some(takesClick));
"""


@dataclass(frozen=True)
class Control:
    element: int
    role: str
    name: str
    """Less the glyphs of icon fonts, which egosnap drops."""


@contextlib.contextmanager
def start_chromium() -> Iterator[Chrome]:
    driver_path = shutil.which("chromedriver")
    if driver_path is None:
        raise BenchmarkError("chromedriver is not on PATH. Install it and try again.")
    options = ChromeOptions()
    options.binary_location = chromium.find_chromium()
    options.enable_bidi = True
    size = "--window-size={},{}".format(*chromium.VIEWPORT)
    unsandboxed = [] if chromium.can_sandbox() else ["--no-sandbox"]
    for argument in ("--headless", size, *chromium.ARGUMENTS, *unsandboxed):
        options.add_argument(argument)
    with Chrome(options, ChromeService(driver_path)) as driver:
        yield driver


def reachable_controls(driver: Chrome) -> list[Control]:
    """Return the top document's controls that pass a hit test after scrolling, or whose label does.

    A native list box counts as one control, and its options as none.
    """
    document = driver.execute_cdp_cmd("DOM.getDocument", {"depth": -1})["root"]
    elements = {node["backendNodeId"]: (at, node) for at, node in enumerate(_elements(document))}
    controls = []
    for node in driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]:
        if node["ignored"] or node.get("backendDOMNodeId") not in elements:
            continue
        at, element = elements[node["backendDOMNodeId"]]
        role = node["role"]["value"]
        if element["localName"] == "select" or (
            role in _ROLES and element["localName"] != "option"
        ):
            controls.append(_control(at, _ROLES.get(role, role), node))
    reached = set(driver.execute_script(_HIT_TEST, [control.element for control in controls]))
    return [control for control in controls if control.element in reached]


def _control(element: int, role: str, node: dict[str, Any]) -> Control:
    given = node.get("name", {}).get("value", "")
    return Control(element, role, " ".join(_ICON_GLYPHS.sub("", given).split()))


def _elements(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for child in node.get("children", ()):
        if child["nodeType"] == 1:
            yield child
            yield from _elements(child)
