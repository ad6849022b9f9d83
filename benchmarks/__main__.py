"""The benchmark's command line."""

import contextlib
import os
import platform
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from benchmarks import cache, report
from benchmarks.chromium import find_chromium
from benchmarks.errors import BenchmarkError
from benchmarks.measure import measure_page
from benchmarks.pages import PAGES, SamplePage, serve
from benchmarks.peers import PEERS, Peer


@click.command()
@click.option(
    "--page",
    "page_names",
    type=click.Choice([page.name for page in PAGES]),
    multiple=True,
    help="Measure only this page. Can be repeated.",
)
@click.option(
    "--tool",
    "tools",
    type=click.Choice(list(PEERS)),
    multiple=True,
    help="Measure only this tool. Can be repeated; ratios set the first against the others.",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=12,
    show_default=True,
    help="Timed snapshots for each page and tool.",
)
@click.option(
    "--chromium",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True),
    help="The browser that every tool uses. By default, the first on PATH.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every timing, as JSON.")
def main(
    *,
    page_names: Sequence[str],
    tools: Sequence[str],
    rounds: int,
    chromium: str | None,
    as_json: bool,
) -> None:
    """Print egosnap's snapshot time and tokens beside Playwright's, on real pages."""
    pages = [page for page in PAGES if not page_names or page.name in page_names]
    try:
        setup, results = _run(pages, tools or list(PEERS), rounds, chromium or find_chromium())
    except BenchmarkError as error:
        raise click.ClickException(str(error)) from error
    if as_json:
        click.echo(report.as_json(results, setup))
    else:
        click.echo("".join(f"{key}: {value}\n" for key, value in setup.items()))
        click.echo(report.as_table(results))


def _run(
    pages: Sequence[SamplePage], tools: Sequence[str], rounds: int, chromium: str
) -> tuple[dict[str, str], report.Results]:
    results = {}
    with serve(pages) as urls:
        for name, url in urls.items():
            click.echo(f"Measuring {name}", err=True)
            # New browsers for each page: refs grow longer, and cost more tokens, as a tool is used.
            with contextlib.ExitStack() as stack:
                peers = {
                    tool: stack.enter_context(PEERS[tool](chromium))
                    for tool in dict.fromkeys(tools)
                }
                results[name] = measure_page(url, peers, rounds)
    return _describe_setup(peers, rounds, chromium), results


def _describe_setup(peers: Mapping[str, Peer], rounds: int, chromium: str) -> dict[str, str]:
    return {
        "tools": ", ".join(f"{name} {peer.version}" for name, peer in peers.items()),
        "browser": cache.run(chromium, "--version", cwd=Path.cwd()).strip(),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "python": platform.python_version(),
        "rounds": str(rounds),
    }


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
