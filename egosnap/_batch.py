"""Snapshots of many pages, over a pool of browsers."""

import contextlib
import inspect
import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from threading import Condition, Lock, Thread
from typing import Any, NamedTuple

import attrs

from egosnap._browser import Browser
from egosnap._launch import launch
from egosnap._model.addresses import url_of, without_credentials
from egosnap._model.snapshot import Snapshot
from egosnap._model.text import printable
from egosnap._page import Page
from egosnap.errors import (
    BrowserGoneError,
    EgosnapError,
    EgosnapWarning,
    NavigationError,
    PageTimeoutError,
    UsageError,
)

_FORMAT_VERSION = 1
_SIGNAL_POLL = 0.2
"""On Windows an endless wait would not notice Ctrl-C."""


@attrs.frozen(kw_only=True)
class PageResult:
    """What became of one address. It has a `snapshot` or an `error`."""

    index: int
    """Its place among the addresses, from 0."""
    address: str = attrs.field(converter=without_credentials)
    snapshot: Snapshot | None = None
    error: EgosnapError | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return it as JSON data. docs/reference/cli.md describes each `version`."""
        data: dict[str, Any] = {"version": _FORMAT_VERSION, "index": self.index}
        data |= {"address": self.address, "ok": self.error is None}
        if self.error is not None:
            data["error"] = {"code": self.error.code, "message": str(self.error)}
        if self.snapshot is not None:
            data["snapshot"] = self.snapshot.to_dict()
        return data


def snapshot_many(
    addresses: Iterable[str | os.PathLike[str]],
    *,
    jobs: int = 1,
    browser: str = "auto",
    backend: str | None = None,
    remote: str | None = None,
    launcher: Callable[..., Browser] = launch,
    **options: Any,
) -> Generator[PageResult, None, None]:
    """Read each URL or file, `jobs` at a time, and yield one result for each as it is ready.

    Browsers come from `launcher(browser, backend=backend, remote=remote)`, and `options` are those
    of `Page.snapshot`. A page that fails stops no other. A browser that dies is replaced, and its
    page is tried once more. If no browser can be started at all, that error is raised.

    Every browser has ended by the time the generator is exhausted or closed.
    """
    if isinstance(addresses, str | bytes | os.PathLike):
        raise UsageError("addresses is a list of URLs or files. For one page, use Browser.open.")
    if not isinstance(jobs, int) or jobs < 1:
        raise UsageError(f"jobs is a number of sessions, 1 or more, not {jobs!r}.")
    try:
        inspect.signature(Page.snapshot).bind(None, **options)
    except TypeError as error:
        raise UsageError(f"The options are those of Page.snapshot, which {error}.") from None
    pool = _Pool(lambda: launcher(browser, backend=backend, remote=remote), options, jobs)
    invalid = []
    for index, address in enumerate(addresses):
        try:
            pool.tasks.append(_Task(index, os.fspath(address), url_of(address)))
        except NavigationError as error:
            invalid.append(PageResult(index=index, address=os.fspath(address), error=error))
    return pool.results(invalid)


class _Task(NamedTuple):
    position: int
    address: str
    url: str
    retried: bool = False

    def result(self, outcome: Snapshot | EgosnapError) -> PageResult:
        if isinstance(outcome, Snapshot):
            return PageResult(index=self.position, address=self.address, snapshot=outcome)
        return PageResult(index=self.position, address=self.address, error=outcome)


class _Pool:
    """Threads that each use one browser at a time. `_changed` guards `tasks` and `_ready`."""

    def __init__(self, start: Callable[[], Browser], options: Mapping[str, Any], jobs: int) -> None:
        self._start, self._options, self._jobs = start, options, jobs
        self.tasks: deque[_Task] = deque()
        self._ready: deque[PageResult] = deque()
        self._changed = Condition()
        self._open: dict[Lock, Browser] = {}
        """Each thread's browser, by the lock that is held while it starts or closes."""
        self._workers = 0
        self._ever_started = False
        self._stopped = False
        self._launch_error: Exception | None = None

    def results(self, invalid: list[PageResult]) -> Generator[PageResult, None, None]:
        self._workers = min(self._jobs, len(self.tasks))
        locks = [Lock() for _ in range(self._workers)]
        try:
            for lock in locks:
                Thread(target=self._work, args=[lock], name="egosnap-batch", daemon=True).start()
            self._wait(lambda: self._ever_started or not self._workers)
            if self._launch_error and not self._ever_started:
                raise self._launch_error
            yield from invalid
            while result := self._next_ready():
                yield result
            for task in self.tasks:
                yield task.result(_as_ours(self._launch_error))
        finally:
            self._stop(locks)

    def _wait(self, until: Callable[[], object]) -> None:
        with self._changed:
            while not until():
                self._changed.wait(_SIGNAL_POLL)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            yield
            self._changed.notify_all()

    def _next_ready(self) -> PageResult | None:
        self._wait(lambda: self._ready or not self._workers)
        with self._changing():
            return self._ready.popleft() if self._ready else None

    def _stop(self, locks: list[Lock]) -> None:
        """End every browser, without waiting for the pages that they are loading."""
        with self._changing():
            self._stopped = True
            self.tasks.clear()
        busy = [lock for lock in locks if lock.locked() or lock in self._open]
        closers = [Thread(target=self._close, args=[lock], name="egosnap-close") for lock in busy]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()

    def _work(self, lock: Lock) -> None:
        try:
            while browser := self._new_browser(lock):
                while (task := self._next_task()) and self._read(browser, task):
                    pass
                self._close(lock)
        finally:
            self._close(lock)
            with self._changing():
                self._workers -= 1

    def _new_browser(self, lock: Lock) -> Browser | None:
        try:
            with lock:
                if not self.tasks:
                    return None
                browser = self._open[lock] = self._start()
        except Exception as error:
            self._launch_error = error
            if self._open and self.tasks:
                warnings.warn(f"Going on with fewer sessions. {error}", EgosnapWarning, 1)
            return None
        with self._changing():
            self._ever_started = True
        return browser

    def _close(self, lock: Lock) -> None:
        with lock:
            if lock in self._open:
                with contextlib.suppress(Exception):
                    self._open[lock].close()
                del self._open[lock]

    def _next_task(self) -> _Task | None:
        with self._changed:
            # A slow caller holds the browsers up, so that snapshots do not pile up in memory.
            self._changed.wait_for(lambda: len(self._ready) < self._jobs or not self.tasks)
            return self.tasks.popleft() if self.tasks else None

    def _read(self, browser: Browser, task: _Task) -> bool:
        """Read one page, and return whether the browser is fit for another."""
        outcome: Snapshot | EgosnapError
        page, fit = None, True
        try:
            page = browser.open(task.url)
            outcome = page.snapshot(**self._options)
        except Exception as error:
            outcome = _as_ours(error)
            fit = outcome is error and not isinstance(error, BrowserGoneError | PageTimeoutError)
        with self._changing():
            if not isinstance(outcome, BrowserGoneError) or task.retried:
                self._ready.append(task.result(outcome))
            elif not self._stopped:
                self.tasks.appendleft(task._replace(retried=True))
        try:
            if page and fit:
                page.close()
        except Exception:
            return False
        return fit


def _as_ours(error: Exception | None) -> EgosnapError:
    if isinstance(error, EgosnapError):
        return error
    cause = printable(without_credentials(f"{type(error).__name__}: {error}"))
    wrapped = EgosnapError(f"The page could not be read: {cause}. Try it on its own.")
    wrapped.__cause__ = error
    return wrapped
