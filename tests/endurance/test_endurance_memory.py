"""What is kept, counted in objects."""

import gc
import random

import pytest

import egosnap
from benchmarks.endurance import memory
from benchmarks.endurance.orders import open_orders
from egosnap import _refs
from egosnap._model.tree import Tree
from tests.core.memory_backend import control, page_of, row


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


def rows(first, count=50):
    return [row(f"#{number}", control("button", "Edit")) for number in range(first, first + count)]


def test_a_page_that_keeps_drawing_anew_holds_few_refs(monkeypatch):
    monkeypatch.setattr(_refs, "_ABSENT_KEPT", 100)
    before = alive(_refs._Binding), alive(Tree)
    lasting = control("button", "Help")
    page, backend = page_of(lasting)
    page.snapshot()
    for turn in range(20):
        backend.show(lasting, *rows(1000 + 50 * turn))
        page.snapshot(search="Edit")
    assert alive(_refs._Binding) - before[0] < 400
    assert alive(Tree) - before[1] <= 4
    assert page.snapshot().find("button", "Help")[0].ref == "@1"
    with pytest.raises(egosnap.StaleRefError, match="for a long time"):
        page.inspect("@2")


def test_the_refs_of_a_large_page_outlast_its_being_hidden(monkeypatch):
    monkeypatch.setattr(_refs, "_ABSENT_KEPT", 10)
    large = rows(1000)
    page, backend = page_of(*large)
    given = list(page.snapshot().refs)
    backend.show(control("button", "Close"))
    for _ in range(6):
        page.snapshot()
    backend.show(*large)
    assert list(page.snapshot().refs) == given


def test_only_the_latest_folds_are_kept(monkeypatch):
    monkeypatch.setattr(_refs, "_FOLDINGS_KEPT", 2)
    page, _ = page_of(*rows(1000))
    old, kept, _ = (page.snapshot(max_tokens=100).find("more")[0].ref for _ in range(3))
    assert "#1049" in str(page.snapshot(within=kept, max_tokens=5000))
    with pytest.raises(egosnap.StaleRefError, match="fold"):
        page.snapshot(within=old)


def test_no_discarded_row_is_held_in_the_page(tab, orders):
    open_orders(tab, orders, seed=1, weigh=1)
    chance = random.Random(1)
    for _ in range(6):
        memory.take_step(tab, chance)
    assert tab.evaluate("window.kept = rows()[0], refresh.click(), orders.survivors()") >= 14
    assert memory.sample(tab, 6).rows == 1


def test_a_document_that_was_clicked_in_is_freed(tab, orders):
    open_orders(tab, orders, seed=1)
    driver, documents = tab._backend._session.driver, []
    for _ in range(4):
        tab.click("#refresh")
        tab.reload()
        memory.sample(tab, 0)
        documents.append(driver.execute_cdp_cmd("Memory.getDOMCounters", {})["documents"])
    assert documents[-1] <= documents[0] + 1


def test_steady_growth_fails_the_run():
    def run(slope):
        return [
            memory.Sample(step=step, python_kb=900, objects=9, page_kb=2000 + slope * step, rows=0)
            for step in range(200, 2001, 200)
        ]

    assert [len(list(memory.faults(run(slope)))) for slope in (0, 1)] == [0, 1]
