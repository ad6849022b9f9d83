"""Count the numbers and signs that Chromium draws and that a snapshot lacks at their place."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

import click

import egosnap
from benchmarks import pages
from benchmarks.errors import BenchmarkError
from benchmarks.exactness.report import print_counts, print_findings
from benchmarks.exactness.survey import log_in, survey
from benchmarks.reach.oracle import start_chromium
from benchmarks.server import serve_folder


@click.command(help=__doc__)
@click.option("--url", "urls", multiple=True, help="Read this page instead. May be repeated.")
@click.option("--login", nargs=3, metavar="URL USER PASSWORD", help="Send this login form first.")
@click.option("--only", default="", help="Only the pages whose name holds this text.")
@click.option("--details", is_flag=True, help="List each figure and sign that is not in its place.")
@click.option("--words", is_flag=True, help="List such words and punctuation as well.")
def main(
    urls: tuple[str, ...], login: tuple[str, str, str] | None, only: str, details: bool, words: bool
) -> None:
    with contextlib.ExitStack() as stack:
        named = {url: url for url in urls} or stack.enter_context(serve_samples())
        chosen = [(name, url) for name, url in named.items() if only in name]
        if not chosen:
            raise click.UsageError(f"No page has {only!r} in its name.")
        driver = stack.enter_context(start_chromium())
        if login:
            log_in(driver, *login)
        page = stack.enter_context(egosnap.attach(driver, observe=True)).page
        with click.progressbar(chosen, label="Pages", file=sys.stderr) as progress:
            surveys = [survey(driver, page, name, url) for name, url in progress]
        version = driver.capabilities["browserVersion"]
    for done in surveys if details or words else ():
        print_findings(done, every_token=words)
    print(f"{len(surveys)} pages in Chromium {version}, read by {Path(egosnap.__file__).parent}")
    print_counts(surveys)


@contextlib.contextmanager
def serve_samples() -> Iterator[dict[str, str]]:
    """Serve the benchmark's pages and the page of traps, and yield their URLs by name."""
    samples = list(pages.PAGES)
    for sample in pages.OTHER_SCRIPTS:
        try:
            sample.site.folder()
        except BenchmarkError as error:
            print(f"Leaving out {sample.name}: {error}", file=sys.stderr)
        else:
            samples.append(sample)
    with pages.serve(samples) as urls, serve_folder(Path(__file__).parent) as own:
        yield urls | {"traps": own + "traps.html"}


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(str(error))
