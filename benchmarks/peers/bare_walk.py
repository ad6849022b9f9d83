"""The limit: one BiDi call that reads each element's style and box, and returns only a count."""

import contextlib
import itertools
import json
from collections.abc import Iterator
from typing import Any

import websocket

from benchmarks.errors import BenchmarkError
from benchmarks.peers.interface import Peer, Venue, timed
from benchmarks.peers.webdriver import start_driver

_WALK = """(() => {
  let shown = 0;
  for (const element of document.querySelectorAll("*")) {
    const { display, visibility } = getComputedStyle(element);
    const { width } = element.getBoundingClientRect();
    if (display !== "none" && visibility === "visible" && width > 0) shown++;
  }
  return shown;
})()"""


@contextlib.contextmanager
def open_bare_walk(venue: Venue) -> Iterator[Peer]:
    with start_driver(venue, bidi=True) as driver:
        tab = driver.current_window_handle
        address = driver.capabilities["webSocketUrl"]
        socket = websocket.create_connection(address, timeout=60, suppress_origin=True)
        numbers = itertools.count(1)

        def evaluate(expression: str, **realm: str) -> Any:
            target = {"context": tab, **realm}
            params = {"expression": expression, "target": target, "awaitPromise": False}
            socket.send(
                json.dumps({"id": next(numbers), "method": "script.evaluate", "params": params})
            )
            reply = json.loads(socket.recv())
            if reply.get("result", {}).get("type") != "success":
                raise BenchmarkError(f"A script of the bare walk failed: {reply}")
            return reply["result"]["result"].get("value")

        with contextlib.closing(socket):
            yield Peer(
                version="",
                evaluate=evaluate,
                errors=(BenchmarkError,),
                snapshot=lambda: timed(lambda: evaluate(_WALK, sandbox="bare-walk")),
            )
