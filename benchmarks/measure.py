"""Time snapshots of a page that has just changed, with the tools taking turns."""

import itertools
import json
from collections.abc import Callable, Mapping, Sequence

from benchmarks.errors import BenchmarkError
from benchmarks.peers import LIMIT
from benchmarks.peers.interface import Peer, Timed

Times = dict[str, list[float]]
"""Milliseconds, by tool."""

_SHOW_TEXT = """(() => {
  const line = document.getElementById("benchmark-line") ?? document.createElement("p");
  line.id = "benchmark-line";
  line.textContent = %s;
  if (!line.isConnected) document.querySelector(%s).append(line);
})()"""

_revisions = itertools.count(1)


def take_turns(
    names: Sequence[str],
    rounds: int,
    measure: Callable[[str], float],
    *,
    before_round: Callable[[], object] = lambda: None,
    warm_up: int = 1,
) -> Times:
    """Measure each name once a round, with another going first each time."""
    times: Times = {name: [] for name in names}
    for turn in range(warm_up + rounds):
        before_round()
        first = turn % len(names)
        for name in (*names[first:], *names[:first]):
            times[name].append(measure(name))
    return {name: each[warm_up:] for name, each in times.items()}


def change_page(peer: Peer, parent: str = "body") -> str:
    """Give a paragraph at the end of *parent* a text that it never had, and return that."""
    text = f"Revision {next(_revisions)} of the page"
    peer.evaluate(_SHOW_TEXT % (json.dumps(text), json.dumps(parent)))
    return text


def require(wanted: str, reading: Timed, name: str) -> Timed:
    """Return *reading*, unless it lacks *wanted*: a stale or partial answer must not count."""
    if wanted not in reading.text:
        raise BenchmarkError(f"The text from {name} lacks {wanted!r}, which is on the page.")
    return reading


def time_snapshot(name: str, peer: Peer, parent: str = "body") -> float:
    """Change the page, then return the milliseconds that a snapshot of it takes."""
    text = change_page(peer, parent)
    reading = peer.snapshot()
    return (reading if name == LIMIT else require(text, reading, name)).ms


def time_repeats(peers: Mapping[str, Peer], rounds: int, parent: str = "body") -> Times:
    return take_turns(list(peers), rounds, lambda name: time_snapshot(name, peers[name], parent))
