"""Stored snapshots: their text, their names and their files."""

import hashlib
import re
import uuid
from collections.abc import Collection
from pathlib import Path

VERSION_LINE = "egosnap snapshot 2"
_MAX_STEM = 80
# Page text that looks like a ref is printed with a backslash before it.
_ref = re.compile(r"(?<!\\)@\d+")
_port = re.compile(
    r"((?:\b(?:https?|wss?)://(?:[\w.-]+|\[[\da-f:]+\]))|\blocalhost|\b127\.0\.0\.1):\d+\b"
)
_file_folder = re.compile(r"""\bfile://[^\s"?#]*/""")
_link_folder = re.compile(r"(?<= url=)/[^\s?#]*/")


def portable(text: str, url: str, unwanted_notes: Collection[str]) -> str:
    """Return a snapshot's text without what differs between runs, checkouts and backends."""
    unwanted = {f"note: {note}" for note in unwanted_notes}
    lines = [line for line in text.split("\n") if line not in unwanted]
    text = "\n".join([VERSION_LINE, *lines])
    if url.startswith("file:"):
        text = _link_folder.sub(".../", text)
    return _trimmed(_file_folder.sub("file:.../", _port.sub(r"\1", _ref.sub("@", text))))


def file_stem(label: str) -> str:
    """Return a name that is safe on any file system, and that no other label has."""
    if len(label) <= _MAX_STEM and re.fullmatch(r"\w[\w.]*", label, re.ASCII):
        return label
    words = re.sub(r"[^\w.]+", "-", label, flags=re.ASCII)[:_MAX_STEM].strip("-.")
    return f"{words}-{hashlib.sha256(ascii(label).encode()).hexdigest()[:8]}"


def read(path: Path) -> str:
    return _trimmed(path.read_text("utf-8-sig"))


def write(path: Path, text: str) -> None:
    """Replace the file in one step, so that other workers see the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_text(text, "utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _trimmed(text: str) -> str:
    return "".join(f"{line.rstrip()}\n" for line in text.rstrip().split("\n"))
