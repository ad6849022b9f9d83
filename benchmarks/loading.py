"""Load a page in the same way for every tool, without letting any of them read it."""

import contextlib
import json
import time
from collections.abc import Mapping

from benchmarks.chromium import VIEWPORT
from benchmarks.errors import BenchmarkError
from benchmarks.peers.interface import Peer

_SETTLE_SECONDS = 1.5  # AdminLTE's preloader and chart animations end within this time.
_LOAD_SECONDS = 120

_LEAVE = """(() => {
  window.benchmarkIsLeaving = true;
  setTimeout(() => location.assign(%s), 20);
})()"""
_HAS_ARRIVED = "!window.benchmarkIsLeaving && document.readyState === 'complete'"


def load(peers: Mapping[str, Peer], url: str, started: str = "true") -> None:
    """Give every peer a new document from *url*, in which *started* must come out true."""
    for peer in peers.values():
        peer.evaluate(_LEAVE % json.dumps(url))
    for name, peer in peers.items():
        _wait_for_load(name, peer, url)
        if not peer.evaluate(started):
            raise BenchmarkError(
                f"The scripts of {url} did not start in {name}. "
                "Delete the site's folder from the cache and try again."
            )
        wanted = "x".join(map(str, VIEWPORT))
        actual = peer.evaluate("`${innerWidth}x${innerHeight}`")
        if actual != wanted:
            raise BenchmarkError(f"The viewport of {name} is {actual}, not {wanted}.")
    time.sleep(_SETTLE_SECONDS)


def _wait_for_load(name: str, peer: Peer, url: str) -> None:
    deadline = time.monotonic() + _LOAD_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.05)
        with contextlib.suppress(*peer.errors):
            if peer.evaluate(_HAS_ARRIVED):
                return
    raise BenchmarkError(f"{url} did not load in {name} within {_LOAD_SECONDS} s.")
