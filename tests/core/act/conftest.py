import pytest


@pytest.fixture(autouse=True)
def _no_real_waiting(clock):
    """Every action settles, and would otherwise sleep."""
