"""Generated pages and changes. `python -m benchmarks.identity` runs many more."""

from benchmarks.identity.modelled import ModelledStage
from benchmarks.identity.trials import faults, run_trial
from egosnap._identity.judging.judge import Judge, Verdict


def trials(count):
    stage = ModelledStage()
    return [run_trial(stage, seed) for seed in range(count)]


def test_no_ref_acts_on_another_record_and_harmless_changes_pass(request):
    assert list(faults(trials(5000 if request.config.getoption("--all") else 500))) == []


def test_a_lone_row_is_not_known_by_a_short_number_that_the_next_one_has_too():
    trials = [run_trial(ModelledStage(), seed) for seed in (45870, 52468, 55389, 70504)]
    assert [(trial.layout, trial.hits) for trial in trials] == [("one_row", [])] * 4


def test_the_trials_fail_if_nothing_is_judged(monkeypatch):
    monkeypatch.setattr(Judge, "verdict", lambda *_: Verdict())
    assert next(faults(trials(20))).startswith("wrong record")
