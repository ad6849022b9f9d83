"""From a target to the one element that it means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from egosnap._anchors import lasting_selector
from egosnap._locators import Locators
from egosnap._matching import Matcher
from egosnap._reader import Reader
from egosnap._refs import Claim, frames_around, summary_of
from egosnap._snapshot import Node, View
from egosnap._targets import Step, parse_target
from egosnap._text import essence, printable, quoted, shortened
from egosnap._tree import Place, Tree
from egosnap._witnesses import first_broken, surroundings_of, what_changed
from egosnap.backend import Aim, Element, Input, Obstacle, Query, Witness
from egosnap.errors import (
    AmbiguousTargetError,
    DocumentGoneError,
    MalformedTargetError,
    StaleRefError,
    TargetNotFoundError,
    UnknownRefError,
)

Target = str | Node
"""A ref, a selector or a node. docs/targets.md lists the forms."""

_MAX_LISTED = 8


class Found(NamedTuple):
    element: Element
    near: Place | None
    """Its own place, or that of the nearest captured element around it."""

    @property
    def place(self) -> Place | None:
        return self.near if self.near and self.near.node.handle == self.element.handle else None


@attrs.frozen(kw_only=True)
class Subject:
    """A resolved target."""

    claim: Claim
    place: Place | None
    """Where it is in the view that it was resolved in. None if it is plain or not shown."""
    number: int | None = None
    pinned: bool = False
    """Whether the target means this very element, and is not a search that may be repeated."""

    def aim(self, tab: str) -> Aim:
        claim = self.claim
        return Aim(tab=tab, element=claim.element, witnesses=claim.witnesses, frames=claim.frames)

    def __str__(self) -> str:
        return f"@{self.number} {self.claim.summary}" if self.number else self.claim.summary


@attrs.frozen
class Resolver:
    """Resolves one target, as often as it is asked."""

    reader: Reader
    written: str
    steps: tuple[Step, ...]
    pin: Subject | None = None
    """The element that it stands for, if it is no search."""

    @classmethod
    def of(cls, reader: Reader, target: Target) -> Resolver:
        """Raise at once for a target that is malformed, or a ref that is known to be no good."""
        if isinstance(target, Node):
            if target._view.source.tab not in (reader.tab, target._place.frame.id):
                raise UnknownRefError("That node is of another tab. Use it on its own page.")
            if target.ref is None and target.role != "text" and target._locator is None:
                seen = target._view.source
                claim = Claim.on(seen.find(target._place.key) or target._place, seen)
                return cls(reader, str(target), (), Subject(claim=claim, place=None))
            target = target.ref or target.loc
        if not isinstance(target, str):
            raise MalformedTargetError(
                f'A target is a string such as "@2", or a Node, not {type(target).__name__}.'
            )
        steps = parse_target(target)
        if steps[0].scheme == "ref":
            reader.session.refs.claim(int(steps[0].body), reader.tab)
        return cls(reader, shortened(printable(target), 200), steps)

    @property
    def locator(self) -> str:
        return "loc=" + " >> ".join(map(str, self.steps))

    def pinned_to(self, subject: Subject) -> Resolver:
        """Return a resolver for the later steps of an action, which must not switch elements."""
        return attrs.evolve(self, pin=subject)

    def resolve(self, view: View) -> Subject:
        if self.pin:
            return self._pinned(self.pin.claim, self.pin.number, view)
        if len(self.steps) == 1 and self.steps[0].scheme == "ref":
            return self._ref(self.steps[0], view)
        matches = self.matches(view)
        if not matches:
            raise TargetNotFoundError(f"Nothing matches {self.written}. {self._advice(view)}")
        if len(matches) > 1:
            raise self._ambiguous(matches, view)
        claim = self._claim(matches[0], view)
        last = self.steps[-1]
        if last.scheme == "css" and ":" not in last.body:
            still_matches = Witness(claim.element.handle, "css", last.body)
            claim = attrs.evolve(claim, witnesses=(*claim.witnesses, still_matches))
        return Subject(claim=claim, place=matches[0].place)

    def _ref(self, step: Step, view: View) -> Subject:
        number = int(step.body)
        return self._pinned(self.reader.session.refs.claim(number, self.reader.tab), number, view)

    def _pinned(self, claim: Claim, number: int | None, view: View) -> Subject:
        element = claim.element
        key = element.frame, element.document, element.handle
        subject = Subject(claim=claim, place=view.tree.find(key), number=number, pinned=True)
        backend = self.reader.session.backend
        obstacle = None
        if place := view.source.find(key):
            broken = first_broken(claim.witnesses, place, view.source)
            obstacle = broken and Obstacle("changed", witness=broken)
            if not broken:
                return subject
        if isinstance(backend, Input):
            # What is hidden or behind a modal is missing from the view, and may yet be there.
            obstacle = backend.verify(
                attrs.evolve(
                    subject.aim(self.reader.tab), witnesses=claim.witnesses if place else ()
                )
            )
        elif not place:
            obstacle = Obstacle("removed")
        if obstacle:
            raise self.stale(subject, obstacle)
        return subject

    def stale(self, subject: Subject, obstacle: Obstacle) -> StaleRefError:
        cause = {
            "navigated": "its page or frame has navigated",
            "removed": "its element has been removed",
        }.get(obstacle.kind) or what_changed(obstacle.witness, subject.claim.element.handle)
        if subject.number is None:
            return StaleRefError(f"The node {subject} is stale: {cause}. Take a new snapshot.")
        refs = self.reader.session.refs
        refs.retire(subject.number, cause)
        return refs.stale(subject.number)

    def matches(self, view: View) -> list[Found]:
        scopes: list[Found | None] = [None]
        matches: list[Found] = []
        for step in self.steps:
            if step.scheme == "ref":
                subject = self._ref(step, view)
                matches = [Found(subject.claim.element, subject.place)]
            elif step.scheme == "nth":
                matches = matches[int(step.body) :][:1] if int(step.body) >= -len(matches) else []
            else:
                every = (found for scope in scopes for found in self._step(step, scope, view.tree))
                matches = list({found.element: found for found in every}.values())
            scopes = list(matches)
        return matches

    def _step(self, step: Step, scope: Found | None, tree: Tree) -> Iterator[Found]:
        if step.scheme in ("role", "href"):
            places = Matcher.of(tree).match(step, scope.near if scope else None)
            if scope and not scope.place:
                inside = {place.key for place in self.reader.read_element(scope.element).places}
                places = [place for place in places if place.key in inside]
            yield from (Found(place.element, place) for place in places)
            return
        place = scope.place if scope else tree.root
        starts = [(scope.element.frame, scope.element.handle) if scope else (tree.tab, 0)]
        if place and place.node.frame:
            starts = [(place.node.frame, 0)] if _is_read(tree, place.node.frame) else []
        if step.scheme == "text" and place and (scope is None or place is not tree.root):
            inner = (each.node.frame for each in tree.below(place))
            starts += [(frame, 0) for frame in inner if frame and _is_read(tree, frame)]
        for frame, within in starts:
            query = Query(scheme=step.scheme, body=step.body, frame=frame, within=within)
            elements = self.reader.query(query)
            if elements is None:
                raise MalformedTargetError(
                    f"No plugin knows the scheme {step.scheme}: in {self.written}. "
                    "Use css:, xpath:, role:, href: or text:."
                )
            yield from (Found(element, nearest(element, tree)) for element in elements)

    def _claim(self, found: Found, view: View) -> Claim:
        near = nearest(found.element, view.source)
        if near is None:
            raise DocumentGoneError("The page navigated while it was being searched. Try again.")
        if near.node.handle == found.element.handle:
            return Claim.on(near, view.source)
        # Inside a control, such as the icon of a button, it is bound to that control.
        around = Claim.on(near, view.source).witnesses if near.node.control else ()
        return Claim(
            element=found.element,
            witnesses=around or tuple(surroundings_of(near, view.source)),
            frames=frames_around(near),
            summary=summary_of(near) if around else self.written,
        )

    def node_of(self, subject: Subject, view: View) -> Node:
        """Describe a subject in full, with refs for its controls."""
        place = subject.place
        if place and place.node.control:
            return self.reader.numbered(view, [place, *view.tree.below(place)]).node(place)
        alone = self.reader.read_element(subject.claim.element)
        if place:
            node = self.reader.numbered(view, view.tree.below(place)).node(place)
            return attrs.evolve(node, name=alone.root.node.name or node.name)
        shown = {p: found for p in alone.places if (found := view.tree.find(p.key))}
        given = self.reader.numbered(view, shown.values()).numbers
        numbers = {p: given[found] for p, found in shown.items() if found in given}
        selector = not subject.claim.frames and lasting_selector(alone.root, alone)
        locator = f"loc=css:{selector}" if selector else self.locator
        return View(alone, alone, numbers).node(alone.root, locator)

    def _ambiguous(self, matches: list[Found], view: View) -> AmbiguousTargetError:
        listed = matches[:_MAX_LISTED]
        numbers = self.reader.numbered(view, [f.place for f in listed if f.place]).numbers
        lines = []
        for position, found in enumerate(listed):
            place = found.place
            if place is None:
                root = self.reader.read_element(found.element).root
                text = quoted(shortened(View(view.tree, view.tree).node(root).text, 40))
                hidden = " hidden" * ("hidden" in root.node.states)
                lines.append(f"  nth={position}: [{root.label}] {text}{hidden}")
            else:
                ref = f"@{numbers[place]} " if place in numbers else ""
                lines.append(f"  {ref}{summary_of(place)} {Locators.of(view.tree).locator(place)}")
        if len(matches) > len(listed):
            lines.append(f"  and {len(matches) - len(listed)} more")
        return AmbiguousTargetError(
            f"{self.written} matches {len(matches)} elements. Use one of these, or narrow it:\n"
            + "\n".join(lines)
        )

    def _advice(self, view: View) -> str:
        last = self.steps[-1]
        wanted = essence(last.body if last.scheme == "text" else dict(last.filters).get("name", ""))
        similar = [
            summary_of(place)
            for place in view.tree.places
            if wanted and place.node.control and wanted in essence(place.node.name)
        ]
        if similar:
            return f"The page has {', '.join(list(dict.fromkeys(similar))[:3])}; names match whole."
        return "Take a snapshot to see what the page has."


def nearest(element: Element, tree: Tree) -> Place | None:
    """Return the place of an element, else of the nearest one around it that was captured."""
    handles = (element.handle, *element.around)
    places = (tree.find((element.frame, element.document, handle)) for handle in handles)
    return next(filter(None, places), None)


def _is_read(tree: Tree, frame: str) -> bool:
    return frame in tree.frames and bool(tree.frames[frame].document.identity)
