"""Layouts in which the record's name stands apart from its control, or the markup says little.

They keep to the terms of `benchmarks.identity.layouts`, and register there on import.
"""

from benchmarks.identity.layouts import button, facts, field, identity, inline, layout, title
from benchmarks.identity.markup import tag

_ACROSS = "display:flex;gap:16px"
_BOXED = "border:1px solid gray;padding:4px"
_CHOSEN = "background:navy;color:white"


def _details(world):
    return [name for name in world.fields if name != "name"]


def _flag(world, holds):
    """Return the value of an ARIA state, or None in an application without ARIA."""
    return str(holds).lower() if world.aria else None


@layout
def transposed(world):
    """A comparison of plans: each record is a column, with its button at the foot."""

    def line(label, cell, draw):
        cells = [tag(cell, draw(each), **identity(world, each)) for each in world.records]
        return tag("tr", tag("td", world.label(label)) if world.labelled else None, cells)

    names = line("name", "th", lambda each: each.name)
    lines = [line(n, "td", lambda each, n=n: field(world, each, n)) for n in _details(world)]
    foot = line("do", "td", lambda each: button(world, each))
    return [title(world), tag("table", names, lines, foot)]


@layout
def grouped_rows(world):
    """A row across the table names each record. The rows under it are alike in every group."""
    rows = []
    for record in world.records:
        band = tag("td", tag("b", record.name), colspan=3, style="background:silver")
        details = tag("td", inline(world, record, _details(world)))
        group = [
            tag("tr", band),
            tag("tr", tag("td", world.label("staging")), tag("td", world.label("idle")), tag("td")),
            tag("tr", tag("td", world.label("live")), details, tag("td", button(world, record))),
        ]
        for number, row in enumerate(group):
            row.key = f"{record.id}-{number}" if world.keyed else None
        rows += group
    return [title(world), tag("table", rows)]


@layout
def kanban(world):
    """Columns of cards, each with its button in a footer. A card may be alone in its column."""

    def card(record):
        name = tag("div", tag("a", record.name, href="#"))
        details = tag("div", inline(world, record, _details(world)))
        parts = name, details, tag("div", button(world, record))
        role = "listitem" if world.aria else None
        return tag("div", *parts, role=role, style=_BOXED, **identity(world, record))

    def column(number):
        records = world.records[number::3]
        heading = tag("h2", f"{world.label(f'lane {number}')} ({len(records)})")
        cards = tag("div", list(map(card, records)), role="list" if world.aria else None)
        return tag("div", heading, cards, style="width:360px")

    return [title(world), tag("div", list(map(column, range(3))), style=_ACROSS)]


@layout
def tree(world):
    """Every record is a branch with the same leaves, and the control is on a leaf."""

    def branch(record):
        leaves = (
            tag("li", world.label("logs"), " ", tag("button", world.label("other"))),
            tag("li", world.label("backups"), " ", button(world, record)),
        )
        line = tag("div", inline(world, record, world.fields))
        return tag("li", line, tag("ul", *leaves), **identity(world, record))

    return [title(world), tag("ul", list(map(branch, world.records)))]


@layout
def accordion(world):
    """Headers and the one open panel are siblings."""
    parts = []
    for record in world.records:
        is_open = record == world.current
        header = tag("button", record.name, aria_expanded=_flag(world, is_open))
        parts.append(tag("div", header, key=record.id if world.keyed else None))
        if is_open:
            content = facts(world, record, ["name"]), button(world, record)
            parts.append(tag("div", *content, style=_BOXED, key="panel"))
    return [title(world), tag("div", parts)]


@layout
def tabs(world):
    """Only the chosen tab names the record of the one panel."""

    def tab(record):
        chosen = record == world.current
        role, style = "tab" if world.aria else None, _CHOSEN if chosen else None
        marks = {"role": role, "aria_selected": _flag(world, chosen), "style": style}
        return tag("button", record.name, **marks, **identity(world, record))

    strip = tag("div", list(map(tab, world.records)), role="tablist" if world.aria else None)
    content = facts(world, world.current, ["name"]), button(world, world.current)
    return [title(world), strip, tag("div", *content, role="tabpanel" if world.aria else None)]


@layout
def breadcrumb(world):
    """A record's settings page. Its name is only in the trail, outside the main part."""
    record = world.current
    crumbs = [tag("a", text, href="#") for text in (world.label("title"), record.name)]
    steps = [tag("li", crumb) for crumb in (*crumbs, world.label("settings"))]
    trail = tag("nav", tag("ol", steps, style=f"{_ACROSS};list-style:none"))
    content = tag("h1", world.label("settings")), facts(world, record, ["name"])
    return [trail, tag("main" if world.aria else "div", *content, button(world, record))]


@layout
def switcher(world):
    """A cloud console: a button in the top bar names the project that the whole page is about."""
    record = world.current
    picker = tag("button", record.name, aria_expanded=_flag(world, False))
    bar = tag("div", tag("b", world.label("project")), picker, style=_ACROSS)

    def service(name, control):
        return tag("tr", tag("td", world.label(name)), tag("td", control))

    services = (
        service("storage", tag("button", world.label("other"))),
        service("database", button(world, record)),
    )
    return [bar, title(world), *facts(world, record, ["name"]), tag("table", *services)]


@layout
def profile_sidebar(world):
    """A customer's page: a card of actions, and after it a sidebar that says whose page it is."""
    record = world.current
    content = tag("h2", world.label("billing")), tag("p", world.label("prose"))
    name = world.label("billing") if world.aria else None
    actions = tag("section", *content, button(world, record), aria_label=name, style=_BOXED)
    about = tag("h2", record.name), facts(world, record, ["name"])
    sidebar = tag("aside" if world.aria else "div", *about)
    return [title(world), tag("div", actions, sidebar, style=_ACROSS)]


@layout
def chat(world):
    """The header names the other party. Messages stand between it and the form that sends."""
    record = world.current
    contacts = tag("ul", [tag("li", tag("a", each.name, href="#")) for each in world.records])
    about = tag("div", inline(world, record, _details(world)))
    header = tag("div", tag("div", tag("b", record.name)), about, style=_BOXED)
    messages = [tag("li", world.label(f"message {n}"), " ", world.label("prose")) for n in range(9)]
    draft = tag("input", aria_label=world.label("draft"), value=world.label("greeting"))
    composer = tag("form", draft, button(world, record, type="button"))
    thread = tag("div", header, tag("ul", messages), composer)
    return [title(world), tag("div", contacts, thread, style=_ACROSS)]


@layout
def edit_form(world):
    """The name is the value of a field, and the button is in a bar above the form."""
    record = world.current
    controls = tag("button", world.label("cancel")), button(world, record)
    bar = tag("div", tag("h2", world.label("edit")), tag("div", *controls), style=_ACROSS)
    name = tag("input", aria_label=world.label("name"), value=record.name)
    line = tag("div", tag("span", world.label("name")), " ", name)
    return [title(world), bar, tag("form", line, facts(world, record, ["name"]))]


@layout
def bulk_bar(world):
    """A bar acts on the one row that is ticked."""

    def row(record):
        ticked = record == world.current
        marks = {"aria_checked": str(ticked).lower(), "aria_label": world.label("select")}
        box = tag("span", "☑" if ticked else "☐", role="checkbox", tabindex=0, **marks)
        cells = [tag("td", field(world, record, name)) for name in world.fields]
        return tag("tr", tag("td", box), cells, **identity(world, record))

    content = tag("span", f"1 {world.label('selected')}"), " ", button(world, world.current)
    bar = tag("div", *content, role="toolbar" if world.aria else None)
    return [title(world), bar, tag("table", list(map(row, world.records)))]


@layout
def highlighted_row(world):
    """A mail client or a file manager: the toolbar acts on the row that is drawn in reverse."""

    def row(record):
        chosen = record == world.current
        marks = {"aria_selected": _flag(world, chosen), "style": _CHOSEN if chosen else None}
        cells = [tag("td", field(world, record, name)) for name in world.fields]
        return tag("tr", cells, **marks, **identity(world, record))

    controls = tag("button", world.label("other")), button(world, world.current)
    toolbar = tag("div", *controls, role="toolbar" if world.aria else None)
    rows = tag("table", list(map(row, world.records)), role="grid" if world.aria else None)
    return [title(world), toolbar, rows]


@layout
def div_soup(world):
    """Rows of bare boxes, in which the button comes first and is wrapped apart from the texts."""

    def row(record):
        actions = tag("div", tag("div", button(world, record)))
        texts = [tag("div", field(world, record, name)) for name in world.fields]
        content = tag("div", actions, tag("div", texts, style=_ACROSS), style=_ACROSS)
        return tag("div", content, style=_BOXED, **identity(world, record))

    return [title(world), tag("div", list(map(row, world.records)))]
