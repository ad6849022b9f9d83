"""The tasks, from the package's own wheel."""

import dataclasses
import re
import sys
import zipfile
from pathlib import Path

from benchmarks import cache

VERSION = "1.1.0"
_registered = re.compile(r'id="miniwob/([^"]+)-v1"')


@dataclasses.dataclass(frozen=True)
class Tasks:
    html: Path
    """Has the tasks in `miniwob/`, and what they load in `core/` and `common/`."""
    names: list[str]

    def source(self, name: str) -> str:
        return (self.html / "miniwob" / f"{name}.html").read_text(encoding="utf-8")


def download() -> Path:
    """Return the package's folder. None of its Python is run."""
    return cache.cached(f"miniwob-{VERSION}", _unpack)


def _unpack(scratch: Path) -> Path:
    pip = "-m", "pip", "download", "--no-deps", "--only-binary=:all:", f"miniwob=={VERSION}"
    cache.run(sys.executable, *pip, cwd=scratch)
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch)
    return scratch / "miniwob"


def standard_tasks(package: Path) -> Tasks:
    """Return the 128 tasks that the package registers, less FlightWoB's 3 copies of real sites."""
    names = _registered.findall((package / "registration.py").read_text(encoding="utf-8"))
    return Tasks(package / "html", sorted(n for n in names if not n.startswith("flight.")))
