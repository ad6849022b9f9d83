"""How an element is drawn, as far as HTML's defaults, its attributes and its ancestors' tell."""

import contextlib
import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

import tinycss2
from tinycss2.ast import Declaration

from egosnap_static._dom.tables import LIMITS, words

# https://html.spec.whatwg.org/multipage/rendering.html
_BLOCK_LEVEL = words(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer foreignobject form frame frameset h1 h2 h3 h4 h5 h6 header hgroup hr"
    " html legend listing main menu nav ol optgroup option p plaintext pre search section summary"
    " table tbody td text tfoot th thead tr ul xmp"
)
_DISPLAYS = {
    **dict.fromkeys(_BLOCK_LEVEL, "block"),
    **dict.fromkeys(words("button input marquee meter progress select textarea"), "inline-block"),
    **dict.fromkeys(words("basefont noembed noframes rp"), "none"),
    "li": "list-item",
    "slot": "contents",
}
_BOLD = words("b h1 h2 h3 h4 h5 h6 strong th")
_PREFORMATTED = words("listing plaintext pre xmp")
_STRUCK = words("del s strike")
_pixels = re.compile(r"\s*(-?\d*\.?\d+)(?:px)?\s*")
_cut_away = re.compile(r"rect\((?:[01](?:px)?,? ?){4}\)|inset\((?:50|100)%\)")


class Style(NamedTuple):
    declared: Mapping[str, str] = {}
    display: str = "block"
    visible: bool = True
    pointer: bool = False
    bold: bool = False
    keeps_lines: bool = False
    keeps_spaces: bool = False
    struck: bool = False
    faded: bool = False
    """It is transparent, or as good as."""
    tiny: bool = False
    """It, or a box around it, has no size or is off the page."""
    collapsed: bool = False
    """It is in a box that has no width or no height, and hides its overflow."""
    inkless: bool = False
    """Its text is transparent or has no size."""
    muted: bool = False
    """It is hidden from screen readers."""
    inert: bool = False
    disabled: bool = False

    @property
    def boxed(self) -> bool:
        return self.display not in ("inline", "contents")


def pixels(length: str | None, default: float) -> float:
    match = _pixels.fullmatch(length or "")
    return float(match[1]) if match else default


def style_of(tag: str, attributes: Mapping[str, str], outer: Style) -> Style:
    declared = _declarations(attributes["style"]) if "style" in attributes else {}
    style = outer._replace(
        declared=declared,
        display=_display(tag, attributes, declared, outer),
        bold=outer.bold or tag in _BOLD,
        pointer=outer.pointer or (tag == "a" and "href" in attributes),
        keeps_lines=outer.keeps_lines or tag in _PREFORMATTED,
        keeps_spaces=outer.keeps_spaces or tag in _PREFORMATTED,
        struck=outer.struck or tag in _STRUCK,
        muted=outer.muted or attributes.get("aria-hidden") == "true",
        inert=outer.inert or "inert" in attributes,
        disabled=outer.disabled or attributes.get("aria-disabled") == "true",
    )
    return _with_declared(style, declared) if declared else style


@functools.lru_cache(maxsize=256)
def _declarations(text: str) -> Mapping[str, str]:
    """Return the value of each property in a `style` attribute, in lower case but for URLs."""
    parsed = tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True)
    found = {}
    # Later declarations win, and so those marked !important are put last.
    for each in sorted(
        (p for p in parsed if isinstance(p, Declaration)), key=lambda p: p.important
    ):
        with contextlib.suppress(RecursionError):  # Brackets nested a thousand deep mean nothing.
            value = tinycss2.serialize(each.value).strip()
            found[each.lower_name] = value if "url(" in value else value.lower()
    return {name: value for name, value in found.items() if value not in ("", "inherit")}


def _display(
    tag: str, attributes: Mapping[str, str], declared: Mapping[str, str], outer: Style
) -> str:
    if (tag == "input" and attributes.get("type", "").lower() == "hidden") or (
        tag == "audio" and "controls" not in attributes
    ):
        return "none"
    closed = (tag == "dialog" or "popover" in attributes) and "open" not in attributes
    default = "none" if closed or "hidden" in attributes else _DISPLAYS.get(tag, "inline")
    display = declared.get("display", default)
    blockified = (
        outer.display.endswith(("flex", "grid"))
        or declared.get("position") in ("absolute", "fixed")
        or declared.get("float", "none") != "none"
    )
    if blockified and display.startswith("inline"):
        return display.partition("-")[2] or "block"
    return display


def _with_declared(style: Style, declared: Mapping[str, str]) -> Style:
    def length(name: str, default: float) -> float:
        return pixels(declared.get(name), default)

    if "visibility" in declared:
        style = style._replace(visible=declared["visibility"] not in ("hidden", "collapse"))
    if "cursor" in declared:
        style = style._replace(pointer=declared["cursor"] == "pointer")
    if weight := declared.get("font-weight"):
        style = style._replace(
            bold=weight.startswith("bold") or length("font-weight", 0) >= LIMITS["boldWeight"]
        )
    if "white-space" in declared:
        keeps = declared["white-space"].startswith(("pre", "break"))
        style = style._replace(
            keeps_lines=keeps, keeps_spaces=keeps and declared["white-space"] != "pre-line"
        )
    if "font-size" in declared or "color" in declared:
        clear = declared.get("color") == "transparent" and "text" not in declared.values()
        style = style._replace(inkless=clear or length("font-size", 16) <= 1)

    clips = style.boxed and declared.get("overflow", "visible") != "visible"
    width, height = (
        min(length(side, 99), length(f"max-{side}", 99)) for side in ("width", "height")
    )
    speck = clips and max(width, height) <= 1
    away = declared.get("position") in ("absolute", "fixed") and (
        min(length("left", 0), length("top", 0)) <= -999
        or any(_cut_away.fullmatch(declared.get(name, "")) for name in ("clip", "clip-path"))
    )
    lines = declared.get("text-decoration", "") + declared.get("text-decoration-line", "")
    return style._replace(
        struck=style.struck or "line-through" in lines,
        faded=style.faded or length("opacity", 1) < LIMITS["faintestOpacity"],
        tiny=style.tiny or speck or away,
        collapsed=style.collapsed or (clips and not speck and min(width, height) < 1),
    )
