"""Reading one tab: capture, stitch, transform, number."""

import time
from collections.abc import Iterable, Mapping, Sequence

import attrs
import pluggy

from egosnap._identity.locators import Locators
from egosnap._identity.refs import Refs
from egosnap._model.node import Node
from egosnap._model.secrets import HIDDEN, Censor, Secrets
from egosnap._model.tree import Lasting, Place, Tree
from egosnap._read.ledger import Ledger
from egosnap._read.plugins import transformed
from egosnap._read.stitching import stitch
from egosnap._read.view import View
from egosnap._render.printer import Printer, address_of
from egosnap._render.reprinting import Memory
from egosnap.backend import (
    Backend,
    Capability,
    Captured,
    CaptureRequest,
    Document,
    Element,
    Navigation,
    Query,
    origin_of,
)
from egosnap.backend._protocols import missing_from
from egosnap.errors import DocumentGoneError, UnsupportedError

LOAD_TIMEOUT = 30.0
_READ_ATTEMPTS = 6
_MOST_ADDRESSES = 5000


def unsupported(backend: Backend, doing: str, protocol: type | None = None) -> UnsupportedError:
    """If a backend has only a part of the `protocol`, its author is told of the rest."""
    lacking = missing_from(backend, protocol) if protocol else []
    if protocol and 0 < len(lacking) < len(missing_from(None, protocol)):
        return UnsupportedError(
            f"The {backend.name} backend cannot {doing}: of the protocol {protocol.__name__}, "
            f"it lacks {', '.join(lacking)}."
        )
    return UnsupportedError(
        f"The {backend.name} backend cannot {doing}. "
        + (
            "That needs the bidi backend, with Chrome, Edge or Firefox."
            if Capability.INPUT in backend.capabilities
            else "That needs a browser, through a backend such as bidi."
        )
    )


@attrs.define(eq=False)
class Reader:
    """Reads one tab. `backend`, `plugins` and `refs` are shared by all the tabs of a browser."""

    backend: Backend
    plugins: pluggy.PluginManager
    refs: Refs
    tab: str
    origins: set[str]
    """Where to note the origins that are read."""
    secrets: Secrets = attrs.Factory(Secrets)
    """What is masked in all that the browser shows."""
    last_seen: tuple[str, str] = ("", "")
    """The title and URL of the latest reading."""
    latest: View | None = None
    """The latest reading of the whole page."""
    last_clear: View | None = None
    """The latest reading in which no modal was in front of the page."""
    ledger: Ledger = attrs.field(
        default=attrs.Factory(lambda self: Ledger(self.shown), takes_self=True), init=False
    )
    _censor: Censor = attrs.field(
        default=attrs.Factory(lambda self: Censor(self.secrets), takes_self=True), init=False
    )
    printed: Memory = attrs.field(factory=dict, init=False)
    _lasting: Lasting = attrs.field(factory=dict, init=False)
    _addresses: dict[str, str] = attrs.field(factory=dict, init=False)
    """What each of the latest printed addresses stood for."""

    def note_addresses(self, places: Iterable[Place]) -> None:
        printed = {address_of(place): url for place in places if (url := place.node.url)}
        earlier = [pair for pair in self._addresses.items() if pair[0] not in printed]
        self._addresses = dict(earlier[-_MOST_ADDRESSES:]) | printed

    def linked(self, address: str) -> str | None:
        """Return the URL for which an address was last printed, if it was."""
        return self._addresses.get(address.strip())

    def lacks(self, doing: str, protocol: type | None = None) -> UnsupportedError:
        return unsupported(self.backend, doing, protocol)

    def read(
        self,
        geometry: bool = False,
        timeout: float = LOAD_TIMEOUT,
        around: int = 0,
        *,
        recent: bool = False,
        aim: int = 0,
    ) -> View:
        """Read the page, or what is `around` one handle. If it navigates, read the new one.

        `CaptureRequest` explains the arguments.
        """
        backend = self.backend
        request = CaptureRequest(
            frame=self.tab,
            timeout=timeout,
            geometry=geometry,
            around=around,
            recent=recent,
            aim=aim,
        )
        for attempt in range(1, _READ_ATTEMPTS + 1):
            try:
                document = self._stitched(request)
                break
            except DocumentGoneError:
                if attempt == _READ_ATTEMPTS:
                    raise
                time.sleep(0.02 * attempt)
                if isinstance(backend, Navigation):
                    backend.wait_for_load(self.tab, [self.tab], timeout)
        self.last_seen = self.secrets.mask(document.title), self.secrets.mask(document.url)
        if recent and self.latest and self.latest.source.document is document:
            source = self.latest.source
        else:
            source = Tree(self.tab, document, partial=bool(around))
            source.inherited, self._lasting = self._lasting, source.lasting
            self.refs.notice(source)
            for frame in source.frames.values():
                self.ledger.hear(frame.document.incidents)
        if origin := origin_of(document.url):
            self.origins.add(origin)
        changed = self.shown(document)
        source.quotable = changed is document
        tree = source if changed is document else Tree(self.tab, changed, source.partial)
        view = View(self.read, tree, source)
        if not around:
            self.latest, self.last_clear = view, self.last_clear if view.has_modal else view
        return view

    def shown(self, document: Document) -> Document:
        """Return what the caller may see of a document."""
        return self._censor.masked(transformed(self.plugins, document))

    def view_of(self, node: Node) -> View | None:
        """Return the reading that a node came from, or None if that was of another tab."""
        view = node._view
        return view if isinstance(view, View) and view.reread == self.read else None

    def read_element(self, element: Element) -> Tree:
        """Read one element, even a plain or hidden one."""
        request = CaptureRequest(frame=element.frame, root=element.handle, timeout=LOAD_TIMEOUT)
        document = self._stitched(request)
        if document.identity != element.document:
            raise DocumentGoneError("The page navigated while it was being read. Try again.")
        return Tree(element.frame, document, partial=True)

    def shown_element(self, element: Element, view: View) -> Tree:
        """Like `read_element`, for the caller's eyes. Plugins see the element inside the nodes
        that are around it in `view`, as they may hide it by those."""
        alone = self.read_element(element)
        keys = ((element.frame, element.document, h) for h in (element.handle, *element.around))
        near = next(filter(None, map(view.source.find, keys)), view.source.root)
        if near.node.handle == element.handle and near.parent is None:
            return Tree(element.frame, self.shown(alone.document), partial=True)
        node = alone.root.node
        for outer in (near, *near.ancestors())[near.node.handle == element.handle :]:
            node = attrs.evolve(outer.node, children=[node], frame=None, handle=0)
        given = attrs.evolve(alone.document, root=node)
        if (changed := self.shown(given)) is given:
            return alone
        kept = Tree(element.frame, changed).find(alone.root.key)
        root = kept.node if kept else Captured(role="generic", handle=element.handle, name=HIDDEN)
        return Tree(element.frame, attrs.evolve(changed, root=root), partial=True)

    def _stitched(self, request: CaptureRequest) -> Document:
        backend, hook = self.backend, self.plugins.hook.egosnap_capture
        parallel = Capability.PARALLEL in backend.capabilities
        return stitch(lambda each: hook(backend=backend, request=each), request, parallel)

    def query(self, query: Query) -> Sequence[Element] | None:
        found: Sequence[Element] | None = self.plugins.hook.egosnap_resolve(
            backend=self.backend, query=query
        )
        return found

    def numbered(
        self,
        view: View,
        places: Iterable[Place],
        folds: Mapping[Place, object] | None = None,
        whole: bool = False,
    ) -> View:
        """Give the caller refs for the controls among `places`, which may be the `whole` page."""
        refs, folds = self.refs, folds or {}
        controls = [place for place in places if place.node.control]
        if view.tree is view.source:
            return attrs.evolve(view, numbers=refs.number(controls, view.source, folds, whole))
        pairs = ((p, p if p in folds else view.source.find(p.key)) for p in controls)
        originals = {place: found for place, found in pairs if found}
        numbers = refs.number(originals.values(), view.source, folds, whole)
        return attrs.evolve(view, numbers={p: numbers[found] for p, found in originals.items()})

    def printer(
        self,
        view: View,
        locators: bool | None = None,
        urls: bool = False,
        kind: type[Printer] = Printer,
    ) -> Printer:
        generator = Locators.of(view.tree)
        locate = {None: generator.lasting, True: generator.locator, False: None}[locators]
        return kind(numbers=view.numbers, locate=locate, urls=urls)
