"""Breaking a line that is larger than the budget into pieces."""

import re

import attrs

from egosnap._model.text import collapse, quoted, shortened, text_of
from egosnap._model.tree import Place
from egosnap._render.layout import Block, Part, Sign, Tag
from egosnap._render.printer import Printer

ELLIPSIS = Sign("…")
_MAX_WHOLE = 60
"""A control whose texts are longer is printed briefly, with those texts after it."""
_piece = re.compile(r"[\x21-\x7e]{1,24} ?|[^\x00-\x7e]{1,6} ?|.", re.S)


class Brief(Tag):
    """A place whose texts follow it."""

    __slots__ = ()


@attrs.frozen(kw_only=True)
class SplitPrinter(Printer):
    """Also prints folds, and the lines that `part_of` makes."""

    def line(self, block: Block) -> str:
        parts = [self._brief(p.place) if isinstance(p, Brief) else p for p in block.parts]
        return Printer.line(self, Block(parts) if parts != block.parts else block)

    def place(self, place: Place, named: bool = True) -> str:
        if place.node.role == "more" and self.numbers:
            return f"@{self.numbers[place]} [more] {place.node.name}"
        return Printer.place(self, place, named)

    def _brief(self, place: Place) -> Sign:
        number = self.numbers.get(place) if self.numbers else None
        node = place.node
        label = node.states[0] if node.role == "text" else place.label
        name = node.name and quoted(shortened(node.name, 24))
        words = [number and f"@{number}", f"[{label}]", name]
        words += node.states if node.role != "text" else ()
        return Sign(" ".join(word for word in words if isinstance(word, str) and word))


def atoms_of(block: Block) -> list[Part]:
    """Return a line's parts, broken so that each is a few tokens at most."""
    atoms: list[Part] = []
    for part in block.parts:
        if isinstance(part, Place) and len(spilled := _texts(part, block)) > _MAX_WHOLE:
            atoms += [Brief(part), *_piece.findall(spilled)]
        elif type(part) is str:
            atoms += _piece.findall(collapse(part) + " ")
        else:
            atoms.append(part)
    return atoms


def _texts(place: Place, line: Block) -> str:
    node = place.node
    inner = "" if line.children else text_of(node)
    details = (f"{key}: {value}" for key, value in node.details)
    texts = [node.name, inner, "" if node.secret else node.value or "", *details, *node.options]
    return collapse(" · ".join(dict.fromkeys(filter(None, [*texts, node.gap])))) + " "


def part_of(block: Block, atoms: list[Part], start: int, stop: int) -> Block:
    parts: list[Part] = [ELLIPSIS] if start else []
    for atom in atoms[start:stop]:
        if type(atom) is str and parts and type(parts[-1]) is str:
            parts[-1] += atom
        else:
            parts.append(atom)
    return Block(parts, place=block.place)
