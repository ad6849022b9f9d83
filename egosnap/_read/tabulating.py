"""Reading a table, grid or list as data, as far as it is drawn."""

import warnings

from egosnap._model.tree import Place
from egosnap._model.windows import window_of
from egosnap._read.resolving import Resolver, Subject
from egosnap._read.view import View
from egosnap._render.rows import as_data, holder_in, sheet_of
from egosnap.errors import EgosnapWarning, UsageError


def holder_of(resolver: Resolver, subject: Subject, view: View) -> Place:
    place = subject.place or resolver.stand_in(subject, view)
    if "hidden" in place.node.states or (view.has_modal and not place.children):
        raise UsageError(f"{resolver.written} is hidden or behind a modal, so it has no rows.")
    return holder_in(place, resolver.written)


def drawn_rows(resolver: Resolver) -> list[dict[str, str]]:
    view = resolver.reader.read()
    holder = holder_of(resolver, resolver.resolve(view), view)
    parts = (holder, *holder.ancestors(), *view.tree.below(holder))
    if window := next(filter(None, (window_of(p) for p in parts if p.node.role != "textbox")), ""):
        advice = f"{resolver.written} draws {window}. To gather them all, give rows scroll."
        warnings.warn(advice, EgosnapWarning, stacklevel=3)
    sheet = sheet_of(holder)
    return as_data(sheet.titles, (row.texts for row in sheet.rows))
