"""What is kept, counted in objects."""

import random

from benchmarks.endurance import memory
from benchmarks.endurance.orders import open_orders


def test_no_discarded_row_is_held_in_the_page(tab, orders):
    open_orders(tab, orders, seed=1, weigh=1)
    chance = random.Random(1)
    for _ in range(6):
        memory.take_step(tab, chance)
    assert tab.evaluate("window.kept = rows()[0], refresh.click(), orders.survivors()") >= 14
    assert memory.sample(tab, 6).rows == 1


def test_a_document_that_was_clicked_in_is_freed(tab, orders):
    open_orders(tab, orders, seed=1)
    driver, documents = tab._backend._driver.selenium, []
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
