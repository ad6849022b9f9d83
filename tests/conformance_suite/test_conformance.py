"""The conformance suite, run on each backend as its author would run it."""

import json

import pytest

from tests.conformance_suite.conformance_runs import RUNS, conformance


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.name)
def test_a_backend_conforms(run, request, record_property):
    everything = request.config.getoption("--all")
    matrix = run.matrix
    matrix.parent.mkdir(parents=True, exist_ok=True)
    matrix.unlink(missing_ok=True)
    arguments = ["--backend", run.backend, "--browser", run.browser, "--matrix-json", matrix]
    arguments += ["--remote", request.getfixturevalue("grid").url] if run.grid else []
    if not everything:
        arguments += ["-m", "not heavy"] if run.always_in_full else ["--quick"]

    finished = conformance(*arguments, "-qrfE", "--tb=short")

    start = finished.stdout.rfind("\n", 0, finished.stdout.find(" capability matrix: "))
    record_property("summary", finished.stdout[start + 1 :])
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert json.loads(matrix.read_text())["counts"]["total"]["passed"] > 0
