"""The bidi backend, put together from parts.

Each part owns its state, is given the parts that it needs, and never calls the backend. A new
ability is a new part: build it in `__init__`, and hand out its methods there.
"""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from selenium.webdriver.remote.webelement import WebElement

from egosnap import Capability, DocumentGoneError, EgosnapError
from egosnap.backend import Aim, Element, Environment, capabilities_of
from egosnap_script import Reply, ScriptBackend, Stroke
from egosnap_selenium._bidi.complaints import Complaints
from egosnap_selenium._bidi.emulation import Emulator
from egosnap_selenium._bidi.files import Files
from egosnap_selenium._bidi.herald import Herald
from egosnap_selenium._bidi.journal import Journal
from egosnap_selenium._bidi.link import Link
from egosnap_selenium._bidi.loading import Loading
from egosnap_selenium._bidi.network import Network
from egosnap_selenium._bidi.passwords import Passwords
from egosnap_selenium._bidi.pointer import Pointer
from egosnap_selenium._bidi.scripts import Scripts
from egosnap_selenium._bidi.spaces import LocalStorage, Spaces
from egosnap_selenium._bidi.tabs import Tabs
from egosnap_selenium._classic.frames import Frames, inner_frame
from egosnap_selenium._devtools.shortcut import Shortcut
from egosnap_selenium._driver.driver import Driver
from egosnap_selenium._driver.web_elements import find_web_element
from egosnap_selenium._wire.connection import SocketAddress

_DEVTOOLS_SWITCH = "EGOSNAP_DEVTOOLS"
_PROMISES = (
    Capability.LAYOUT, Capability.FRAMES, Capability.UPLOADS, Capability.CLOSED_SHADOW,
    Capability.ISOLATION, Capability.PARALLEL,
)  # fmt: skip


class BidiBackend(ScriptBackend):
    name = "bidi"
    probes_closed_roots = True
    relays_receipts = True
    has_wheel = True
    awaits_scripts = True

    def __init__(
        self,
        driver: Driver,
        address: SocketAddress,
        observe: bool,
        launched: Environment,
    ) -> None:
        super().__init__()
        firefox = driver.browser == "firefox"
        self.deflate_over = 0 if firefox else 3000
        self.input_by_frame = firefox
        self.drops_natively = not firefox
        self.browser_name, self.platform_name = driver.kind, driver.system
        self._driver = driver
        self._classic_frames = Frames(driver)
        first = driver.current_tab() or ""
        self._link = link = Link(address, firefox)
        devtools = driver.capabilities.get("goog:chromeOptions", {}).get("debuggerAddress")
        local = devtools and not driver.is_remote and os.environ.get(_DEVTOOLS_SWITCH) != "0"
        # By the shortcut a round trip costs less than a thread does.
        self.pipelines = not local
        self._shortcut = shortcut = Shortcut(devtools, link.connection) if local else None
        self._scripts = scripts = Scripts(link, shortcut, observe)
        self._pointer = Pointer(link, shortcut)
        complaints = Complaints(driver.wire) if firefox else None
        self._tabs = tabs = Tabs(
            link, shortcut, self.input_lock, first, complaints, not driver.owned
        )
        self._files = files = Files(driver, link, scripts, tabs)
        self._network = network = Network(driver, link, scripts, Passwords(link))
        self._herald = (
            Herald(link, link.devtools, scripts) if self.pipelines and link.devtools else None
        )
        self._loading = loading = Loading(link, scripts, files.begun_by, driver.owned)
        scheme = launched.color_scheme if firefox else None
        unasked = attrs.evolve(launched, viewport=None, color_scheme=scheme)
        self._emulator = emulator = Emulator(link, network.give_logins, unasked)
        journal = Journal(link, scripts)
        spaces = Spaces(link, tabs, files, emulator, journal)

        # The core looks for these with `isinstance`, which does not see through `__getattr__`.
        self.evaluate = scripts.evaluate
        self.traverse, self.wait_for_load = loading.traverse, loading.wait_for_load
        self.open_tab = self.open_tab_in = tabs.open_tab
        self.close_tab, self.space_of = tabs.close_tab, tabs.space_of
        self.dialog, self.answer_dialog = tabs.dialog, tabs.answer_dialog
        self.screenshot = tabs.screenshot
        self.downloads = files.downloads
        self.filter_requests = network.filter_requests
        self.screen_requests = network.screen_requests
        self.blocked_requests = network.blocked_requests
        self.stub_requests = network.stub_requests
        self.console, self.requests = journal.console, journal.requests
        self.open_space_as, self.emulate = spaces.open_space_as, emulator.emulate
        self.open_space, self.close_space = spaces.open_space, spaces.close_space
        self.cookies, self.add_cookies = spaces.cookies, spaces.add_cookies
        self.local_storage = LocalStorage(link, scripts, tabs, loading, network).local_storage
        self.capabilities = capabilities_of(self, *_PROMISES, *[Capability.LISTENERS] * observe)
        # These replace the defaults of `ScriptBackend`.
        self.activate, self.relayed_receipt = tabs.activate, scripts.relayed_receipt  # type: ignore[method-assign]
        self.has_navigated = link.contexts.has_navigated  # type: ignore[method-assign]
        self.notice_chooser, self.set_files = files.notice_chooser, files.set_files  # type: ignore[method-assign]

        try:
            link.start()
            emulator.emulate("", attrs.evolve(unasked, viewport=launched.viewport))
            files.direct_downloads("default")
            scripts.install()
            if self._herald:
                self._herald.start()
        except BaseException:
            link.connection.close()
            files.close()
            raise

    def close(self) -> None:
        undo, self._link.undo = self._link.undo, []
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self._files.close)
            cleanup.callback(self._driver.close)
            cleanup.callback(self._link.connection.close)
            cleanup.callback(self._network.close)
            if self._shortcut:
                cleanup.callback(self._shortcut.close)
            if not self._driver.owned:
                with contextlib.suppress(EgosnapError):
                    self._emulator.restore()
            for method, params in () if self._driver.owned else undo:
                with contextlib.suppress(EgosnapError):
                    self._link.send(method, params)

    def tabs(self) -> Sequence[str]:
        # Every action begins by asking this, so none runs once the filter has been cut off.
        self._network.raise_if_cut_off()
        return self._tabs.tabs()

    def owners_tab(self) -> str | None:
        tab = None if self._driver.owned else self._driver.current_tab()
        if tab:
            self._link.wait(lambda: tab in self._link.contexts.known, 2)
        return tab

    def navigate(self, tab: str, url: str, timeout: float) -> None:
        self._emulator.allow_position(tab, url)
        # Chromium needs a round trip to see that the old page is not stuck. This wins it back.
        arrival = self._herald and self.arrival(tab)
        if not (self._herald and arrival):
            self._loading.navigate(tab, url, timeout)
            return
        with self._herald.sent_ahead(tab, arrival.request) as summons:
            self._loading.navigate(tab, url, timeout, summons.ready.exception)
        # A document that never ends never answers.
        if (context := self._link.contexts.known.get(tab)) and (context.parsed or context.loaded):
            arrival.expect(summons.answer)

    def run_script(
        self, frame: str, request: str, timeout: float, roots: Sequence[Any], notify: bool
    ) -> Reply:
        return self._scripts.run(frame, request, timeout, roots, notify)

    def send_input(self, frame: str, strokes: Sequence[Stroke]) -> None:
        self._files.note_chooser(None)
        self._pointer.send(frame, strokes)

    @contextlib.contextmanager
    def native_element(self, aim: Aim) -> Iterator[WebElement]:
        """A `WebElement` speaks plain WebDriver, so the driver must first enter its frame."""
        element, *frames = (self._element_id(each) for each in (aim.element, *aim.frames))
        classic = self._classic_frames
        with classic.inside(inner_frame(aim.tab, *reversed(frames))), classic.lent():
            yield self._driver.selenium.create_web_element(element)

    def _element_id(self, element: Element) -> str:
        handle = {"type": "number", "value": element.handle}
        node = self._scripts.call(element.frame, "(handle) => egosnap.elementOf(handle)", handle)
        if "sharedId" not in node:
            raise DocumentGoneError("The element has left the page. Take a new snapshot.")
        # BiDi's id for a node is the classic protocol's too.
        return str(node["sharedId"])

    def element_of(self, native: object, frames: Sequence[str]) -> Element | None:
        def address_in(frame: str, element: str) -> str:
            node = {"sharedId": element}
            return str(self._scripts.call(frame, "(el) => egosnap.addressOf(el)", node)["value"])

        return find_web_element(native, frames, address_in)
