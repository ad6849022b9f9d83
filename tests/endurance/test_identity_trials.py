"""A few of the generated trials in a real browser, whose capture the core's trials only model."""

from pathlib import Path

from benchmarks import identity
from benchmarks.identity.trials import BrowserStage, run_trial
from benchmarks.server import serve_folder


def test_no_ref_acts_on_another_record(tab, monkeypatch, request):
    monkeypatch.setattr(tab, "timeout", 1)
    with serve_folder(Path(identity.__file__).parent / "pages") as url:
        stage = BrowserStage(tab, url + "stage.html")
        count = 150 if request.config.getoption("--all") else 25
        trials = [run_trial(stage, seed) for seed in range(count)]
    assert [trial for trial in trials if trial.wrong] == []
    assert any(trial.through for trial in trials)
