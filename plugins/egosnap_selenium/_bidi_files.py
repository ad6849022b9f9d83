"""Uploads, downloads and screenshots over BiDi."""

from __future__ import annotations

import base64
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePath

from egosnap.backend import Download
from egosnap_selenium._bidi_link import BidiLink
from egosnap_selenium._contexts import DownloadState
from egosnap_selenium._grid_files import fetch_download, is_remote, node_paths


class BidiFiles(BidiLink):
    _staging: Path | None = None

    def _staging_folder(self) -> Path:
        self._staging = self._staging or Path(tempfile.mkdtemp(prefix="egosnap-staging-"))
        return Path(tempfile.mkdtemp(dir=self._staging))

    def _stage_downloads(self, user_context: str) -> None:
        """Give a space a folder of its own. A Grid lists only what is in the node's folder."""
        if self._session.owned and not is_remote(self._session.driver):
            behavior = {"type": "allowed", "destinationFolder": str(self._staging_folder())}
            params = {"downloadBehavior": behavior, "userContexts": [user_context]}
            self._send("browser.setDownloadBehavior", params)

    def _remove_staging(self) -> None:
        if self._staging:
            shutil.rmtree(self._staging, ignore_errors=True)

    def downloads(self, tab: str, patience: float, timeout: float) -> Sequence[Download]:
        def begun() -> list[DownloadState]:
            return self._contexts.downloads_of(tab)

        self._connection.wait(lambda: begun() != [], patience)
        self._connection.wait(lambda: all(state.status for state in begun()), timeout)
        with self._connection.changed:
            states = begun()
            for state in states:
                if state.status:
                    self._contexts.downloads.remove(state)
        return [self._collect(state, states) for state in states]

    def _collect(self, state: DownloadState, batch: list[DownloadState]) -> Download:
        name = state.name
        if state.status != "complete" or not state.path:
            problem = "was cancelled or cut off" if state.status else "is still running"
            return Download(name=name, problem=problem)
        # Chromium writes over a file of the same name.
        if any(later.path == state.path for later in batch[batch.index(state) + 1 :]):
            return Download(name=name, problem="was overwritten by the next one of that name")
        driver = self._session.driver
        if is_remote(driver):
            return fetch_download(driver, name, PurePath(state.path).name, self._staging_folder())
        return Download(name=name, path=Path(state.path), staged=self._session.owned)

    def notice_chooser(self, frame: str) -> None:
        chooser, self._contexts.chooser = self._contexts.chooser, None
        if chooser and chooser["context"] == frame and "element" in chooser:
            element = {"sharedId": chooser["element"]["sharedId"]}
            self._call(frame, "(input) => egosnap.expectFiles(input)", element)

    def set_files(self, frame: str, paths: Sequence[Path]) -> None:
        element = {"sharedId": self._call(frame, "() => egosnap.fileInput()")["sharedId"]}
        files = node_paths(self._session.driver, paths)
        self._ask(frame, "input.setFiles", {"context": frame, "element": element, "files": files})

    def screenshot(self, tab: str, full_page: bool) -> bytes:
        params = {"context": tab, "origin": "document" if full_page else "viewport"}
        with self.input_lock:
            self.activate(tab)
            reply = self._ask(tab, "browsingContext.captureScreenshot", params, 30)
        return base64.b64decode(reply["data"])
