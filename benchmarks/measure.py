"""Time a repeat snapshot of one page, with the tools taking turns."""

import statistics
import time
from collections.abc import Mapping
from dataclasses import dataclass

from benchmarks.chromium import VIEWPORT
from benchmarks.errors import BenchmarkError
from benchmarks.peers import Peer
from benchmarks.tokens import count_tokens

_SETTLE_SECONDS = 1.5  # AdminLTE's preloader and chart animations end within this time.
_WARM_UP_ROUNDS = 2

_SHOW_TEXT = """(() => {
  const line = document.getElementById("benchmark-line") ?? document.createElement("p");
  line.id = "benchmark-line";
  line.textContent = "%s";
  if (!line.isConnected) document.body.append(line);
})()"""


@dataclass(frozen=True)
class Measurement:
    """What one tool cost on one page."""

    tokens: int
    times_ms: tuple[float, ...]

    @property
    def median_ms(self) -> float:
        return statistics.median(self.times_ms)


def measure_page(url: str, peers: Mapping[str, Peer], rounds: int) -> dict[str, Measurement]:
    """Measure every peer on *url*. Tokens are those of the page as loaded, before any change."""
    for name, peer in peers.items():
        _load(name, peer, url)
    time.sleep(_SETTLE_SECONDS)
    tokens = {name: count_tokens(peer.snapshot()) for name, peer in peers.items()}

    times: dict[str, list[float]] = {name: [] for name in peers}
    names = list(peers)
    for turn in range(_WARM_UP_ROUNDS + rounds):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            times[name].append(_time_snapshot(name, peers[name], f"Revision {turn} of the page"))
    return {name: Measurement(tokens[name], tuple(times[name][_WARM_UP_ROUNDS:])) for name in peers}


def _load(name: str, peer: Peer, url: str) -> None:
    peer.goto(url)
    if peer.evaluate("typeof jQuery") != "function":
        raise BenchmarkError(
            f"{url} has no jQuery in {name}, so its widgets did not start. "
            "Delete the site's folder from the cache and try again."
        )
    wanted = "x".join(map(str, VIEWPORT))
    actual = peer.evaluate("`${innerWidth}x${innerHeight}`")
    if actual != wanted:
        raise BenchmarkError(f"The viewport of {name} is {actual}, not {wanted}.")


def _time_snapshot(name: str, peer: Peer, new_text: str) -> float:
    """Put *new_text* on the page, then return the milliseconds that a snapshot of it takes."""
    peer.evaluate(_SHOW_TEXT % new_text)
    start = time.perf_counter()
    snapshot = peer.snapshot()
    elapsed = time.perf_counter() - start
    if new_text not in snapshot:
        raise BenchmarkError(f"The snapshot by {name} lacks {new_text!r}, which is on the page.")
    return elapsed * 1000
