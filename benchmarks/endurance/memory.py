"""Many steps in one tab, and what Python and the page hold on to meanwhile."""

import contextlib
import gc
import random
import tracemalloc
from collections.abc import Iterator, Sequence

import attrs

import egosnap
from benchmarks.endurance.orders import LAYOUTS, buttons_in, open_orders

SAMPLES = 10
STEPS_PER_PAGE = 10
ALLOWED = {"python_kb": 256, "objects": 2000, "page_kb": 256, "rows": 30}
"""How much each measure may grow from the middle of a run to its end."""
# Any milder collection leaves V8's cache of compiled scripts, which takes 2 MB to fill.
_COLLECT = """window.gc
  ? gc({type: 'major', execution: 'async', flavor: 'last-resort'}) : TestUtils.gc()"""


@attrs.frozen(kw_only=True)
class Sample:
    step: int
    python_kb: int
    objects: int
    """Those that Python's collector tracks."""
    page_kb: int
    """The JavaScript heap of all the page's realms. Firefox does not tell, and gives 0."""
    rows: int
    """The rows that the page has discarded, and that cannot be collected."""


def launch(browser: str) -> egosnap.Browser:
    """Start a browser whose pages can collect garbage."""
    from selenium.webdriver import ChromeOptions, FirefoxOptions

    if browser == "firefox":
        firefox = FirefoxOptions()
        firefox.set_preference("dom.testing.testutils.enabled", True)
        return egosnap.launch(browser, options=firefox, timeout=20)
    chrome = ChromeOptions()
    chrome.add_argument("--js-flags=--expose-gc")
    chrome.add_argument("--enable-precise-memory-info")
    return egosnap.launch(browser, options=chrome, timeout=20)


def sample(page: egosnap.Page, step: int) -> Sample:
    for _ in range(3):
        page.evaluate(_COLLECT)
    gc.collect()
    return Sample(
        step=step,
        python_kb=tracemalloc.get_traced_memory()[0] // 1024,
        objects=len(gc.get_objects()),
        page_kb=page.evaluate("performance.memory?.usedJSHeapSize ?? 0") // 1024,
        rows=page.evaluate("orders.survivors()"),
    )


def take_step(page: egosnap.Page, chance: random.Random) -> None:
    """Draw every row anew, read the page in some way, and act on it."""
    page.evaluate("refresh.click(), orders.takeLedger()")
    options = chance.choice([{}, {}, {"max_tokens": 200}, {"search": "Asha"}, {"within": "#rows"}])
    snapshot = page.snapshot(**options)
    buttons = [button for _, button in buttons_in(snapshot) if button.ref]
    action = chance.choice(("ref", "loc", "fill", "stale")) if buttons else "fill"
    if action == "fill":
        page.fill("[name=note]", f"note {chance.random()}")
    elif action == "stale":
        page.click("#refresh")
        with contextlib.suppress(egosnap.StaleRefError):
            page.click(chance.choice(buttons))
    else:
        page.click(getattr(chance.choice(buttons), action))


def samples(
    page: egosnap.Page, url: str, steps: int, seed: int, navigating: bool
) -> Iterator[Sample]:
    chance = random.Random(seed)
    open_orders(page, url, seed=seed, weigh=1)
    for step in range(steps):
        if navigating and step % STEPS_PER_PAGE == 0:
            _navigate(page, url, step // STEPS_PER_PAGE)
        take_step(page, chance)
        if (step + 1) % (steps // SAMPLES) == 0:
            yield sample(page, step + 1)


def _navigate(page: egosnap.Page, url: str, number: int) -> None:
    if number % 4 == 0:
        open_orders(page, url, layout=LAYOUTS[number % 3], seed=number, weigh=1)
    elif number % 4 == 1:
        page.click('loc=role:link[name="Cards"]')
    elif number % 4 == 2:
        page.back()
    else:
        page.reload()


def faults(taken: Sequence[Sample]) -> Iterator[str]:
    """Compare low points, since bounded caches fill and empty."""
    middle, last = taken[len(taken) // 2 - 2 : len(taken) // 2 + 1], taken[-3:]
    for measure, allowed in ALLOWED.items():
        before, after = (min(getattr(each, measure) for each in part) for part in (middle, last))
        if after - before > allowed:
            yield f"{measure} grew from {before} to {after}, by more than {allowed}"


def table(taken: Sequence[Sample]) -> Iterator[str]:
    yield "| Step | Python, KB | Python objects | Page heap, KB | Discarded rows held |"
    yield "|--:|--:|--:|--:|--:|"
    for each in taken:
        yield "| " + " | ".join(f"{value:,}" for value in attrs.astuple(each)) + " |"
