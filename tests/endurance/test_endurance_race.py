"""A short race, each kind of change during a press, and proof that the race can fail."""

import pytest

from benchmarks.endurance import race
from benchmarks.endurance.orders import buttons_in, open_orders
from egosnap.backend import Receipt
from egosnap_script import _backend
from egosnap_script._host import ScriptHost


def trapped_click(tab, orders, *trap, layout="table"):
    open_orders(tab, orders, layout=layout, seed=1)
    return race.click(tab, *buttons_in(tab.snapshot())[-1], "ref", trap)


def test_no_click_on_a_restless_list_is_wrong_or_untrue(tab, orders, monkeypatch):
    monkeypatch.setattr(tab, "timeout", 0.2)
    clicks = list(race.restless_clicks(tab, orders, 18, seed=1))
    assert [click for click in clicks if click.wrong or click.untrue] == []
    assert any(click.through for click in clicks)


def test_ticking_clocks_stop_no_click(tab, orders):
    assert [click.through for click in race.quiet_clicks(tab, orders, 6, seed=1)] == [True] * 6


@pytest.mark.parametrize(
    ("event", "change", "layout", "error"),
    [
        ("pointerdown", "recycle", "table", "stale-ref"),
        ("mouseup", "recycleAll", "cards", "stale-ref"),
        ("pointerdown", "sort", "list", "not-actionable"),
        ("mousedown", "remove", "table", "stale-ref"),
    ],
)
def test_a_change_during_the_press_cancels_the_click(tab, orders, event, change, layout, error):
    click = trapped_click(tab, orders, event, change, layout=layout)
    assert (click.seen, click.error) == ([], error)


@pytest.mark.parametrize(
    "reaction",
    [
        "event.target.textContent = 'Going'",
        "for (const cell of [...this.cells].slice(0, 3)) cell.replaceWith(cell.cloneNode(true))",
    ],
    ids=["relabelled", "cells-redrawn"],
)
def test_a_reaction_that_leaves_the_record_lets_the_click_through(tab, orders, reaction):
    open_orders(tab, orders, seed=1)
    tab.evaluate(f"rows()[0].onmousedown = function (event) {{ {reaction} }}, 0")
    label, edit = buttons_in(tab.snapshot())[0]
    tab.click(edit)
    assert [record for record, _ in tab.evaluate("orders.takeLedger()")["clicks"]] == [label]


def test_the_race_fails_if_the_gate_compares_nothing(tab, orders, monkeypatch):
    send = ScriptHost._command

    def blindly(self, frame, command, *rest, **fields):
        blind = {"witnesses": []} if command == "armPointer" else {}
        return send(self, frame, command, *rest, **fields | blind)

    monkeypatch.setattr(ScriptHost, "_command", blindly)
    click = trapped_click(tab, orders, "mousedown", "recycle")
    assert next(race.faults([click], [])).startswith("wrong record")


def test_the_race_fails_if_a_success_is_made_up(tab, orders, monkeypatch):
    monkeypatch.setattr(_backend, "perform", lambda hands, gesture: Receipt())
    assert next(race.faults([trapped_click(tab, orders)], [])).startswith("untrue result")
