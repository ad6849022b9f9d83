"""The tools that are compared, behind one interface.

To add one, write a context manager that takes a `Venue` and yields a `Peer`, and list it in
`PEERS`. Each loads its own library when it opens, so a run needs only the tools that take part.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from benchmarks.peers.agent_browser import open_agent_browser
from benchmarks.peers.bare_walk import open_bare_walk
from benchmarks.peers.interface import Peer, Venue
from benchmarks.peers.libraries import open_egosnap, open_playwright
from benchmarks.peers.selenium_snapshot import open_selenium

LIMIT = "bare-walk"

PEERS: dict[str, Callable[[Venue], contextlib.AbstractContextManager[Peer]]] = {
    "egosnap": open_egosnap,
    "playwright": open_playwright,
    "agent-browser": open_agent_browser,
    "selenium": open_selenium,
    LIMIT: open_bare_walk,
}


@contextlib.contextmanager
def open_peers(tools: Sequence[str], venue: Venue) -> Iterator[dict[str, Peer]]:
    """Start a new browser for each of *tools*."""
    with contextlib.ExitStack() as stack:
        yield {tool: stack.enter_context(PEERS[tool](venue)) for tool in tools}
