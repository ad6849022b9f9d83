"""Moving files to and from the machine that a Grid runs the browser on."""

import base64
import contextlib
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from selenium.webdriver.remote.command import Command

from egosnap import UnsupportedError
from egosnap.backend import Download
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._wire.errors import ProtocolError
from egosnap_selenium._wire.http import Wire
from egosnap_selenium._wire.polling import attempts

_LISTING_WAIT = 5.0
_TRANSFER_TIMEOUT = 120.0


def node_paths(driver: Driver, paths: Sequence[Path]) -> list[str]:
    """Return paths at which the browser finds these files, first copying them there if need be."""
    if not driver.is_remote:
        return [str(path) for path in paths]
    copies = []
    for path in paths:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(path, path.name)
        content = base64.b64encode(packed.getvalue()).decode()
        try:
            path_there = driver.wire.send(Command.UPLOAD_FILE, {"file": content}, _TRANSFER_TIMEOUT)
            copies.append(path_there)
        except ProtocolError as error:
            raise UnsupportedError(
                f"The remote end did not accept the file {path.name!r}. "
                "Uploads need a Selenium Grid node that runs the browser itself."
            ) from error
    return copies


def fetch_download(wire: Wire, name: str, node_name: str, folder: Path) -> Download:
    """Copy a finished download from the node into `folder`."""
    for _ in attempts(_LISTING_WAIT, 0.1):
        with contextlib.suppress(ProtocolError, zipfile.BadZipFile):
            reply = wire.send(Command.DOWNLOAD_FILE, {"name": node_name}, _TRANSFER_TIMEOUT)
            with zipfile.ZipFile(io.BytesIO(base64.b64decode(reply["contents"]))) as archive:
                (path := folder / "download").write_bytes(archive.read(archive.infolist()[0]))
            return Download(name=name, path=path)
    return Download(name=name, problem="could not be fetched from the Grid")
