"""Serve the MiniWoB++ tasks to a player, for one try each, and score the run.

The player is given brief.md, which holds it to the commands that `play` lets through.
"""

import contextlib
import sys
from pathlib import Path

import click

from benchmarks.errors import BenchmarkError
from benchmarks.miniwob.ledger import Ledger
from benchmarks.miniwob.score import score
from benchmarks.miniwob.server import task_server
from benchmarks.miniwob.tasks import download, standard_tasks


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seed", type=int, required=True, help="Chooses each task's problem.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="A free one by default.")
@click.option("--results", type=Path, required=True, help="A new file, or one to go on with.")
def serve(seed: int, port: int, results: Path) -> None:
    """Serve the tasks on loopback, until interrupted."""
    tasks = standard_tasks(download())
    try:
        server = task_server(tasks, Ledger.begin(results, seed, tasks.names), port)
    except OSError as error:
        raise BenchmarkError(f"Cannot serve: {error}. Check --port and --results.") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"{len(tasks.names)} tasks at http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


@main.command("score")
@click.argument("results", type=Path)
def print_score(results: Path) -> None:
    """Count the wins in a results file, and list the other tasks."""
    print(score(Ledger(results)))


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(str(error))
