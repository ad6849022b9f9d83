"""The trace as a file: whatever has happened to it, it is read or clearly refused."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import egosnap
from egosnap_cli._commands.standalone import report
from egosnap_trace import Trace, write_report
from egosnap_trace._file import append
from egosnap_trace._reading import read_trace

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
STAMP = {"format": "egosnap-trace", "version": 1, "run": "a", "time": "2026-03-01T09:00:00+05:30"}
CLICK = {**STAMP, "step": 1, "action": "click", "target": "@1", "arguments": {"count": 2}}
OUTCOME = {
    "outcome": ["did", "+   a", "note: blocked: POST /archive"],
    "changes": [{"line": 1, "kind": "added", "text": "  a"}],
    "blocked": ["POST /archive"],
}
EVENTS = [
    {**STAMP, "event": "start"},
    {**CLICK, "event": "begin", "element": 'button "चाय"', "loc": "loc=css:#tea"},
    {**CLICK, **OUTCOME, "event": "end", "url": "u", "title": "t", "files": ["f"]},
    {**STAMP, "event": "screenshot", "step": 1, "jpeg": "AAAA"},
    {**CLICK, "event": "begin", "step": 2},
    {**CLICK, "event": "end", "step": 2, "code": "forbidden", "error": "No."},
]
data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def lines(events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("traces") / "task.jsonl"


def test_a_trace_cut_at_any_byte_keeps_its_whole_lines_and_can_be_added_to(path):
    whole = lines(EVENTS).encode()
    by_whole_lines = [[], [], ["unknown"], ["done"], ["done"], ["done", "unknown"]]
    for length in range(1, len(whole) - 1):
        cut = whole[:length]
        path.write_bytes(cut)
        Trace(path)
        assert path.read_bytes().startswith(cut)
        kept = whole[: length + 1].count(b"\n")
        history = read_trace(path)
        assert [step.status for step in history.steps] == by_whole_lines[kept]
        assert history.damaged == ([] if b"\n" in whole[length - 1 : length + 1] else [kept + 1])


@seeded
@given(st.lists(st.text(st.characters(exclude_categories=())), min_size=1))
def test_any_text_is_read_back_as_it_was_written(path, outcome):
    path.write_bytes(b"")
    append(path, {**CLICK, "event": "end", "outcome": outcome})
    [step] = read_trace(path).steps
    assert step.end.outcome == json.loads(json.dumps(outcome))


@seeded
@given(st.lists(st.tuples(st.integers(0, 6), st.binary())))
def test_garbage_between_lines_loses_no_step(path, garbage):
    parts = lines(EVENTS).encode().splitlines(keepends=True)
    for at, noise in garbage:
        parts.insert(at + 1, noise + b"\n")
    path.write_bytes(b"".join(parts))
    assert [step.status for step in read_trace(path).steps] == ["done", "refused"]


@pytest.mark.filterwarnings("ignore::egosnap.EgosnapWarning")
@seeded
@given(st.integers(1, 5), st.data())
def test_a_field_of_any_value_gives_a_report(path, at, draw):
    key = draw.draw(st.sampled_from(sorted(EVENTS[at].keys() - {"version"})))
    events = [*EVENTS[:at], {**EVENTS[at], key: draw.draw(data)}, *EVENTS[at + 1 :]]
    path.write_text(lines(events), "utf-8")
    page = html.parse(write_report(path))
    assert len(page.xpath("//article")) in (2, 3)
    assert not page.xpath("//script")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_trace_saved_on_windows_reads_the_same(path, encoding):
    path.write_text(lines(EVENTS), "utf-8")
    clean = read_trace(path)
    path.write_text(lines(EVENTS), encoding, newline="\r\n")
    assert read_trace(path) == clean


def test_the_report_says_what_a_crash_left_unknown(path):
    path.write_text(lines(EVENTS)[:-20], "utf-8")
    with pytest.warns(egosnap.EgosnapWarning, match="Line 6"):
        result = CliRunner().invoke(report, [str(path)])
    page = html.parse(result.output.strip()).getroot()
    assert "damaged: 6." in " ".join(page.get_element_by_id("damage").text.split())
    assert "may have taken effect" in page.get_element_by_id("stop").text_content()


def test_the_report_follows_the_fields_and_not_the_wording(path):
    path.write_text(lines([{**EVENTS[2], "outcome": ["did", "new: a", "- b"]}]), "utf-8")
    page = html.parse(write_report(path)).getroot()
    assert "POST /archive" in page.get_element_by_id("refused").text_content()
    shown = [(line.get("class"), line.text_content()) for line in page.find_class("changes")[0]]
    assert shown == [("added", "+a"), ("said", "- b")]


def test_fields_that_the_first_release_did_not_write_are_recovered(path):
    path.write_text(lines(EVENTS), "utf-8")
    whole = read_trace(path)
    old = [{k: v for k, v in it.items() if k not in ("changes", "blocked")} for it in EVENTS]
    path.write_text(lines(old), "utf-8")
    assert read_trace(path) == whole


def test_the_steps_of_two_runs_are_kept_apart(path):
    other = [{**event, "run": "b"} for event in EVENTS]
    path.write_text(lines([*EVENTS[:2], *other]), "utf-8")
    assert [step.status for step in read_trace(path).steps] == ["unknown", "done", "refused"]


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("", "holds no trace"),
        ('{"index": 0}\n', "holds no trace"),
        (lines([{**EVENTS[0], "version": 2}]), "Upgrade egosnap"),
    ],
)
def test_what_is_no_trace_of_this_version_is_refused(path, content, advice):
    path.write_text(content)
    with pytest.raises(egosnap.UsageError, match=advice):
        write_report(path)


def test_no_file_is_written_over_by_mistake(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine\n")
    with pytest.raises(egosnap.UsageError, match="is not a trace"):
        Trace(notes)
    first, second = Trace(tmp_path / "first.html").path, Trace(tmp_path / "new/second.jsonl").path
    before = first.read_bytes()
    for arguments in ([first], [second, first]):
        with pytest.raises(egosnap.UsageError, match="is a trace"):
            write_report(*arguments)
    assert (notes.read_text(), first.read_bytes()) == ("mine\n", before)
