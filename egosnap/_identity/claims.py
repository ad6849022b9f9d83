"""A claim: one element, together with the context in which the caller saw it."""

from __future__ import annotations

import attrs

from egosnap._identity.context.gathering import Context, context_of
from egosnap._identity.witnesses import surroundings_of, witnesses_of
from egosnap._model.text import quoted, shortened
from egosnap._model.tree import Place, Tree
from egosnap.backend import Element, Witness


@attrs.frozen(kw_only=True)
class Claim:
    element: Element
    frames: tuple[Element, ...]
    summary: str
    context: Context | None = None
    """For an element that no capture shows, that of the nearest one around it."""
    extra: tuple[Witness, ...] = ()
    surroundings: tuple[Witness, ...] = ()

    @classmethod
    def on(cls, place: Place, tree: Tree) -> Claim:
        return cls(
            element=place.element,
            frames=frames_around(place),
            summary=summary_of(place),
            context=context_of(place, tree),
        )

    @property
    def witnesses(self) -> tuple[Witness, ...]:
        return (*(witnesses_of(self.context) if self.context else ()), *self.extra)

    def with_surroundings(self, place: Place) -> Claim:
        """Add what the gate compares beyond the witnesses. The context must be of this `place`."""
        found = surroundings_of(self.context, place) if self.context else ()
        return attrs.evolve(self, surroundings=found)

    def bare(self) -> Claim:
        """Return a claim on the element alone, whatever it says by now."""
        return Claim(element=self.element, frames=self.frames, summary=self.summary)


def frames_around(place: Place) -> tuple[Element, ...]:
    owner = place.frame.owner
    return (owner.element, *frames_around(owner)) if owner else ()


def summary_of(place: Place) -> str:
    """Name an element in a message: `[button] "Save"`."""
    node = place.node
    if node.hint and not node.name:
        return f"[{place.label}] hint={quoted(node.hint)}"
    return f"[{place.label}] {quoted(shortened(node.name))}" if node.name else f"[{place.label}]"
