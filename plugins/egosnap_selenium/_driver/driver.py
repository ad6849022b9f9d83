"""A WebDriver session: our own, which leaves nothing behind, or one that we have borrowed."""

from __future__ import annotations

import atexit
import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from egosnap_selenium._classic.dialogs import Prompts
from egosnap_selenium._classic.frames import Frames, inner_frame
from egosnap_selenium._driver.grid_files import is_remote
from egosnap_selenium._driver.watcher import Watcher
from egosnap_selenium._wire.connection import SocketAddress
from egosnap_selenium._wire.http import Wire
from egosnap_selenium._wire.socket_address import socket_address

_LOCAL_QUIT_TIMEOUT = 10.0
_REMOTE_QUIT_TIMEOUT = 30.0


class Session:
    def __init__(
        self,
        driver: WebDriver,
        owned: bool,
        resources: contextlib.ExitStack | None = None,
        downloads: Path | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        """`resources` are the processes and folders of a browser that we started here, and
        `watcher` has been told of them."""
        self.driver = driver
        self.owned = owned
        self.downloads = downloads
        """The folder that the browser saves to, if that is known and on this machine."""
        self.wire = Wire(driver)
        prompts = Prompts(self.wire, driver.capabilities.get("unhandledPromptBehavior"))
        self.frames = Frames(self.wire, prompts, borrowed=not owned)
        self._resources = resources or contextlib.ExitStack()
        self.watcher = watcher or Watcher()
        if watcher is None:
            self._resources.callback(self.watcher.dismiss)
        self._resources.callback(self.wire.close)
        if owned:
            config = self.wire.config
            address = f"{config.remote_server_addr}/session/{driver.session_id}"
            self.watcher.note_session(address, config.extra_headers, config.ca_certs)
            patience = _REMOTE_QUIT_TIMEOUT if is_remote(driver) else _LOCAL_QUIT_TIMEOUT
            self._resources.callback(driver.command_executor.close)  # type: ignore[union-attr]
            self._resources.callback(self.wire.quit, patience)
            self._resources.callback(atexit.unregister, self.close)
            atexit.register(self.close)

    @property
    def browser(self) -> str:
        return str(self.driver.capabilities.get("browserName", "")).lower()

    @property
    def socket_url(self) -> SocketAddress | None:
        url = self.driver.capabilities.get("webSocketUrl")
        return socket_address(url, self.wire) if isinstance(url, str) else None

    @contextlib.contextmanager
    def entered(self, tab: str, frames: Sequence[WebElement]) -> Iterator[None]:
        """Lend out the driver in a tab's frame, given the frame elements, outermost first."""
        with self.frames.inside(inner_frame(tab, *(f.id for f in frames))), self.frames.lent():
            yield

    def close(self) -> None:
        self._resources.close()
