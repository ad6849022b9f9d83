"""Pages that are generated, for the shapes and sizes that no real one has on demand."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.server import serve_folder

_ELEMENTS_IN_A_ROW = 10


def orders(elements: int, heading: str = "Orders") -> str:
    """Return a table of about that many elements, with a link and three controls in each row."""
    rows = (
        f'<tr><td><a href="orders/{n}">#{n}</a><td>Customer {n % 97}'
        f'<td><input aria-label="Quantity" value="{n % 9}">'
        "<td><span>Packed</span> <button>Edit</button> <button>Delete</button>"
        for n in range(1, elements // _ELEMENTS_IN_A_ROW + 1)
    )
    cells = "".join(rows)
    header = "<tr><th>Order<th>Customer<th>Quantity<th>Actions"
    return f"<h1>{heading}</h1><table><thead>{header}<tbody>{cells}</table>"


@contextlib.contextmanager
def serve_bodies(bodies: Mapping[str, str]) -> Iterator[str]:
    """Serve a document for each file name in *bodies*, and yield the URL of their folder."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, body in bodies.items():
            head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Orders</title>'
            Path(scratch, name).write_text(head + body, "utf-8")
        with serve_folder(Path(scratch)) as url:
            yield url
