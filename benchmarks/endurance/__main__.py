"""`python -m benchmarks.endurance race|memory`. docs/measurements/endurance.md has the method."""

import os
import sys
import tracemalloc
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click

import egosnap
from benchmarks.endurance import memory, race
from benchmarks.endurance.orders import serve_orders

_Item = TypeVar("_Item")
_browser = click.option("--browser", type=click.Choice(["chrome", "firefox"]), default="chrome")
_seed = click.option("--seed", type=click.IntRange(0, 10**9), default=1)


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Long runs. Each prints its figures, and exits with 1 if it misses a target."""
    os.environ["EGOSNAP_OFFLINE"] = "1"


@main.command("race")
@_browser
@_seed
@click.option("--clicks", type=click.IntRange(min=30), default=2000)
def run_race(browser: str, seed: int, clicks: int) -> None:
    """Click on a list that keeps changing, then a tenth as often on a quiet one."""
    with serve_orders() as url, egosnap.launch(browser, timeout=2) as started:
        page = started.page
        restless = _gathered(race.restless_clicks(page, url, clicks, seed), clicks)
        quiet = _gathered(race.quiet_clicks(page, url, clicks // 10, seed), clicks // 10)
    click.echo("\n".join(race.table(restless, quiet)))
    _conclude(list(race.faults(restless, quiet)))


@main.command("memory")
@_browser
@_seed
@click.option("--steps", type=click.IntRange(min=400), default=2000)
def run_memory(browser: str, seed: int, steps: int) -> None:
    """Take steps with a navigation after every ten, then as many on one page."""
    faults = []
    for name, navigating in (("Navigating", True), ("One page", False)):
        with serve_orders() as url, memory.launch(browser) as started:
            tracemalloc.start()
            run = memory.samples(started.page, url, steps, seed, navigating)
            taken = _gathered(run, memory.SAMPLES)
            tracemalloc.stop()
        click.echo("\n".join([name, "", *memory.table(taken), ""]))
        faults += [f"{name}: {fault}" for fault in memory.faults(taken)]
    _conclude(faults)


def _gathered(items: Iterable[_Item], length: int) -> list[_Item]:
    with click.progressbar(items, length, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        return list(bar)


def _conclude(faults: Sequence[str]) -> None:
    click.echo("\n".join(f"FAILED {fault}" for fault in faults) or "Every target was met.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
