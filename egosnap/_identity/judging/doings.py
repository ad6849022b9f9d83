"""What the caller has done and seen in one tab, as far as that explains a change."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from egosnap._identity.judging.explanations import Known
from egosnap._model.tree import Key, Place


@attrs.define
class Doings:
    acted: Key | None = None
    """What the latest input went to."""
    typed: bool = False
    edited: set[Key] = attrs.field(factory=set)
    """The fields that the caller has changed, until an outcome tells it their values."""
    ticking: set[tuple[int, str]] = attrs.field(factory=set)
    """The clocks that have been seen to run. See `figures.clock_key`."""

    def note_input(self, key: Key, edits: bool) -> None:
        self.acted, self.typed = key, edits
        if edits:
            self.edited.add(key)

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
            typing_in=acted if typing else 0,
            ticking=self.ticking,
        )
