"""A snapshot as data: its nodes, and its JSON."""

import json

import pytest

from tests.core.memory_backend import SITE, control, heading, node, page_of, row


@pytest.fixture
def snapshot():
    return page_of(
        heading("Orders", 1),
        control("textbox", "Search", value="@1 tea", states=["required"], id="q"),
        control("textbox", "PIN", value="hunter2", secret=True),
        node("table", row("#1001", control("link", "Open", url=f"{SITE}1001"))),
    )[0].snapshot()


@pytest.mark.parametrize(
    ("role", "name", "refs"),
    [
        ("textbox", None, ["@1", "@2"]),
        ("input", None, ["@1", "@2"]),
        ("textbox", "PIN", ["@2"]),
        (None, "Open", ["@3"]),
        ("link", "Ope", []),
    ],
)
def test_find_takes_either_kind_of_role_and_a_whole_name(snapshot, role, name, refs):
    assert [each.ref for each in snapshot.find(role, name)] == refs


def test_a_node_leads_to_its_record(snapshot):
    link = snapshot.refs["@3"]
    record = link.parent.parent
    assert (link.url, record.role) == (f"{SITE}1001", "row")
    assert [cell.text for cell in record.children] == ["#1001", "Open"]
    assert snapshot.root.parent is None


def test_the_json_has_the_documented_keys_and_leaves_out_empty_ones(snapshot):
    data = json.loads(json.dumps(snapshot.to_dict()))
    root = data.pop("root")
    assert data == {
        "version": 1,
        "title": "Shop",
        "url": SITE,
        "notes": [],
        "folds": {},
        "text": str(snapshot),
    }
    assert root["children"][1] == {
        "role": "textbox",
        "ref": "@1",
        "loc": "loc=css:#q",
        "name": "Search",
        "value": "@1 tea",
        "states": ["required"],
    }


def test_a_secret_that_a_backend_let_through_is_still_withheld(snapshot):
    assert snapshot.refs["@2"].value == "(hidden)"
    assert "hunter2" not in json.dumps(snapshot.to_dict())
