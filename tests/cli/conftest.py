import contextlib
import socket

import pytest

from egosnap_conformance.site import Site
from tests.cli.command import Command


@pytest.fixture
def cli(tmp_path):
    """Each run is checked for a traceback, and for a browser left running."""
    with Command(tmp_path) as command:
        yield command


@pytest.fixture
def site():
    with contextlib.closing(Site()) as served:
        yield served


@pytest.fixture
def dead_url():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"
