"""What the caller has done and seen in one tab, as far as that explains a change."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import attrs

from egosnap._identity.judging.drafts import is_blank_form
from egosnap._identity.judging.explanations import Known
from egosnap._model.tree import Key, Place, Tree

_DRAFTED_KEPT = 32


@attrs.define
class Doings:
    acted: Key | None = None
    """What the latest input went to."""
    typed: bool = False
    edited: set[Key] = attrs.field(factory=set)
    """The fields that the caller has changed, until an outcome tells it their values."""
    drafted: dict[Key, str] = attrs.field(factory=dict)
    """The latest text fields that the caller filled in a blank form, with their values."""
    ticking: set[tuple[int, str]] = attrs.field(factory=set)
    """The clocks that have been seen to run. See `figures.clock_key`."""

    def note_input(self, key: Key, edits: bool) -> None:
        self.acted, self.typed = key, edits
        if edits:
            self.edited.add(key)

    def note_outcome(self, earlier: Sequence[Tree], tree: Tree) -> None:
        for field in filter(None, map(tree.find, self.edited)):
            then = filter(None, (each.find(field.key) for each in earlier))
            blank = any(is_blank_form(each.frame.document.url) for each in (*then, field))
            if blank and field.node.role == "textbox" and field.node.value:
                self.drafted[field.key] = field.node.value
        self.drafted = dict([*self.drafted.items()][-_DRAFTED_KEPT:])
        self.edited.clear()

    def known_at(
        self, place: Place, told: Callable[[str], bool] | None = None, reread: bool = False
    ) -> Known:
        document = place.key[:2]
        acted = self.acted[2] if self.acted and self.acted[:2] == document else 0
        typing = self.typed and place.node.value and "focused" in place.node.states
        return Known(
            told=told or (lambda _: False),
            reread=reread,
            acted=acted,
            edited={key[2] for key in self.edited if key[:2] == document},
            drafted=[
                value
                for key, value in self.drafted.items()
                if key[:2] == document
                and (field := place.frame.places.get(key[2]))
                and field.node.value == value
            ],
            typing_in=acted if typing else 0,
            ticking=self.ticking,
        )
