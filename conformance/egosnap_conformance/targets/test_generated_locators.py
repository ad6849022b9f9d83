"""A generated `loc=` matches one element, and goes on meaning that element."""

import pytest

from egosnap import AmbiguousTargetError, Capability, TargetNotFoundError
from egosnap_conformance.helpers import HITS, run

FRAMES = pytest.mark.needs(Capability.FRAMES)
SCRIPTS = pytest.mark.needs(Capability.SCRIPTS)


@pytest.mark.parametrize(
    "path",
    [
        pytest.param("basics/catalogue.html", marks=pytest.mark.quick),
        "basics/look-alikes.html",
        pytest.param("basics/shadow.html", marks=SCRIPTS),
        pytest.param("frames/outer.html", marks=FRAMES),
    ],
)
def test_every_locator_finds_its_own_element_after_a_reload(open_page, path):
    locators = [node.loc for node in open_page(path).snapshot().refs.values()]
    assert locators
    assert all(locator.startswith("loc=") for locator in locators)
    page = open_page(path)
    assert [page.inspect(locator).ref for locator in locators] == list(page.snapshot().refs)


def test_a_locator_says_when_only_position_tells_two_apart(show):
    page = show("<ul>" + "".join(f"<li>{t} <button>Remove</button>" for t in ("Tea", "Ink", "Ink")))
    assert ["nth=" in node.loc for node in page.snapshot().find("button")] == [False, True, True]


@SCRIPTS
@pytest.mark.parametrize(
    "record",
    [
        "<li>{name} <button>Remove</button></li>",
        "<div><h3>{name}</h3><button>Remove</button></div>",
        "<section><h2>{name}</h2><button>Remove</button></section>",
        '<li>{name} <button id="remove-{n}">Remove</button></li>',
        '<li>{name} <input name="lines[{n}][count]" aria-label="Remove"></li>',
        "<span>{name}</span> <button>Remove</button> ",
        '<li><input aria-label="Tea" value="{name}"> <button>Remove</button></li>',
    ],
    ids=["items", "cards", "sections", "counted-ids", "counted-names", "no-rows", "values"],
)
def test_a_locator_follows_its_record_through_a_reorder(show, record):
    def listing(*names):
        return show("".join(record.format(name=name, n=n) for n, name in enumerate(names)))

    locator = listing("Assam", "Nilgiri", "Ceylon").snapshot().find(name="Remove")[0].loc
    page = listing("Ceylon", "Assam", "Nilgiri")
    assert page.inspect(locator).ref == page.snapshot().find(name="Remove")[1].ref


@SCRIPTS
@pytest.mark.parametrize(
    ("records", "successor"),
    [
        (["#1001"], "#1002"),
        (["#1001", "#1002"], "#10010"),
        (["report.pdf", "notes.txt"], "report.pdf.bak"),
        (["Asha", "Ben"], "Asha Rao"),
    ],
    ids=["lone-row", "longer-number", "longer-file-name", "longer-name"],
)
def test_a_locator_never_passes_to_another_record(show, records, successor):
    rows = "".join(f"<tr><td>{record}<td><button>Delete</button>" for record in records)
    page = show(f"{HITS}<table>{rows}</table>")
    locator = page.snapshot().find("button")[0].loc
    run(page, f"$('td').textContent = {successor!r}")
    with pytest.raises((TargetNotFoundError, AmbiguousTargetError)):
        page.inspect(locator)
