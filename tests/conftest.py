"""Fixtures that all the tests share. A browser that cannot be started fails its tests."""

import os

import pytest

import egosnap

os.environ["EGOSNAP_OFFLINE"] = "1"

PATIENCE = 20.0


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every conformance test everywhere")


def pytest_terminal_summary(terminalreporter):
    """Show the counts and skips of each conformance run, which pytest sees as one test."""
    for outcome in ("passed", "failed"):
        for report in terminalreporter.getreports(outcome):
            terminalreporter.write(dict(report.user_properties).get("summary", ""))


@pytest.fixture(scope="session")
def chromium():
    with egosnap.launch("chrome", timeout=PATIENCE) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox():
    with egosnap.launch("firefox", timeout=PATIENCE) as browser:
        yield browser


@pytest.fixture(scope="session")
def grid():
    """A real Selenium hub and node on loopback. Its address is `.url`."""
    from tests.grid import running_grid

    with running_grid() as running:
        yield running
