import pytest

from benchmarks.endurance import memory
from benchmarks.endurance.orders import serve_orders


@pytest.fixture(scope="session")
def orders():
    with serve_orders() as url:
        yield url


@pytest.fixture(scope="session")
def tab():
    with memory.launch("chrome") as browser:
        yield browser.page
