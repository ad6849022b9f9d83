"""Moving files to and from the machine that a Grid runs the browser on."""

from __future__ import annotations

import base64
import contextlib
import io
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.webdriver import WebDriver

from egosnap import UnsupportedError
from egosnap.backend import Download
from egosnap_selenium._wire.connection import ProtocolError
from egosnap_selenium._wire.http import Wire

_LISTING_WAIT = 5.0
_TRANSFER_TIMEOUT = 120.0


def is_remote(driver: WebDriver) -> bool:
    return getattr(driver, "service", None) is None


def node_paths(driver: WebDriver, wire: Wire, paths: Sequence[Path]) -> list[str]:
    """Return paths at which the browser finds these files, first copying them there if need be."""
    if not is_remote(driver):
        return [str(path) for path in paths]
    copies = []
    for path in paths:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(path, path.name)
        content = base64.b64encode(packed.getvalue()).decode()
        try:
            copies.append(wire.send(Command.UPLOAD_FILE, {"file": content}, _TRANSFER_TIMEOUT))
        except ProtocolError as error:
            raise UnsupportedError(
                f"The remote end did not accept the file {path.name!r}. "
                "Uploads need a Selenium Grid node that runs the browser itself."
            ) from error
    return copies


def fetch_download(wire: Wire, name: str, node_name: str, folder: Path) -> Download:
    """Copy a finished download from the node into `folder`."""
    deadline = time.monotonic() + _LISTING_WAIT
    while time.monotonic() < deadline:
        with contextlib.suppress(ProtocolError, zipfile.BadZipFile):
            content = wire.send(Command.DOWNLOAD_FILE, {"name": node_name}, _TRANSFER_TIMEOUT)[
                "contents"
            ]
            with zipfile.ZipFile(io.BytesIO(base64.b64decode(content))) as archive:
                (path := folder / "download").write_bytes(archive.read(archive.infolist()[0]))
            return Download(name=name, path=path)
        time.sleep(0.1)
    return Download(name=name, problem="could not be fetched from the Grid")
