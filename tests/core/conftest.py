"""What keeps the core's tests quick: few random examples, and a clock that takes no time."""

import time

import pytest
from hypothesis import HealthCheck, settings


def pytest_configure(config):
    settings.register_profile(
        "core",
        max_examples=200 if config.getoption("--all") else 30,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


class Clock:
    """Only sleeping moves it, so a test can say exactly how long the core waited."""

    def __init__(self):
        self.now = 0.0
        self._planned = []

    def after(self, seconds, change):
        """Call `change()` once that many seconds have been slept away, as a page's timer would."""
        self._planned.append((self.now + seconds, change))
        self._planned.sort(key=lambda plan: plan[0])

    def sleep(self, seconds):
        end = self.now + seconds
        while self._planned and self._planned[0][0] <= end:
            self.now, change = self._planned.pop(0)
            change()
        self.now = end


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    monkeypatch.setattr(time, "sleep", clock.sleep)
    return clock
