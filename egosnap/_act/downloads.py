"""Putting a finished download in the caller's folder, under a safe name that is not taken."""

import itertools
import re
import shutil
import tempfile
import threading
from pathlib import Path

from egosnap._model.text import printable
from egosnap.backend import Download
from egosnap.errors import EgosnapError

_MAX_NAME_BYTES = 200
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)


class DownloadFolder:
    """The folder that the user named, or else a new temporary one, which is kept."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock = threading.Lock()

    def make(self) -> Path:
        with self._lock:
            self._path = self._path or Path(tempfile.mkdtemp(prefix="egosnap-downloads-"))
            self._path.mkdir(parents=True, exist_ok=True)
            return self._path


def safe_name(suggested: str) -> str:
    """Return a name that stays in its folder, is not hidden, and that Windows accepts too."""
    name = re.sub(r'[<>:"/\\|?*]', "_", printable(suggested)).strip(". ").lstrip("-~") or "download"
    stem, suffix = Path(name).stem, Path(name).suffix[:20]
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    return "_" * bool(_RESERVED.match(name)) + stem + suffix


def keep_download(download: Download, folder: DownloadFolder) -> Path:
    assert download.path
    if not download.staged:
        return download.path
    name = Path(safe_name(download.name))
    try:
        for number in itertools.count():
            path = folder.make() / (f"{name.stem} ({number}){name.suffix}" if number else name)
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            return Path(shutil.move(download.path, path))
    except OSError as error:
        raise EgosnapError(
            f"The download could not be saved: {error}. Until the browser closes, it is at "
            f"{download.path}."
        ) from error
    raise AssertionError
