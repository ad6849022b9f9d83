"""Keeping a snapshot to the viewport or to a budget."""

import functools
import math
from collections.abc import Callable, Collection
from typing import Any

import attrs

from egosnap._model.text import shortened
from egosnap._model.tree import Place
from egosnap._render.layout import Block
from egosnap._render.printer import Printer
from egosnap._select.budget import Entry, Fold, Picker, fill, in_viewport
from egosnap._select.folds import Span
from egosnap._select.outline import Outline
from egosnap._select.tokens import estimator_for
from egosnap.errors import UsageError

MIN_TOKENS = 100
_FITTING_ATTEMPTS = 12
_HEADER_SHARE = 0.35


@attrs.frozen(kw_only=True)
class Limits:
    viewport: bool = False
    max_tokens: int | None = attrs.field(default=None, converter=attrs.converters.optional(int))
    count_tokens: Callable[[str], int] | None = None

    def __attrs_post_init__(self) -> None:
        if self.max_tokens is not None and not self.max_tokens >= MIN_TOKENS:
            raise UsageError(f"max_tokens must be at least {MIN_TOKENS}, for a header and folds.")

    def __bool__(self) -> bool:
        return self.viewport or self.max_tokens is not None


class _AnyNumber(dict[Place, int]):
    """Gives each control a number as long as its own will be, to cost a line before it is shown."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __bool__(self) -> bool:
        return True

    def get(self, place: Place, default: Any = None, /) -> Any:
        return self._number if place.node.control else None


def fit(
    head: list[str],
    outline: Outline,
    span: Span,
    limits: Limits,
    printer: Printer,
    highest: int,
    *,
    pressing: Collection[str],
) -> tuple[list[str], list[Entry]]:
    """Return the header, and the lines and folds that keep to the viewport and the budget."""
    sample = outline.lines[span.start : span.stop : (span.stop - span.start) // 200 + 1]
    texts = (part[:400] for _, block in sample for part in block.parts if isinstance(part, str))
    count = limits.count_tokens or estimator_for(" ".join(texts))
    printer = attrs.evolve(printer, numbers=_AnyNumber(highest))
    wanted = in_viewport(outline, span) if limits.viewport else range(span.start, span.stop)

    @functools.cache
    def line_cost(depth: int, block: Block) -> int:
        return count(f"{'  ' * depth}{printer.line(block)}\n")

    def text(entry: Entry) -> str:
        if isinstance(entry, Fold):
            return f"{'  ' * entry.depth}@{highest} [more] {entry.label}"
        return "  " * entry[0] + printer.line(entry[1])

    usual_fold = count(text(Fold(1, span, "100 controls")) + "\n")
    if limits.max_tokens is None:
        picker = Picker(outline, span, lambda *_: 0, 0)
        picker.take([*(outline.context(wanted[0]) if wanted else ()), *wanted], math.inf)
        return head, list(picker.entries())

    # An address can be thousands of characters long. `Snapshot.url` has all of it.
    for length in (400, 200, 100, 50, 25):
        if count("\n".join(head)) > limits.max_tokens * _HEADER_SHARE:
            head = [shortened(line, length) for line in head]
    room = limits.max_tokens - count("\n".join(head))
    # Folds are costed before their labels are known, so check the whole and try again with less.
    for _ in range(_FITTING_ATTEMPTS):
        picker = Picker(outline, span, line_cost, usual_fold)
        fill(picker, outline, span, max(room, 1), wanted, pressing)
        entries = list(picker.entries())
        excess = count("\n".join([*head, *map(text, entries)])) - limits.max_tokens
        if excess <= 0:
            break
        room -= max(excess, limits.max_tokens // 50)
    return head, entries
