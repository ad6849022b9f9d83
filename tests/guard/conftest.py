import contextlib
import types

import attrs
import pytest

import egosnap
from egosnap.backend import LaunchRequest
from egosnap_conformance.site import Site
from egosnap_guard import Guard
from tests.conftest import PATIENCE


@pytest.fixture(scope="session")
def site():
    with contextlib.closing(Site()) as started:
        yield started


@pytest.fixture(scope="session")
def lender():
    """A plugin whose bidi backend is always the same running Chromium."""
    spec = next(spec for spec in egosnap.backends() if spec.name == "bidi")
    with contextlib.closing(spec.launch(LaunchRequest(browser="chrome"))) as backend:
        lent = [attrs.evolve(spec, launch=lambda request: backend)]
        yield types.SimpleNamespace(egosnap_backends=egosnap.hookimpl(lambda: lent))


@pytest.fixture(scope="session")
def guarded(lender):
    """Open a page under a policy. It may have no network rule, which would outlast the test."""

    def guarded(url, *plugins, **policy):
        assert not policy.keys() & {"origins", "read_only"}
        every = [lender, *plugins, Guard(**policy)]
        return egosnap.launch(backend="bidi", plugins=every, timeout=PATIENCE).open(url)

    return guarded
