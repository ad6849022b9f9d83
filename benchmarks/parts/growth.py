"""egosnap's memory, and how that and its time grow with the page."""

import contextlib
import functools
import gc
import tracemalloc
from collections.abc import Callable, Mapping
from statistics import median

from benchmarks import generated
from benchmarks.loading import load
from benchmarks.measure import change_page, require, take_turns
from benchmarks.parts.comparing import by_tool
from benchmarks.peers.interface import timed
from benchmarks.peers.libraries import as_peer, egosnap_page
from benchmarks.results import Column, Result, Table, Target
from benchmarks.run import Run
from egosnap import Page

_HEAP_ARGUMENTS = "--enable-precise-memory-info", "--js-flags=--expose-gc"
_HEAP = "(gc(), performance.memory.usedJSHeapSize)"
_TIME, _PEAK, _KEPT = "milliseconds", "Python's peak, MB", "kept in the page, MB"

Reading = Callable[[Page], Callable[[], object]]
"""Does what must come before the page changes, and returns the call that is measured."""


def _diff(page: Page) -> Callable[[], object]:
    earlier = page.snapshot()
    return lambda: page.snapshot().diff(earlier)


_READINGS: dict[str, Reading] = {
    "snapshot": lambda page: page.snapshot,
    "`locators=True`": lambda page: functools.partial(page.snapshot, locators=True),
    "snapshot and diff": _diff,
}


def _time(page: Page, read: Callable[[], object]) -> float:
    text = change_page(as_peer(page))
    return require(text, timed(read), "egosnap").ms


def _weigh(page: Page, reading: Reading) -> dict[str, float]:
    """Measure the memory of reading a document that has not been read yet."""
    heap = page.evaluate(_HEAP)
    read = reading(page)
    gc.collect()
    tracemalloc.start()
    try:
        _time(page, read)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return {_PEAK: peak / 1e6, _KEPT: (page.evaluate(_HEAP) - heap) / 1e6}


def _load_alone(page: Page, url: str, started: str = "true") -> None:
    load({"egosnap": as_peer(page)}, url, started)


def memory(run: Run) -> Result:
    sizes = {}
    for page, url in run.visit():
        # In a browser that is reused, the heap still holds the pages that came before.
        with egosnap_page(run.venue, *_HEAP_ARGUMENTS) as tab:
            _load_alone(tab, url, page.site.started)
            sizes[page.name] = _weigh(tab, _READINGS["snapshot"])
    columns = [*by_tool(sizes, "{:,.2f}").values()]
    return Result([Table("Memory of a first snapshot", list(sizes), columns, has_mean=False)])


def _costs(run: Run, urls: Mapping[str, str], reading: Reading) -> dict[str, dict[str, float]]:
    """Return time and memory by size. Each size has a browser, so that they can take turns."""
    with contextlib.ExitStack() as stack:
        tabs = {
            size: stack.enter_context(egosnap_page(run.venue, *_HEAP_ARGUMENTS)) for size in urls
        }
        for size, tab in tabs.items():
            _load_alone(tab, urls[size])
        weights = {size: _weigh(tab, reading) for size, tab in tabs.items()}
        reads = {size: reading(tab) for size, tab in tabs.items()}
        rounds = max(1, run.rounds // 2)
        times = take_turns(list(tabs), rounds, lambda it: _time(tabs[it], reads[it]), warm_up=0)
    return {size: {_TIME: median(times[size]), **weights[size]} for size in urls}


def growth(run: Run) -> Result:
    sizes = {f"{count:,}": count for count in (run.elements, 10 * run.elements)}
    small, large = sizes
    bodies = {f"{count}.html": generated.orders(count) for count in sizes.values()}
    with generated.serve_bodies(bodies) as url:
        urls = {size: f"{url}{count}.html" for size, count in sizes.items()}
        costs = {name: _costs(run, urls, reading) for name, reading in _READINGS.items()}
    tables, targets = [], []
    for measure, subject in {_TIME: "time", _PEAK: "Python's peak", _KEPT: "page's heap"}.items():
        before, after = (
            Column(f"{size} elements", [it[size][measure] for it in costs.values()], "{:,.1f}")
            for size in sizes
        )
        factor = after.over(before, "growth", "{:.1f}")
        columns = [before, after, factor]
        tables.append(Table(f"Growth: {measure}", list(costs), columns, "call", has_mean=False))
        worst, name = max(zip(factor.values, costs, strict=True))
        figure = f"Growth from {small} to {large} elements: {subject}, at worst ({name})"
        targets.append(Target.at_most(figure, worst, 12, "{:.1f}"))
    return Result(tables, targets)
