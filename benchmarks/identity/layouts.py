"""The ways in which an application draws its records.

A layout takes a `World` and returns the content of a page. It must draw a `button` for
`world.current`, show that record's `fields`, and use no chance, as it is called again after the
change. List it in `LAYOUTS` with the `@layout` mark.
"""

from benchmarks.identity.markup import tag

LAYOUTS = {}


def layout(function):
    LAYOUTS[function.__name__] = function
    return function


def button(world, record, name="button", **attributes):
    return tag(name, world.label("act"), serves=record.id, **attributes)


def field(world, record, name):
    """Draw one of a record's fields. A note is the input that the caller edits."""
    if name == "note":
        return tag("input", aria_label=world.label("note"), value=record.note, data_of=record.id)
    role = "status" if name == "status" and world.aria and world.labelled else None
    return tag("span", world.text(record, name), role=role)


def identity(world, record):
    """Return the arguments of `tag` for a record's own element."""
    own = {"own": f"k{record.id}", "counted": world.records.index(record)}.get(world.keys)
    return {"key": record.id if world.keyed else None, "data_id": own}


def title(world):
    return tag("h1", f"{world.label('title')} ({world.total})")


def facts(world, record, skip=()):
    """Draw a record's fields one to a line, with or without their labels."""
    names = [name for name in world.fields if name not in skip]
    if world.labelled:
        pairs = ([tag("dt", world.label(n)), tag("dd", field(world, record, n))] for n in names)
        return [tag("dl", *pairs)]
    return [tag("p", field(world, record, name)) for name in names]


def inline(world, record, names):
    return [each for name in names for each in (field(world, record, name), " ")]


def _grid(world, names, records, act=True, draw=field):
    """A table in HTML, or in ARIA."""
    table, row, head, cell = ("table", "tr", "th", "td")

    def part(name, *children, **more):
        roles = {table: "grid", row: "row", head: "columnheader", cell: "gridcell"}
        styles = {table: "table", row: "table-row", head: "table-cell", cell: "table-cell"}
        if world.aria:
            return tag("div", *children, role=roles[name], style=f"display:{styles[name]}", **more)
        return tag(name, *children, **more)

    header = part(
        row, [part(head, world.label(name)) for name in names], part(head) if act else None
    )
    rows = [
        part(
            row,
            [part(cell, draw(world, record, name)) for name in names],
            part(cell, button(world, record)) if act else None,
            **identity(world, record),
        )
        for record in records
    ]
    return part(table, header if world.labelled else None, rows)


@layout
def table(world):
    return [title(world), _grid(world, world.fields, world.records)]


@layout
def one_row(world):
    return [title(world), _grid(world, world.fields, [world.current])]


@layout
def value_rows(world):
    def draw(world, record, name):
        if name != "name":
            return field(world, record, name)
        return tag("input", aria_label=world.label(name), value=record.name)

    return [title(world), _grid(world, world.fields, world.records, draw=draw)]


@layout
def pinned_columns(world):
    rest = [name for name in world.fields if name != "name"]
    halves = _grid(world, ["name"], world.records, act=False), _grid(world, rest, world.records)
    return [title(world), tag("div", *halves, style="display:flex")]


@layout
def two_rows(world):
    rows = []
    for record in world.records:
        key = record.id if world.keyed else None
        cells = [tag("td", field(world, record, name)) for name in world.fields]
        rows += [
            tag("tr", cells, **identity(world, record)),
            tag("tr", tag("td", button(world, record), colspan=len(cells)), key=key and f"{key}b"),
        ]
    return [title(world), tag("table", rows)]


@layout
def items(world):
    def item(record):
        content = [*inline(world, record, world.fields), button(world, record)]
        return tag("li", content, **identity(world, record))

    return [title(world), tag("ul", list(map(item, world.records)))]


@layout
def cards(world):
    def card(record):
        content = tag("h3", record.name), facts(world, record, ["name"]), button(world, record)
        return tag("article" if world.aria else "div", *content, **identity(world, record))

    return [title(world), tag("div", list(map(card, world.records)))]


@layout
def flat_grid(world):
    cells = [tag("b", world.label(name)) for name in (*world.fields, "do")] * world.labelled
    for record in world.records:
        own = [*(field(world, record, name) for name in world.fields), button(world, record)]
        for number, cell in enumerate(own):
            cell.key = f"{record.id}-{number}" if world.keyed else None
        cells += own
    columns = f"display:grid;grid-template-columns:repeat({len(world.fields) + 1},auto)"
    return [title(world), tag("div", cells, style=columns)]


def _master(world):
    return tag("ul", [tag("li", tag("a", each.name, href="#")) for each in world.records])


@layout
def detail_pane(world):
    record = world.current
    content = tag("h2", world.label("details")), facts(world, record), button(world, record)
    name = world.label("details") if world.aria else None
    return [title(world), _master(world), tag("section", *content, aria_label=name)]


@layout
def toolbar_over_pane(world):
    record = world.current
    toolbar = tag("div", button(world, record), tag("button", world.label("other")))
    pane = tag("div", toolbar, tag("h2", record.name), facts(world, record, ["name"]))
    return [title(world), _master(world), pane]


@layout
def dialog(world):
    record = world.current
    content = tag("h2", world.label("edit")), facts(world, record), button(world, record)
    return [title(world), tag("div", *content, role="dialog" if world.aria else None)]


@layout
def question(world):
    record = world.current
    asked = tag("p", f"{world.label('remove')} {record.name}?")
    content = asked, facts(world, record, ["name"]), button(world, record)
    return [title(world), tag("div", *content, role="alertdialog" if world.aria else None)]


@layout
def danger_zone(world):
    record = world.current
    return [
        tag("h1", record.name),
        *facts(world, record, ["name"]),
        tag("h2", world.label("settings")),
        tag("p", world.label("prose")),
        tag("h2", world.label("danger")),
        button(world, record),
    ]


@layout
def wizard(world):
    record = world.current
    step = tag("fieldset", tag("legend", record.name), facts(world, record, ["name"]))
    return [title(world), tag("form", step, button(world, record, type="button"))]


@layout
def calendar(world):
    """The record is a month, and the control one of its days."""
    record = world.current
    days = [tag("td", tag("button", str(day))) for day in range(1, 15)]
    days[9] = tag("td", button(world, record))
    weeks = tag("table", tag("tr", days[:7]), tag("tr", days[7:]))
    month = tag("h2" if world.aria else "div", record.name)
    return [title(world), month, *facts(world, record, ["name"]), weeks]


@layout
def shared_menu(world):
    def row(record):
        expanded = str(record == world.current).lower()
        more = tag("button", world.label("more"), aria_expanded=expanded)
        cells = [tag("td", field(world, record, name)) for name in world.fields]
        return tag("tr", cells, tag("td", more), **identity(world, record))

    entries = [
        tag("div", world.label("other"), role="menuitem", tabindex=0),
        button(world, world.current, "div", role="menuitem", tabindex=0),
    ]
    return [
        title(world),
        tag("table", list(map(row, world.records))),
        tag("div", entries, role="menu"),
    ]
