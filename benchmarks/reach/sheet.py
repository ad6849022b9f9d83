"""A contact sheet: each sampled hint under a picture of its control, for someone to judge."""

import html
from collections.abc import Sequence
from pathlib import Path

from benchmarks.reach.survey import Hint, Surveyor

_WIDTH, _HEIGHT = 300, 110
_FRAME_CONTROL = """
const [at, width, height] = arguments;
const own = document.querySelectorAll("*")[at];
const el = own.labels?.[0] ?? own;
el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
el.style.setProperty("outline", "2px solid red", "important");
const box = el.getBoundingClientRect();
const left = Math.min(box.x + box.width / 2 - width / 2, box.x - 20);
const top = Math.min(box.y + box.height / 2 - height / 2, box.y - 40);
return { x: Math.max(0, scrollX + left), y: Math.max(0, scrollY + top), width, height, scale: 1 };
"""


def write_sheet(surveyor: Surveyor, hints: Sequence[Hint], file: Path) -> None:
    figures = []
    for number, hint in enumerate(hints, 1):
        surveyor.load(hint.path)
        clip = surveyor.driver.execute_script(_FRAME_CONTROL, hint.element, _WIDTH, _HEIGHT)
        picture = surveyor.driver.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip})["data"]
        figures.append(
            f'<figure title="{html.escape(hint.path)}"><img src="data:image/png;base64,{picture}">'
            f"<figcaption>{number}. {html.escape(hint.line)}</figcaption></figure>"
        )
    style = f"figure {{ display: inline-block; width: {_WIDTH}px; margin: 3px; border: 1px solid }}"
    head = f'<!doctype html><meta charset="utf-8"><title>Hints</title><style>{style}</style>'
    file.write_text(head + "\n".join(figures), "utf-8")
