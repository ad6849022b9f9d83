"""Whole tasks run in both browsers, locally and through a Grid."""

import pytest

import egosnap
from benchmarks.pages import ADMINLTE
from examples.shop_server import ShopServer
from tests.conftest import PATIENCE


@pytest.fixture(scope="package", params=["chrome", "firefox", "chrome-grid", "firefox-grid"])
def browser(request, tmp_path_factory):
    name, _, on_grid = request.param.partition("-")
    remote = request.getfixturevalue("grid").url if on_grid else None
    downloads = tmp_path_factory.mktemp("downloads")
    with egosnap.launch(name, remote=remote, downloads=downloads, timeout=PATIENCE) as started:
        assert started.backend == "bidi"
        yield started


@pytest.fixture
def shop():
    with ShopServer() as server:
        yield server


@pytest.fixture(scope="package")
def adminlte():
    with ADMINLTE.serve() as url:
        yield url
