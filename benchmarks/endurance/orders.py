"""The page that both runs use: pages/list.html."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import egosnap
from benchmarks.server import serve_folder

LAYOUTS = ("table", "list", "cards")
_label = re.compile(r"(?:#|Invoice |चाय )[\d-]+")


@contextlib.contextmanager
def serve_orders() -> Iterator[str]:
    with serve_folder(Path(__file__).parent / "pages") as url:
        yield url + "list.html"


def open_orders(page: egosnap.Page, url: str, **options: object) -> None:
    page.goto(f"{url}?{urlencode(options)}")


def buttons_in(snapshot: egosnap.Snapshot) -> list[tuple[str, egosnap.Node]]:
    """Return each row's buttons, with the label that the snapshot shows for that row."""
    rows = (row for role in ("row", "listitem", "article") for row in snapshot.find(role))
    return [
        (label[0], button)
        for row in rows
        if (label := _label.search(row.text))
        for button in _buttons_below(row)
    ]


def _buttons_below(node: egosnap.Node) -> Iterator[egosnap.Node]:
    for child in node.children:
        yield from [child] if child.role == "button" else _buttons_below(child)
