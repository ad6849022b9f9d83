"""One trial: read a page, change it, use the old ref, and see which record was hit."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

import egosnap
from benchmarks.identity import further_layouts  # noqa: F401  (registers its layouts)
from benchmarks.identity import world as worlds
from benchmarks.identity.layouts import LAYOUTS
from benchmarks.identity.markup import tag

LEAST_THROUGH = 0.97
_LISTS = {
    "table", "value_rows", "pinned_columns", "two_rows", "items", "cards", "flat_grid",
    "transposed", "grouped_rows", "kanban", "tree", "div_soup",
}  # fmt: skip
"""The layouts in which a locator names a record. In the others it means whichever one is shown."""


class BrowserStage:
    def __init__(self, page: egosnap.Page, url: str) -> None:
        self.page = page
        page.goto(url)

    def open(self, world):
        self.page.evaluate(f"stage.open({json.dumps(world.wrapping)})")

    def show(self, world, content):
        drawn = json.dumps([tag("div", content).to_json(), world.route])
        self.page.evaluate(f"stage.show(...{drawn})")

    def take_hits(self):
        return self.page.evaluate("stage.takeHits()")


@attrs.frozen(kw_only=True)
class Trial:
    seed: int
    layout: str
    change: str
    harmless: bool
    by: str
    """`ref`, `loc`, or `reread`: by the old ref, after another snapshot."""
    meant: int
    hits: list[int]
    error: str

    @property
    def wrong(self) -> bool:
        return any(hit != self.meant for hit in self.hits)

    @property
    def through(self) -> bool:
        return self.hits == [self.meant] and not self.error


def run_trial(stage, seed: int, layouts: Iterable[str] = (), say=None) -> Trial:
    chance = random.Random(seed)
    name = chance.choice(sorted(layouts or LAYOUTS))
    change = chance.choice(worlds.HARMFUL + worlds.HARMLESS)
    world, page = worlds.World(chance), stage.page
    world.route = "?id=1"
    needed = {worlds.edit: "note"}.get(change, change.__name__)
    if change in worlds.HARMLESS and needed not in world.fields:
        world.fields.append(needed)
    listed = name == "one_row" or (name in _LISTS and len(world.records) > 1)
    by = chance.choice(["ref", "ref", "ref", "reread", "loc" if listed else "ref"])

    def show():
        content = LAYOUTS[name](world)
        stage.show(world, content)
        return list(tag("div", content).descendants())

    stage.open(world)
    drawn, meant = show(), world.current.id
    snapshot = page.snapshot()
    serving = [each.serves for each in drawn if each.serves is not None]
    node = _controls(snapshot, world.label("act"))[serving.index(meant)]
    target = node.loc if by == "loc" else node.ref
    change(world)
    if change is worlds.edit:
        owners = [int(each.attributes["data-of"]) for each in drawn if "data-of" in each.attributes]
        stage.on_typing = show
        page.fill(_controls(snapshot, world.label("note"))[owners.index(meant)], world.current.note)
    else:
        show()
    if by == "reread":
        page.snapshot()
    error = ""
    try:
        outcome = page.click(target)
    except egosnap.EgosnapError as raised:
        outcome, error = raised, raised.code
    if say:
        say(f"{snapshot}\n\n{change.__name__}, then click {target}:\n{outcome}\n")
    return Trial(
        seed=seed,
        layout=name,
        change=change.__name__,
        harmless=change in worlds.HARMLESS,
        by=by,
        meant=meant,
        hits=stage.take_hits(),
        error=error,
    )


def _controls(snapshot: egosnap.Snapshot, name: str) -> list[egosnap.Node]:
    return [node for node in snapshot.refs.values() if node.name == name]


def faults(trials: list[Trial]) -> Iterator[str]:
    yield from (f"wrong record: {trial}" for trial in trials if trial.wrong)
    untrue = (t for t in trials if bool(t.hits) == bool(t.error) and not t.wrong)
    yield from (f"untrue result: {trial}" for trial in untrue)
    harmless = _harmless(trials)
    if sum(trial.through for trial in harmless) < LEAST_THROUGH * len(harmless):
        yield f"too few harmless changes went through: {_share(harmless)}"


def _harmless(trials: Iterable[Trial], by: tuple[str, ...] = ("ref", "reread")) -> list[Trial]:
    return [trial for trial in trials if trial.harmless and trial.by in by]


def _share(trials: list[Trial]) -> str:
    through = sum(trial.through for trial in trials)
    return f"{through:,} of {len(trials):,} ({through / len(trials):.1%})" if trials else "-"


def table(trials: list[Trial], by: str) -> Iterator[str]:
    """Yield Markdown, with a row for each value of the field `by`."""
    yield f"| {by.capitalize()} | Trials | Wrong | Harmless, through by ref | By `loc=` |"
    yield "|---|--:|--:|--:|--:|"
    kinds = sorted(Counter(getattr(trial, by) for trial in trials))
    groups = {kind: [trial for trial in trials if getattr(trial, by) == kind] for kind in kinds}
    for name, group in {**groups, "All": trials}.items():
        shares = _share(_harmless(group)), _share(_harmless(group, ("loc",)))
        wrong = sum(trial.wrong for trial in group)
        yield f"| {name} | {len(group):,} | {wrong} | {' | '.join(shares)} |"
