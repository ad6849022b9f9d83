import pytest

from benchmarks.server import serve_folder
from tests.kits.site import built
from tests.kits.steps import Kit


@pytest.fixture(scope="session")
def site_url():
    with serve_folder(built()) as url:
        yield url


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request):
    page = request.getfixturevalue(request.param).open("about:blank")
    page.timeout = 4
    yield page
    page.close()


@pytest.fixture
def kit(tab, site_url, record_property):
    return Kit(tab, site_url, record_property)
