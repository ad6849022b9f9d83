import contextlib

import pytest

import egosnap
from egosnap_conformance.site import Site


@pytest.fixture(scope="module")
def site():
    with contextlib.closing(Site()) as served:
        yield served


@pytest.fixture
def static():
    # An action that waited for its target would hang the test, not pass it.
    with egosnap.launch(backend="static", timeout=3600) as browser:
        yield browser


@pytest.fixture
def show(static, site):
    return lambda html, **response: static.open(site.add(html, **response))
