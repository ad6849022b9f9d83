"""How much the refs of a long-lived page keep in memory, counted in objects."""

import gc

import pytest

import egosnap
from egosnap._identity import refs
from egosnap._model.tree import Tree
from tests.core.memory_backend import control, page_of, row


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


def rows(first, count=50):
    return [row(f"#{number}", control("button", "Edit")) for number in range(first, first + count)]


def test_a_page_that_keeps_drawing_anew_holds_few_refs(monkeypatch):
    monkeypatch.setattr(refs, "_ABSENT_KEPT", 100)
    before = alive(refs._Binding), alive(Tree)
    lasting = control("button", "Help")
    page, backend = page_of(lasting)
    page.snapshot()
    for turn in range(20):
        backend.show(lasting, *rows(1000 + 50 * turn))
        page.snapshot(search="Edit")
    assert alive(refs._Binding) - before[0] < 400
    assert alive(Tree) - before[1] <= 4
    assert page.snapshot().find("button", "Help")[0].ref == "@1"
    with pytest.raises(egosnap.StaleRefError, match="for a long time"):
        page.inspect("@2")


def test_the_refs_of_a_large_page_outlast_its_being_hidden(monkeypatch):
    monkeypatch.setattr(refs, "_ABSENT_KEPT", 10)
    large = rows(1000)
    page, backend = page_of(*large)
    given = list(page.snapshot().refs)
    backend.show(control("button", "Close"))
    for _ in range(6):
        page.snapshot()
    backend.show(*large)
    assert list(page.snapshot().refs) == given


def test_only_the_latest_folds_are_kept(monkeypatch):
    monkeypatch.setattr(refs, "_FOLDINGS_KEPT", 2)
    page, _ = page_of(*rows(1000))
    old, kept, _ = (page.snapshot(max_tokens=100).find("more")[0].ref for _ in range(3))
    assert "#1049" in str(page.snapshot(within=kept, max_tokens=5000))
    with pytest.raises(egosnap.StaleRefError, match="fold"):
        page.snapshot(within=old)
