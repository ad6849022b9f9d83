"""A local browser leaves no process and no file, however it ends."""

import os
import shutil
import signal
import tempfile
import uuid
from pathlib import Path

import pytest
from selenium import webdriver

import egosnap
from egosnap import BrowserGoneError, BrowserNotFoundError, LaunchError
from tests.selenium_backends.processes import started_with, survivors


@pytest.fixture
def mark(monkeypatch, tmp_path):
    """Mark what the test starts, and afterwards require that nothing of it is left."""
    value = uuid.uuid4().hex
    monkeypatch.setenv("EGOSNAP_TEST_MARK", value)
    # Chromium keeps a socket here, and tmp_path is too long for a socket's name.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield value
        assert survivors(value) == {}
        assert list(Path(folder).iterdir()) == []


def test_closing_webkit_ends_its_display_too(mark, site):
    with egosnap.launch("webkit", viewport=(900, 600)) as browser:
        page = browser.open(site.add("<p>Hello"))
        assert (browser.backend, page.evaluate("[innerWidth, innerHeight]")) == (
            "classic",
            [900, 600],
        )
        assert {"Xvfb", "WebKitWebDriver", "MiniBrowser"} <= set(started_with(mark).values())
    browser.close()
    with pytest.raises(BrowserGoneError, match="has been closed"):
        page.snapshot()


@pytest.mark.parametrize(
    ("name", "victim"),
    [("chrome", "chromedriver"), ("webkit", "WebKitWebDriver"), ("webkit", "MiniBrowser")],
)
def test_a_killed_process_is_reported_and_the_rest_are_ended(mark, site, name, victim):
    with egosnap.launch(name) as browser:
        page = browser.open(site.add("<p>Hello"))
        (pid,) = (pid for pid, program in started_with(mark).items() if program == victim)
        os.kill(pid, signal.SIGKILL)
        with pytest.raises(BrowserGoneError):  # noqa: PT012 (the signal takes a moment)
            for _ in range(100):
                page.snapshot()


@pytest.mark.parametrize("options", [webdriver.ChromeOptions, webdriver.FirefoxOptions])
def test_a_browser_that_does_not_start_leaves_nothing(mark, options):
    broken = options()
    broken.binary_location = shutil.which("false")
    with pytest.raises(LaunchError, match="did not start"):
        egosnap.launch(options=broken)


def test_a_driver_that_does_not_start_leaves_no_display(mark, tmp_path, monkeypatch):
    (tmp_path / "WebKitWebDriver").symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(LaunchError, match="webkit did not start"):
        egosnap.launch("webkit")


@pytest.mark.parametrize(
    ("name", "present", "advice"),
    [
        ("webkit", [], "apt install webkit2gtk-driver"),
        ("webkit", ["WebKitWebDriver"], "needs Xvfb"),
        ("safari", [], "safaridriver --enable"),
    ],
)
def test_a_missing_program_is_named(mark, tmp_path, monkeypatch, name, present, advice):
    for program in present:
        (tmp_path / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BrowserNotFoundError, match=advice):
        egosnap.launch(name)


def test_the_doctor_reports_what_classic_needs():
    (classic,) = (spec for spec in egosnap.backends() if spec.name == "classic")
    assert {finding.subject: finding.found for finding in classic.diagnose()} == {
        "safari": shutil.which("safaridriver"),
        "webkit": shutil.which("WebKitWebDriver"),
        "Xvfb": shutil.which("Xvfb"),
    }
