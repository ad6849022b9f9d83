"""`python -m benchmarks.identity`. docs/measurements/identity.md has the method."""

import contextlib
import os
import sys
from pathlib import Path

import click

import egosnap
from benchmarks.identity.layouts import LAYOUTS
from benchmarks.identity.modelled import ModelledStage
from benchmarks.identity.trials import BrowserStage, faults, run_trial, table
from benchmarks.server import serve_folder

_MAX_FAULTS_TOLD = 20


@click.command(context_settings={"show_default": True})
@click.option("--browser", type=click.Choice(["none", "chrome", "firefox"]), default="none")
@click.option("--trials", "count", type=click.IntRange(min=1), default=2000)
@click.option("--seed", type=int, default=0, help="That of the first trial. The others count on.")
@click.option("--layout", "layouts", type=click.Choice(sorted(LAYOUTS)), multiple=True)
@click.option("--verbose", is_flag=True, help="Print each trial's snapshot and outcome.")
def main(browser: str, count: int, seed: int, layouts: tuple[str, ...], verbose: bool) -> None:
    """Change generated pages under a ref. Exits with 1 if a target is missed."""
    os.environ["EGOSNAP_OFFLINE"] = "1"
    with contextlib.ExitStack() as stack:
        if browser == "none":
            stage = ModelledStage()
        else:
            url = stack.enter_context(serve_folder(Path(__file__).parent / "pages"))
            page = stack.enter_context(egosnap.launch(browser, timeout=0.3)).page
            stage = BrowserStage(page, url + "stage.html")
        hidden = verbose or not sys.stderr.isatty()
        with click.progressbar(range(seed, seed + count), file=sys.stderr, hidden=hidden) as seeds:
            trials = [run_trial(stage, s, layouts, click.echo if verbose else None) for s in seeds]
    for by in ("layout", "change"):
        click.echo("\n".join([*table(trials, by), ""]))
    found = list(faults(trials))
    told = [f"FAILED {fault}" for fault in found[:_MAX_FAULTS_TOLD]]
    click.echo("\n".join(told) or "Every target was met.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
