"""A source folder stays small enough to take in at a glance."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
MOST_FILES = 20


def test_no_source_folder_is_crowded():
    sizes = Counter(
        path.parent.relative_to(ROOT).as_posix()
        for top in ("egosnap", "plugins", "conformance")
        for path in (ROOT / top).rglob("*")
        if path.suffix in {".py", ".js"}
    )
    assert sizes["egosnap"] > 0
    assert {folder: size for folder, size in sizes.items() if size > MOST_FILES} == {}
