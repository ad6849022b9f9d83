"""Compare every control of AdminLTE with Chromium's accessibility tree, and try every locator."""

import random
import sys
from pathlib import Path

import click

import egosnap
from benchmarks.errors import BenchmarkError
from benchmarks.pages import ADMINLTE
from benchmarks.reach.oracle import start_chromium
from benchmarks.reach.sheet import write_sheet
from benchmarks.reach.survey import StillPage, Surveyor, Tally

SAMPLE_SIZE = 50


@click.command(help=__doc__)
@click.option("--only", default="", help="Only the pages whose path holds this text.")
@click.option("--details", is_flag=True, help="List whatever falls short.")
@click.option("--sheet", type=Path, help="Write an HTML page that pictures a sample of the hints.")
@click.option("--seed", default=1, show_default=True, help="Chooses that sample.")
def main(only: str, details: bool, sheet: Path | None, seed: int) -> None:
    paths = [path for path in ADMINLTE.paths() if only in path]
    if not paths:
        raise click.UsageError(f"No page of AdminLTE has {only!r} in its path.")
    still = StillPage()
    with (
        ADMINLTE.serve() as url,
        start_chromium() as driver,
        egosnap.attach(driver, plugins=[still], observe=True, timeout=0) as browser,
    ):
        surveyor = Surveyor(driver, browser.page, still, url)
        with click.progressbar(paths, label="Pages", file=sys.stderr) as progress:
            for path in progress:
                surveyor.survey(path)
        print(f"{len(paths)} pages in Chromium {driver.capabilities['browserVersion']}")
        report(surveyor.tally, details)
        if sheet:
            hints = surveyor.tally.hints
            sample = random.Random(seed).sample(hints, min(SAMPLE_SIZE, len(hints)))
            write_sheet(surveyor, sample, sheet)


def report(tally: Tally, details: bool) -> None:
    with_ref = tally.controls - len(tally.without_ref)
    nameless = len(tally.hints) + len(tally.without_hint)
    for title, total, misses in [
        ("Reachable controls with a ref", tally.controls, tally.without_ref),
        ("Of those, with the browser's role and name", with_ref, tally.disagreeing),
        ("Nameless ones with a hint", nameless, tally.without_hint),
        ("Locators that find their own element", tally.locators, tally.astray),
        ("Locators that do so after a reload", tally.locators, tally.astray_after_reload),
        ("Locators without nth=", tally.locators, tally.counted),
    ]:
        good = total - len(misses)
        print(f"{title}: {good} of {total}" + (f" ({good / total:.1%})" if total else ""))
        for miss in misses if details else ():
            print(f"  {egosnap.printable(miss)}")


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(str(error))
