"""What it takes, in any protocol, to have a browser hold each request until we answer."""

import abc
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from egosnap import EgosnapError
from egosnap.backend import Request
from egosnap_selenium._wire.connection import Connection, Message
from egosnap_selenium._wire.errors import ProtocolError

Blocks = Callable[[str, Request], bool]
"""Given a frame and a request that it made, says whether to drop the request."""
_ANSWERING_THREADS = 4


class Interceptor(abc.ABC):
    event: str
    """The event that announces a request."""
    connection: Connection
    """A socket of its own, so that requests do not queue behind captures."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self._pool = ThreadPoolExecutor(_ANSWERING_THREADS, "egosnap-filter")

    @abc.abstractmethod
    def start(self) -> None: ...

    @abc.abstractmethod
    def _answer(self, event: Message) -> None: ...

    def _on_event(self, method: str, params: Message) -> None:
        if method == self.event:
            self._pool.submit(self._answer, params)

    def close(self) -> None:
        self.connection.close()
        self._pool.shutdown(cancel_futures=True)

    def _tell(self, method: str, params: Message) -> None:
        # The request is no longer there if its page has gone.
        with contextlib.suppress(EgosnapError, ProtocolError):
            self.connection.send(method, params)
