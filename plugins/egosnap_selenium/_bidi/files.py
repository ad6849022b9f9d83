"""Uploads, downloads and screenshots over BiDi."""

from __future__ import annotations

import base64
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from egosnap.backend import Download
from egosnap_selenium._bidi.contexts import DownloadState
from egosnap_selenium._bidi.link import BidiLink
from egosnap_selenium._driver.grid_files import fetch_download, is_remote, node_paths

_PROBE = """() => Object.assign(document.createElement("a"), {
  href: URL.createObjectURL(new Blob([" "])), download: "egosnap-probe.txt"}).click()"""


def _split(path: str) -> tuple[str, str]:
    """Return the folder and name of a path on a machine whose system may not be ours."""
    cut = max(path.rfind("/"), path.rfind("\\"))
    return path[:cut], path[cut + 1 :]


class BidiFiles(BidiLink):
    _staging: Path | None = None
    _names_on_node: frozenset[str] = frozenset()

    def _staging_folder(self) -> Path:
        if self._staging is None:
            self._staging = Path(tempfile.mkdtemp(prefix="egosnap-staging-"))
            self._session.watcher.note_folder(self._staging)
        return Path(tempfile.mkdtemp(dir=self._staging))

    def _stage_downloads(self, user_context: str, node_folder: Callable[[], str | None]) -> None:
        """Say where a space's downloads go. A Grid gives out only what is in the node's folder."""
        chromium, default = self._session.browser != "firefox", user_context == "default"
        folder = None
        if not is_remote(self._session.driver):
            folder = str(self._staging_folder()) if self._session.owned or not default else None
        elif (
            chromium
            and not default
            and self._session.driver.capabilities.get("se:downloadsEnabled")
        ):
            # Chromium cancels the downloads of a new space that has not been given a folder.
            folder = node_folder()
        if folder and chromium:
            # BiDi's own command would let a download overwrite another of the same name.
            behavior = {"behavior": "allowAndName", "downloadPath": folder, "eventsEnabled": True}
            space = {} if default else {"browserContextId": user_context}
            command = {"method": "Browser.setDownloadBehavior", "params": behavior | space}
            self._send("goog:cdp.sendCommand", command)
        elif folder:
            allowed = {"type": "allowed", "destinationFolder": folder}
            params = {"downloadBehavior": allowed, "userContexts": [user_context]}
            self._send("browser.setDownloadBehavior", params)

    def _probe_folder(self, blank_tab: str) -> str | None:
        """Find the browser's download folder, by downloading a tiny file into it."""
        self._call(blank_tab, _PROBE)
        states = self._ended_downloads(blank_tab, 10, 10)
        return _split(states[0].path)[0] if states and states[0].path else None

    def _remove_staging(self) -> None:
        if self._staging:
            shutil.rmtree(self._staging, ignore_errors=True)

    def downloads(self, tab: str, patience: float, timeout: float) -> Sequence[Download]:
        return [self._collect(state) for state in self._ended_downloads(tab, patience, timeout)]

    def _ended_downloads(self, tab: str, patience: float, timeout: float) -> list[DownloadState]:
        """One that outlasts `timeout` is returned too, and again when it has ended. After that
        it holds up only a caller who is waiting for a download."""

        def begun() -> list[DownloadState]:
            found = self._contexts.downloads_of(tab)
            return [state for state in found if patience or state.status or not state.overdue]

        self._connection.wait(lambda: not self._contexts.may_begin_download(tab), timeout)
        self._connection.wait(lambda: begun() != [], patience)
        self._connection.wait(lambda: all(state.status for state in begun()), timeout)
        with self._connection.changed:
            states = begun()
            for state in states:
                state.overdue = True
                if state.status:
                    self._contexts.downloads.remove(state)
        return states

    def _collect(self, state: DownloadState) -> Download:
        name, driver = state.name, self._session.driver
        if state.status != "complete" or not state.path:
            problem = "was cancelled or cut off" if state.status else "is still running"
            return Download(name=name, problem=problem)
        if is_remote(driver):
            # Firefox numbers the name of a file that is still on the node. The core does that here.
            unnumbered = re.sub(r"\(\d+\)(?=(\.\w+)*$)", "", name)
            name = unnumbered if unnumbered in self._names_on_node else name
            self._names_on_node |= {name}
            if not driver.capabilities.get("se:downloadsEnabled"):
                problem = "stayed on the remote machine, whose node offers no managed downloads"
                return Download(name=name, problem=problem)
            on_node = _split(state.path)[1]
            return fetch_download(self._session.wire, name, on_node, self._staging_folder())
        path = Path(state.path)
        staged = self._staging is not None and self._staging.resolve() in path.resolve().parents
        return Download(name=name, path=path, staged=staged)

    def notice_chooser(self, frame: str) -> None:
        chooser, self._contexts.chooser = self._contexts.chooser, None
        if chooser and chooser["context"] == frame and "element" in chooser:
            element = {"sharedId": chooser["element"]["sharedId"]}
            self._call(frame, "(input) => egosnap.expectFiles(input)", element)

    def set_files(self, frame: str, paths: Sequence[Path]) -> None:
        element = {"sharedId": self._call(frame, "() => egosnap.fileInput()")["sharedId"]}
        files = node_paths(self._session.driver, self._session.wire, paths)
        self._ask(frame, "input.setFiles", {"context": frame, "element": element, "files": files})

    def screenshot(self, tab: str, full_page: bool) -> bytes:
        params = {"context": tab, "origin": "document" if full_page else "viewport"}
        with self.input_lock:
            self.activate(tab)
            reply = self._ask(tab, "browsingContext.captureScreenshot", params, 30)
        return base64.b64decode(reply["data"])
