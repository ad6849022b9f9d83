"""What a command costs on top of the library call that it makes."""

import contextlib
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import egosnap
from benchmarks.errors import BenchmarkError
from benchmarks.measure import require, take_turns
from benchmarks.peers.interface import timed
from benchmarks.results import Column, Result, Table, Target
from benchmarks.run import Run
from examples.shop_server import ShopServer

_LIMIT = 100
_ROUNDS_PER_ROUND = 5
"""The difference of two medians is noisier than either."""
_STEPS: dict[str, tuple[list[str], Callable[[egosnap.Page], object], str]] = {
    "snapshot": (["snapshot"], lambda page: page.snapshot(max_tokens=1000), "#1001"),
    "search": (
        ["snapshot", "--search", "#1107"],
        lambda page: page.snapshot(search="#1107", max_tokens=1000),
        '[button] "Edit"',
    ),
    "click": (["click", "#clear"], lambda page: page.click("#clear"), "clicked"),
    "evaluate": (["evaluate", "6 * 7"], lambda page: page.evaluate("6 * 7"), "42"),
}
"""Each command, the same call, and what both must answer."""


@contextlib.contextmanager
def _session(url: str) -> Iterator[Callable[..., str]]:
    """Yield a way to run the installed `egosnap` in a session of its own."""
    program = Path(sysconfig.get_path("scripts")) / "egosnap"
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        environment = os.environ | {"EGOSNAP_SESSIONS": folder}

        def command(*arguments: str) -> str:
            done = subprocess.run(
                [program, *arguments], env=environment, capture_output=True, encoding="utf-8"
            )
            if done.returncode:
                raise BenchmarkError(f"`egosnap {arguments[0]}` failed: {done.stderr}")
            return done.stdout

        try:
            command("open", url, "--browser", "chrome")
            yield command
        finally:
            command("close")


def warm_commands(run: Run) -> Result:
    rounds = run.rounds * _ROUNDS_PER_ROUND
    with (
        ShopServer() as shop,
        egosnap.launch("chrome") as browser,
        _session(shop.url + "orders.html") as command,
    ):
        page = browser.open(shop.url + "orders.html")

        def time_step(step: str) -> dict[str, list[float]]:
            arguments, call, wanted = _STEPS[step]
            ways = {"library": lambda: call(page), "command": lambda: command(*arguments)}
            return take_turns(
                list(ways), rounds, lambda way: require(wanted, timed(ways[way]), way).ms
            )

        times = {step: time_step(step) for step in _STEPS}
    start = [timed(lambda: subprocess.run([sys.executable, "-c", ""])).ms for _ in range(rounds)]
    library, commands = (
        [median(it[way]) for it in times.values()] for way in ("library", "command")
    )
    added = [whole - call for whole, call in zip(commands, library, strict=True)]
    columns = [Column("library", library), Column("command", commands), Column("added", added)]
    caption = (
        "A call and its warm command on the shop's 200 orders, in milliseconds "
        f"(Python alone starts in {median(start):.0f})"
    )
    return Result(
        [Table(caption, list(times), columns, corner="call", has_mean=False)],
        [Target.at_most("The most that a warm command adds, in ms", max(added), _LIMIT, "{:.0f}")],
        {"times_ms": times},
    )
