"""The files that egosnap reads and writes: login states and downloads."""

import json

import pytest

from egosnap import UsageError
from egosnap._act.downloads import DownloadFolder, keep_download, safe_name
from egosnap._model.login_state import LoginState
from egosnap.backend import Download

STATE = LoginState(
    [{"name": "sid", "value": "1", "domain": "a.example"}], {"https://a.example": {"नाम": "आशा"}}
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_login_state_reads_the_same_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "state.json"
    STATE.write(path)
    text = json.dumps(json.loads(path.read_text()), ensure_ascii=False, indent=4)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert LoginState.read(path) == STATE
    assert [each.name for each in tmp_path.iterdir()] == ["state.json"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not written by save_state"),
        ({"version": 2}, "version 2"),
        ({"version": "1"}, "whole number as its version"),
        ({"cookies": None}, "cookies must be a list"),
        ({"cookies": [*STATE.cookies, {"name": "sid"}]}, "cookie 2 has no value"),
        ({"cookies": [{**STATE.cookies[0], "expiry": "soon"}]}, "seconds as its expiry"),
        ({"cookies": [{**STATE.cookies[0], "secure": "true"}]}, "true or false as its secure"),
        ({"cookies": [{**STATE.cookies[0], "sameSite": None}]}, "a text as its sameSite"),
        ({"cookies": [{**STATE.cookies[0], "sameSite": "unspecified"}]}, "Lax, Strict or None"),
        ({"origins": {"file:///": {}}}, "origins must map"),
    ],
)
def test_a_damaged_login_state_is_refused_with_the_cause(tmp_path, change, words):
    path = tmp_path / "state.json"
    STATE.write(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(UsageError, match=words):
        LoginState.read(path)


def test_a_login_state_that_is_not_json_is_refused_with_the_line(tmp_path):
    (path := tmp_path / "state.json").write_text('{\n "version": 1,\n // mine\n}')
    with pytest.raises(UsageError, match="not JSON at line 3"):
        LoginState.read(path)


def test_a_missing_login_state_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.json.*No such file"):
        LoginState.read(tmp_path / "absent.json")


@pytest.mark.parametrize(
    ("suggested", "name"),
    [
        ("रिपोर्ट 1.csv", "रिपोर्ट 1.csv"),
        ("../../etc/passwd", "_.._etc_passwd"),
        (".bashrc", "bashrc"),
        ("-rf", "rf"),
        ("NUL.txt", "_NUL.txt"),
        ("a\x1b[2J\u202egpj.exe", "a[2Jgpj.exe"),
        ("..", "download"),
        ("क" * 200 + ".pdf", "क" * 66 + ".pdf"),
    ],
)
def test_safe_names(suggested, name):
    assert safe_name(suggested) == name


def test_a_download_overwrites_nothing(tmp_path):
    (mine := tmp_path / "a.csv").write_text("mine")
    (staged := tmp_path / "staged").write_text("new")
    kept = keep_download(Download(name="a.csv", path=staged), DownloadFolder(tmp_path))
    assert (kept.name, kept.read_text(), mine.read_text()) == ("a (1).csv", "new", "mine")
