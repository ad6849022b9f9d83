import contextlib

import pytest

from egosnap_conformance.site import Site


@pytest.fixture(scope="session")
def site():
    with contextlib.closing(Site()) as started:
        yield started
