"""Clicks on a list that keeps changing, judged by the page's own ledger."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

import egosnap
from benchmarks.endurance.orders import LAYOUTS, buttons_in, open_orders

EVENTS = ("pointermove", "pointerdown", "mousedown", "pointerup", "mouseup")
CHANGES = ("insert", "remove", "sort", "redraw", "redrawAll", "recycle", "recycleAll")
PERIOD_MS = 150
CHANGED_BEFORE = 0.25
CHANGED_DURING = 0.1
CLICKS_PER_PAGE = 50
LEAST_THROUGH = 0.95


@attrs.frozen(kw_only=True)
class Click:
    by: str
    """`ref` or `loc`."""
    target: str
    meant: list[str]
    """The label of the record, and that of its button."""
    seen: list[list[str]]
    """The same, for each click that the page got."""
    error: str
    message: str = ""
    steady: bool
    """Whether the same row showed the record throughout, wherever it moved."""
    listed: bool
    """Whether any row did."""
    trap: Sequence[str] = ()

    @property
    def wrong(self) -> bool:
        return self.seen not in ([], [self.meant])

    @property
    def untrue(self) -> bool:
        """A success that the page did not see, or a refusal of a click that it did see."""
        return self.error != "unknown-result" and bool(self.seen) == bool(self.error)

    @property
    def through(self) -> bool:
        return not self.error and self.seen == [self.meant]


def click(
    page: egosnap.Page, label: str, button: egosnap.Node, by: str, trap: Sequence[str] = ()
) -> Click:
    target = str(getattr(button, by))
    if trap:
        page.evaluate(f"orders.setTrap(...{list(trap)})")
    try:
        page.click(target)
        error = message = ""
    except egosnap.EgosnapError as raised:
        error, message = raised.code, str(raised)
    ledger = page.evaluate("orders.takeLedger()")
    return Click(
        by=by,
        target=target,
        meant=[label, button.name],
        seen=ledger["clicks"],
        error=error,
        message=message,
        steady=label not in ledger["changed"],
        listed=label not in ledger["gone"],
        trap=trap,
    )


def _pages(count: int, per_page: int) -> Iterator[tuple[str, range]]:
    for number, first in enumerate(range(0, count, per_page)):
        yield LAYOUTS[number % len(LAYOUTS)], range(first, min(first + per_page, count))


def restless_clicks(page: egosnap.Page, url: str, count: int, seed: int) -> Iterator[Click]:
    chance = random.Random(seed)
    for layout, turns in _pages(count, min(CLICKS_PER_PAGE, count // 3 or 1)):
        open_orders(page, url, layout=layout, seed=chance.randrange(10**9), period=PERIOD_MS)
        page.evaluate("orders.takeLedger()")
        for turn in turns:
            buttons = buttons_in(page.snapshot())
            label, button = buttons[int(chance.random() * len(buttons))]
            if chance.random() < CHANGED_BEFORE:
                page.evaluate("orders.change()")
            trapped = chance.random() < CHANGED_DURING
            trap = (chance.choice(EVENTS), chance.choice(CHANGES)) if trapped else ()
            yield click(page, label, button, ("ref", "loc")[turn % 2], trap)


def quiet_clicks(page: egosnap.Page, url: str, count: int, seed: int) -> Iterator[Click]:
    """Only the clocks change, and one snapshot serves for all of a page's clicks."""
    chance = random.Random(seed)
    for layout, turns in _pages(count, min(CLICKS_PER_PAGE, count // 3 or 1)):
        open_orders(page, url, layout=layout, seed=chance.randrange(10**9), clocks=1)
        buttons = buttons_in(page.snapshot())
        for turn in turns:
            yield click(page, *chance.choice(buttons), ("ref", "loc")[turn % 2])


def faults(restless: Sequence[Click], quiet: Sequence[Click]) -> Iterator[str]:
    for each in (*restless, *quiet):
        if each.wrong:
            yield f"wrong record: {each}"
        elif each.untrue:
            yield f"untrue result: {each}"
    yield from (f"refused on a quiet page: {each}" for each in quiet if each.error)
    for by in ("ref", "loc"):
        steady = [each for each in restless if each.by == by and each.steady]
        if not steady or sum(each.through for each in steady) < LEAST_THROUGH * len(steady):
            yield f"too few clicks by {by} on an unchanged row went through: {_share(steady)}"


def _share(clicks: Sequence[Click]) -> str:
    through = sum(each.through for each in clicks)
    return f"{through} of {len(clicks)} ({through / len(clicks):.1%})" if clicks else "-"


def table(restless: Sequence[Click], quiet: Sequence[Click]) -> Iterator[str]:
    yield "| | Clicks | Wrong | Untrue | Through: row unchanged | Through: row changed | Errors |"
    yield "|---|--:|--:|--:|--:|--:|---|"
    groups = {f"By {by}": [each for each in restless if each.by == by] for by in ("ref", "loc")}
    for name, clicks in {**groups, "Quiet page": quiet}.items():
        errors = Counter(each.error for each in clicks if each.error).most_common()
        yield (
            f"| {name} | {len(clicks)} | {sum(each.wrong for each in clicks)} "
            f"| {sum(each.untrue for each in clicks)} "
            f"| {_share([each for each in clicks if each.steady])} "
            f"| {_share([each for each in clicks if each.listed and not each.steady])} "
            f"| {', '.join(f'{count} {code}' for code, count in errors) or 'none'} |"
        )
