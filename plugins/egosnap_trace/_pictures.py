"""Screenshots for the trace. A picture cannot be scrubbed, so one with a secret is not taken."""

import base64
import io

from egosnap import (
    DocumentGoneError,
    Node,
    Page,
    Secrets,
    StaleRefError,
    UnsupportedError,
    printable,
)
from egosnap.backend import Captured, Document
from egosnap_trace._secrets import names_a_secret

_LARGEST = (1024, 1024)


def picture_of(page: Page, target: Node | None) -> str:
    """Return the viewport as a JPEG, in Base64, with an outline around `target`."""
    from PIL import Image

    try:
        png = page.screenshot(mark=target)
    except (StaleRefError, DocumentGoneError, UnsupportedError):
        # The target has gone, or is out of view on a backend that captures only the viewport.
        png = page.screenshot()
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.thumbnail(_LARGEST)
    out = io.BytesIO()
    picture.save(out, "JPEG", quality=70)
    return base64.b64encode(out.getvalue()).decode()


def shows_a_secret(document: Document, secrets: Secrets) -> bool:
    texts = []
    pending: list[Captured | str] = [document.root]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            texts.append(node)
        elif node.value and (node.secret or names_a_secret(node.name)):
            return True
        else:
            pending += reversed([f" {node.name} {node.value or ''} ", *node.children, " "])
    text = printable("".join(texts))
    return secrets.scrub(text) != text or any(
        shows_a_secret(inner, secrets) for inner in document.frames.values()
    )
