"""The verbs of the pointer and the wheel: click, hover, drag and scroll."""

import attrs

from egosnap._act.course import ANYHOW, POINTING, Act
from egosnap._read.resolving import Target
from egosnap.backend import Click, Drag, Hover, Scroll
from egosnap.errors import NotAcceptedError, UnsupportedError


def click(act: Act, target: Target, how: Click) -> str:
    kind = "double-" if how.count == 2 else "" if how.button == "left" else f"{how.button}-"
    verb = f"{kind}click"
    subject = act.send(verb, act.resolver(target), POINTING, how)
    return "; ".join(filter(None, [f"{verb}ed {subject}", act.receipt.detail]))


def hover(act: Act, target: Target) -> str:
    subject = act.send("hover over", act.resolver(target), POINTING - {"enabled"}, Hover())
    return f"hovered over {subject}"


def drag(act: Act, source: Target, destination: Target) -> str:
    resolver = act.resolver(source)
    onto = act.destination = act.find(act.resolver(destination), guard=False)
    subject = act.find(resolver)
    if onto.claim.element.frame != subject.claim.element.frame:
        raise UnsupportedError("A drag cannot leave its frame. Choose two targets in one frame.")
    to = attrs.evolve(onto.aim(act.reader.tab), needs=frozenset({"visible"}), surroundings=())
    act.send("drag", resolver, POINTING, Drag(to, onto.point), subject)
    if act.receipt.status == "declined":
        raise NotAcceptedError(f"{subject} {act.receipt.detail}. Choose another destination.")
    return "; ".join(filter(None, [f"dragged {subject} to {onto}", act.receipt.detail]))


def scroll(act: Act, target: Target | None, gesture: Scroll | None, amount: float) -> str:
    """With no gesture, scroll a page or pane down, and anything else into view."""
    _ = act.input  # Raises at once on a backend that cannot scroll.
    if target is None:
        act.look()
        subject = act.document(act.reader.tab)
        resolver = act.resolver("html").pinned_to(subject)
        act.guard()
    else:
        resolver = act.resolver(target)
        subject = act.find(resolver)
    node = subject.place.node if subject.place else None
    is_pane = target is None or (node is not None and "scrollable" in node.states)
    gesture = gesture or Scroll("down" if is_pane else "into-view", amount)
    if node and node.frame in act.view.source.frames and gesture.direction != "into-view":
        subject = act.document(node.frame)
        resolver = resolver.pinned_to(subject)
    act.send("scroll", resolver, ANYHOW, gesture, subject)
    if gesture.direction == "into-view":
        return f"scrolled {subject} into view"
    way = (
        f"to the {gesture.direction}"
        if gesture.direction in ("top", "bottom")
        else gesture.direction
    )
    if act.receipt.status == "declined":
        return f"{subject} did not move: it scrolls no further {way}"
    return f"scrolled {subject} {way}; now {act.receipt.detail}"
