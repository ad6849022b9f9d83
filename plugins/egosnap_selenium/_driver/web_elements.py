"""Finding a Selenium `WebElement` among a tab's frames."""

import contextlib
import json
from collections.abc import Callable, Sequence

from selenium.webdriver.remote.webelement import WebElement

from egosnap import DocumentGoneError, MalformedTargetError
from egosnap.backend import Element
from egosnap_script import decode_element


def find_web_element(
    native: object, frames: Sequence[str], address_in: Callable[[str, str], str]
) -> Element | None:
    """`address_in` calls the script's `addressOf`, given a frame and an element's id."""
    if not isinstance(native, WebElement):
        kind = type(native).__name__
        raise MalformedTargetError(f"A target is a string, a Node or a WebElement, not {kind}.")
    for frame in frames:
        with contextlib.suppress(DocumentGoneError):
            if address := json.loads(address_in(frame, native.id)):
                return decode_element(frame, address["identity"], address["lineage"])
    return None
