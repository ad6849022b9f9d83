"""The capability matrix with which a run ends."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pytest

from egosnap import Capability
from egosnap_conformance._run import Run

ALWAYS = "(always)"
RESULTS = ("passed", "failed", "expected", "skipped")


def short_id(nodeid: str) -> str:
    """Drop the folder from a test's id. Backends list their expected failures without it."""
    file, colons, test = nodeid.partition("::")
    return Path(file).name + colons + test


class Matrix:
    """A pytest plugin. It reads only reports, so it counts the same under xdist."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._declared: list[str] | None = None
        self._tests: dict[str, tuple[list[str], str]] = {}
        self._causes: dict[str, str] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        properties = {key: str(value).split() for key, value in report.user_properties}
        self._declared = properties.get("capabilities", self._declared)
        result: str = report.outcome
        if report.skipped and hasattr(report, "wasxfail"):
            result, self._causes[short_id(report.nodeid)] = "expected", report.wasxfail
        if report.when == "call" or not report.passed:
            self._tests[report.nodeid] = properties.get("needs") or [ALWAYS], result

    def to_dict(self) -> dict[str, Any]:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for needs, result in self._tests.values():
            for row in (*needs, "total"):
                counts[row][result] += 1
        rows = (ALWAYS, *(capability.value for capability in Capability), "total")
        return {
            "backend": self._run.backend,
            "browser": self._run.browser,
            "quick": self._run.quick,
            "capabilities": self._declared,
            "counts": {row: {result: counts[row][result] for result in RESULTS} for row in rows},
            "expected_failures": self._causes,
        }

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._declared is None:
            return
        data = self.to_dict()
        if self._run.matrix_json:
            Path(self._run.matrix_json).write_text(json.dumps(data, indent=2), "utf-8")
        terminalreporter.section(f"capability matrix: {self._run}")
        write = terminalreporter.write_line
        write(f"{'tests that need':<16}{'declared':>9}" + "".join(f"{r:>10}" for r in RESULTS))
        for row, counts in data["counts"].items():
            declared = "" if row in (ALWAYS, "total") else "yes" if row in self._declared else "no"
            write(f"{row:<16}{declared:>9}" + "".join(f"{counts[r]:>10}" for r in RESULTS))
        for test, cause in self._causes.items():
            write(f"expected to fail: {test}: {cause}")
