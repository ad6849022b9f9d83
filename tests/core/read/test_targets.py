"""Each form of target on the targets page finds the one element that it means, or raises."""

import re

import pytest

import egosnap
from tests.core.memory_backend import SITE, control, heading, node, page_of, row


def marked(role, name, mark, **fields):
    """Return a control that a test can tell from its look-alikes by `Node.value`."""
    return control(role, name, value=mark, **fields)


def person(name, *more):
    boxes = (marked("checkbox", "", f"{name} {right}") for right in ("reads", "writes"))
    return row(name, *boxes, marked("button", "Edit", f"edit {name}"), *more)


@pytest.fixture(scope="module")
def page():
    reply = node("listitem", "Reply", marked("button", "Like", "like reply"), record=True)
    post = ("Post", marked("button", "Like", "like post"), node("list", reply))
    page, backend = page_of(
        marked("link", "All orders", "orders", url=f"{SITE}orders"),
        marked("button", "", "bin", hint="trash"),
        marked("button", 'Say "hi" >> now', "odd"),
        heading("Billing"),
        marked("textbox", "Street", "billing street", id="street"),
        heading("Shipping"),
        marked("textbox", "Street", "shipping street"),
        node(
            "table",
            row("Name", "Read", "Write", "Actions", role="columnheader"),
            *map(person, ["Asha", "Asha Rao", "Ravi"]),
        ),
        node("list", node("listitem", *post, record=True)),
        node("frame", name="Payment", frame="pay", id="payment"),
    )
    backend.show(marked("textbox", "Card", "card", id="card"), frame="pay")
    page.snapshot()
    return page


@pytest.mark.parametrize(
    ("target", "mark"),
    [
        ("@1", "orders"),
        ("ref=1", "orders"),
        ("#street", "billing street"),
        ("loc=css:#street", "billing street"),
        ("loc=href:/orders", "orders"),
        ("loc=text:All orders", "orders"),
        ('loc=role:link[name="All  orders"]', "orders"),
        ('loc=role:link[name*="ORDER"]', "orders"),
        ('loc=role:link[href="/orders"]', "orders"),
        ('loc=role:button[hint="trash"]', "bin"),
        (r'loc=role:button[name="Say \"hi\" >> now"]', "odd"),
        ('loc=role:textbox[under="Billing"]', "billing street"),
        ('loc=role:input[name="Street"][under="Shipping"]', "shipping street"),
        ('loc=role:row[has="Rao"] >> role:button', "edit Asha Rao"),
        ('loc=role:row[has-exact="Asha"] >> role:button', "edit Asha"),
        ('loc=role:row[has="Ravi"] >> role:checkbox[column="Write"]', "Ravi writes"),
        ('loc=role:listitem[has="Reply"] >> role:button', "like reply"),
        ('loc=role:listitem[has="Post"] >> role:button[own]', "like post"),
        ('loc=role:button[name="Edit"] >> nth=1', "edit Asha Rao"),
        ('loc=role:button[name="Edit"] >> nth=-1', "edit Ravi"),
        ('loc=role:textbox[name="Card"]', "card"),
        ("loc=text:Card", "card"),
        ("loc=css:#payment >> css:#card", "card"),
    ],
)
def test_a_target_finds_its_element(page, target, mark):
    assert page.inspect(target).value == mark


@pytest.mark.parametrize(
    "target",
    [
        'loc=role:link[name="orders"]',
        'loc=role:row[has="Rav"]',
        'loc=role:button[name="Edit"] >> nth=3',
        'loc=role:button[name="Edit"] >> nth=-4',
        "loc=role:table >> role:link",
        "#card",
        'loc=role:document >> role:textbox[name="Card"]',
    ],
)
def test_a_near_miss_finds_nothing(page, target):
    with pytest.raises(egosnap.TargetNotFoundError):
        page.inspect(target)


def test_a_part_of_a_name_is_answered_with_the_whole(page):
    with pytest.raises(egosnap.TargetNotFoundError, match=r'\[link\] "All orders"'):
        page.inspect('loc=role:link[name="orders"]')


def test_several_matches_are_listed_with_refs_and_locators_that_work(page):
    with pytest.raises(egosnap.AmbiguousTargetError, match="matches 3 elements") as caught:
        page.inspect('loc=role:button[name="Edit"]')
    for pattern in (r"@\d+", r"(?<= )loc=.*"):
        offered = re.findall(pattern, str(caught.value))
        marks = [page.inspect(target).value for target in offered]
        assert marks == ["edit Asha", "edit Asha Rao", "edit Ravi"]


@pytest.mark.parametrize(
    "target", ["", "loc=", "loc=role:button[name=", 'loc=role:button[size="2"]', "loc=mine:a", 7]
)
def test_a_target_that_makes_no_sense_is_malformed(page, target):
    with pytest.raises(egosnap.MalformedTargetError):
        page.inspect(target)


def test_a_hidden_element_can_be_inspected():
    button = control("button", "Later", id="later")
    page, backend = page_of(button)
    backend.hidden.add(button.handle)
    assert not page.snapshot().refs
    found = page.inspect("#later")
    assert (found.name, found.states) == ("Later", {"hidden"})
