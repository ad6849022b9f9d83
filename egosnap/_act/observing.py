"""Finding out what followed an action."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

import attrs

from egosnap._act.downloads import keep_download
from egosnap._act.settling import settle
from egosnap._act.tab import Tab
from egosnap._model.addresses import without_credentials
from egosnap._model.changes import Diff
from egosnap._model.outcome import Outcome
from egosnap._model.text import essence, quoted, text_of
from egosnap._model.tree import DIALOG_ROLES
from egosnap._read.reader import LOAD_TIMEOUT
from egosnap._read.view import View
from egosnap._render.layout import Block, lay_out, places_in
from egosnap._render.printer import Printer
from egosnap._select.diff import Lines, compare
from egosnap.backend import Activity, Dialog, Dialogs, Download, Downloads, Navigation, Watching
from egosnap.errors import (
    BrowserGoneError,
    DialogOpenError,
    DocumentGoneError,
    EgosnapError,
    PageClosedError,
    PageCrashedError,
    PageTimeoutError,
    ScriptError,
    UnknownResultError,
)

_MAX_CHANGES = 2000
"""The most characters of changed lines that an outcome prints."""
_VEIL_WAIT = 2.0
_LATE_READ = 5.0
"""The seconds left for reading a page, however long it took to settle."""
_TAB_WAIT = 1.0
_NEW_TAB_LOAD = 5.0
_DOWNLOAD_TIMEOUT = 60.0
_FAULTS: dict[type[EgosnapError], str] = {
    BrowserGoneError: "the browser went away. Launch a new one, and check",
    PageTimeoutError: "the page stopped answering. Take a snapshot, or reload, and check",
    PageCrashedError: "the page crashed. Reload it, and check",
    PageClosedError: "its tab closed. Check",
    DocumentGoneError: "the page navigated. Take a snapshot, and check",
    ScriptError: "the page could not be asked about it. Take a snapshot, and check",
}


class Observer:
    """Watches one action, from just before it first touches the page."""

    def __init__(self, tab: Tab, timeout: float, waits: bool) -> None:
        self._tab = tab
        self._waits = waits
        self._timeout = timeout
        self._reader = tab.reader
        self._backend = tab.reader.backend
        self._before: View | None = None
        self._under_modal = tab.reader.last_clear
        self.touched = False
        self.gestures = 0
        """How many gestures may have reached the page."""
        self.readable = True
        """False once the page has failed in a way that another reading would only wait on."""
        self._activity = Activity()
        self._waited = 0.0
        self._expected: frozenset[str] = frozenset()
        self._notices: list[str] = []
        self._tabs = tab.neighbours._tabs()
        self._dialog: Dialog | None = None
        self._downloads: list[Download] = []

    @contextlib.contextmanager
    def doubting(self, action: str) -> Iterator[None]:
        """Report a fault after input was sent as an unknown result, as a retry could act twice."""
        try:
            yield
        except tuple(_FAULTS) as error:
            if not self.gestures:
                raise
            self.readable = isinstance(error, DocumentGoneError | PageClosedError)
            fault = next(words for kind, words in _FAULTS.items() if isinstance(error, kind))
            raise UnknownResultError(
                f"The result of {action} is unknown: after it began, {fault} "
                "what was done before repeating it."
            ) from error

    def begin(self, view: View | None, frames: Sequence[str] = ()) -> None:
        if not self.touched:
            self._before = view
        if isinstance(self._backend, Watching):
            self._backend.watch(frames)

    def resume(self) -> None:
        """Compare with the page as it was before the action that opened the dialog."""
        self._before, self._tab.interrupted = self._tab.interrupted, None
        self.touched = True
        self.gestures += 1

    def settle(self, frames: Sequence[str]) -> None:
        self.touched = True
        start = time.monotonic()
        with contextlib.suppress(PageClosedError):
            self._activity = settle(self._reader, frames)
            self._notices += self._activity.notices
            self._expected |= self._activity.expected
        self._waited = time.monotonic() - start

    def note_dialog(self) -> Dialog | None:
        """Return the open dialog, or the last one that the driver answered during the action."""
        if isinstance(self._backend, Dialogs):
            answered = self._dialog if self._dialog and self._dialog.answer else None
            self._dialog = self._backend.dialog(self._reader.tab) or answered
        return self._dialog

    def collect_downloads(self, patience: float) -> bool:
        """Wait for the tab's downloads to end, and return whether the action has had any."""
        if isinstance(self._backend, Downloads):
            self._downloads += self._backend.downloads(
                self._reader.tab, patience, _DOWNLOAD_TIMEOUT
            )
        return bool(self._downloads)

    def outcome(self, summary: str) -> Outcome:
        before = self._before
        title, url = self._reader.last_seen
        url = before.tree.document.url if before else url
        outcome = Outcome(summary=summary, url=without_credentials(url), title=title)
        outcome = self._with_downloads(self._with_new_tabs(outcome))
        try:
            after = self._read_settled()
        except DialogOpenError:
            after, self._tab.interrupted = None, before
        except PageClosedError:
            return _noting(outcome, "the tab has closed")
        except (DocumentGoneError, PageTimeoutError):
            return _noting(outcome, "the page could not be read afterwards; take a snapshot")
        outcome = attrs.evolve(outcome, dialog=self.note_dialog())
        if after is None:
            return outcome

        document = after.tree.document
        same = self._is_same(after)
        shown = essence(text_of(document.root)) if self._notices else ""
        stalled = self._waited > LOAD_TIMEOUT - _LATE_READ
        if stalled or document.loading:
            outcome = _noting(outcome, "the page was still loading; wait for what you expect")
        elif self._activity.busy and not outcome.downloads:
            outcome = _noting(outcome, "the page was still busy; wait for what you expect")
        changes = Diff()
        if before:
            changes = self._changes(self._earlier_lines(before, after) if same else [], after)
        if redrawn := changes._redrawn:
            count = f"{redrawn} controls were" if redrawn > 1 else "a control was"
            stale = "earlier refs to them are" if redrawn > 1 else "its earlier ref is"
            outcome = _noting(outcome, f"{count} drawn anew, so {stale} stale")
        return attrs.evolve(
            outcome,
            url=without_credentials(document.url),
            title=document.title,
            navigated=not same or document.url != url,
            changes=changes,
            notices=tuple(n for n in dict.fromkeys(self._notices) if essence(n) not in shown),
        )

    def _is_same(self, view: View) -> bool:
        before = self._before
        return before is not None and before.tree.document.identity == view.tree.document.identity

    def _read_settled(self) -> View:
        """Read the page once a new document has settled too, and a loading veil has lifted."""
        view = self._reader.read(timeout=max(LOAD_TIMEOUT - self._waited, _LATE_READ))
        if not self.touched or self._waited > LOAD_TIMEOUT - _LATE_READ:
            return view
        if not self._is_same(view) and isinstance(self._backend, Watching):
            with contextlib.suppress(DocumentGoneError):
                self._backend.watch([self._reader.tab])
                self.settle([self._reader.tab])
            if self._activity.changes or self._activity.busy or view.is_veiled:
                view = self._reader.read()
        deadline = time.monotonic() + _VEIL_WAIT
        while view.is_veiled and time.monotonic() < deadline:
            time.sleep(0.05)
            view = self._reader.read()
        return view

    def _earlier_lines(self, before: View, after: View) -> Lines:
        """Return the lines to compare with. Those that a modal hid or uncovered did not change."""
        lines = _lines_of(before)
        if after.has_modal and not before.has_modal:
            return [line for line in lines if _is_still_in(after, line[1])]
        under = self._under_modal
        if before.has_modal and not after.has_modal and under and self._is_same(under):
            titles = [
                line for line in lines if line[1].place and line[1].place.node.role in DIALOG_ROLES
            ]
            return [*titles, *lay_out(under.tree.root).lines()]
        return lines

    def _changes(self, old: Lines, after: View) -> Diff:
        def printer(lines: list[Block], complete: bool) -> Printer:
            compared = (self._before, self._under_modal)
            earlier = [each.source for each in compared if each and self._is_same(each)]
            if self._is_same(after):
                told = None if complete else _printed_in(lines, after)
                self._reader.refs.tell(earlier, after.source, told, self._waits)
            places = (place for line in lines for place in places_in(line))
            return self._reader.printer(self._reader.numbered(after, places))

        return compare(old, _lines_of(after), printer, _MAX_CHANGES)

    def _with_downloads(self, outcome: Outcome) -> Outcome:
        expected = "download" in self._expected and not self._downloads and not self.note_dialog()
        if not self.collect_downloads(self._timeout * expected) and expected:
            seen = isinstance(self._backend, Downloads)
            problem = "has not begun" if seen else "this backend cannot follow it"
            outcome = _noting(outcome, f"a download was asked for, but {problem}")
        for download in self._downloads:
            if download.path:
                path = keep_download(download, self._tab.neighbours._download_folder)
                outcome = attrs.evolve(outcome, downloads=(*outcome.downloads, path))
            else:
                problem = f"the download of {quoted(download.name)} {download.problem}"
                outcome = _noting(outcome, problem)
        return outcome

    def _with_new_tabs(self, outcome: Outcome) -> Outcome:
        neighbours = self._tab.neighbours
        deadline = time.monotonic() + _TAB_WAIT * ("tab" in self._expected)
        while not (opened := neighbours._adopt_tabs(self._tabs)) and time.monotonic() < deadline:
            if self.collect_downloads(0):
                break
            time.sleep(0.02)
        for reader in opened:
            with contextlib.suppress(EgosnapError):
                if isinstance(self._backend, Navigation):
                    self._backend.wait_for_load(reader.tab, [reader.tab], _NEW_TAB_LOAD)
                reader.read(timeout=_NEW_TAB_LOAD)
            # A link's tab that stays blank may be waiting for a download that is announced late.
            if "tab" in self._expected and reader.last_seen[1] == "about:blank":
                self.collect_downloads(0 if self._downloads else 2 * _TAB_WAIT)
        # A tab that was opened for a download is gone by now.
        kept = (page for reader, page in opened.items() if reader.tab in neighbours._tabs())
        return attrs.evolve(outcome, new_pages=tuple(kept))


def _lines_of(view: View) -> list[tuple[int, Block]]:
    """What can be read through a clear layer was there before it, and so is left out."""
    lines = list(lay_out(view.tree.root).lines())
    behind = view.tree.places[-1] if view.has_modal else None
    end = (
        next((at + 1 for at, line in enumerate(lines) if line[1].place is behind), None)
        if behind
        else None
    )
    return lines[:end]


def _printed_in(lines: list[Block], view: View) -> Callable[[str], bool]:
    document = view.tree.document
    printed = essence(" ".join([document.url, document.title, *map(Printer().line, lines)]))
    return lambda text: essence(text) in printed


def _is_still_in(view: View, line: Block) -> bool:
    place = line.place or next(places_in(line), None)
    return place is not None and view.tree.find(place.key) is not None


def _noting(outcome: Outcome, note: str) -> Outcome:
    return attrs.evolve(outcome, notes=(*outcome.notes, note))
