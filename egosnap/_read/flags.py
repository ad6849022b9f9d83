"""Finding CAPTCHAs, payments, login codes and permissions, by controls and never by prose."""

import re
from collections.abc import Iterator

from egosnap._model.snapshot import Flag
from egosnap._model.text import text_of
from egosnap._model.tree import DIALOG_ROLES, Place, Tree

_WORDING: dict[Flag, str] = {
    "captcha": "a CAPTCHA",
    "payment": "a payment",
    "login-code": "a login code",
    "permission": "a request for permission",
}
_ROLES = frozenset({"button", "checkbox", "frame", "spinbutton", "textbox"})
_PURPOSES: dict[str, Flag] = {
    "cc-number": "payment",
    "cc-csc": "payment",
    "one-time-code": "login-code",
}
_LONGEST_LABEL = 80
# Labels are put in lower case first, which is several times faster than re.IGNORECASE.
_may_be_asking = re.compile("captcha|character|card|code|cv|cs|otp|one|upi|[कओय]").search
_field = re.compile(
    r"(?P<captcha>captcha(?! (?:site|secret|key|api))|कैप्चा"
    r"|characters (?:you see|shown|in the (?:image|picture)))"
    r"|(?P<payment>(?<!gift )(?<!id )(?<!loyalty )(?<!library )\bcard (?:number|no\b)"
    r"|^(?:credit|debit) card\W*$|\b(?:cvv2?|cvc|upi (?:id|pin))\b|कार्ड (?:नंबर|संख्या)|यूपीआई)"
    r"|(?P<code>\botp\b|\bone.time (?:pass|code|pin)|ओटीपी|(?:सत्यापन|पुष्टि) कोड"
    r"|\b(?:verification|authenticat(?:ion|or)|log.?in|sign.in|2fa|mfa|two.factor|sms|[4-8].digit)"
    r" code)"
).search
_button = re.compile(
    r"(?P<payment>pay(?: now| securely| with .*| \D{0,4}\d.*)?|place (?:your )?order"
    r"|(?:confirm|complete|submit) (?:and pay|payment|purchase)|(?:अभी )?भुगतान करें)"
    r"|(?P<permission>allow(?: access)?|authori[sz]e(?: .*)?|grant (?:access|permissions?)"
    r"|अनुमति दें)"
).fullmatch
_not_a_robot = re.compile(r"not a robot|(?:i am|i.m|you are|you.re) (?:a )?human|रोबोट नहीं").search
_challenge_address = re.compile(
    r"/recaptcha/\w+/(?:anchor|bframe)|hcaptcha.*frame=(?:checkbox|challenge)"
    r"|/cdn-cgi/challenge-platform/|//[^/]*(?:arkoselabs|funcaptcha|captcha-delivery)\."
).search
_challenge_title = re.compile(
    r"^(?:re|h)?captcha(?: challenge.*)?$|(?:security|verification) challenge$"
).search
_asks_access = re.compile(
    r"\b(?:wants?|would like|is requesting|requests|is asking)\b|\baccess\b|\bpermissions?\b"
    r"|चाहत[ाी] है|एक्सेस|ऐक्सेस"
).search


def flag_notes(tree: Tree) -> list[str]:
    """Return the note for a snapshot's head, if there is anything to flag."""
    kinds = dict.fromkeys(_WORDING[kind] for kind, _ in flags_of(tree))
    return [f"for a person: {', '.join(kinds)}"] if kinds else []


def flag_at(place: Place, tree: Tree) -> Flag | None:
    inside = (kind for kind, part in flags_of(tree) if part is place or part.contains(place))
    return next(inside, None)


def flags_of(tree: Tree) -> list[tuple[Flag, Place]]:
    """Return each flag with the part of the page that it covers, the innermost part first."""
    return tree.derived("flags", lambda: sorted(_found(tree), key=lambda found: -found[1].index))


def _found(tree: Tree) -> Iterator[tuple[Flag, Place]]:
    for place in [place for place in tree.places if place.node.role in _ROLES]:
        node = place.node
        role, label = node.role, (node.name or node.hint)[:_LONGEST_LABEL].lower()
        if role == "button":
            if not (match := _button(label)):
                continue
            if match["permission"]:
                yield from _permission(place)
            elif not (place.record and place.record.node.role == "row"):
                yield "payment", place
        elif role == "checkbox":
            if ("human" in label or "robot" in label or "रोबोट" in label) and _is_unsolved(place):
                yield "captcha", place
        elif role == "frame":
            if _is_challenge(place, label, tree):
                yield "captcha", place
        elif (node.secret or _may_be_asking(label)) and (kind := _asked_by(place, label)):
            yield kind, place if kind == "captcha" else _part_around(place)


def _is_unsolved(box: Place) -> bool:
    return bool(_not_a_robot(box.node.name.lower())) and "checked" not in box.node.states


def _is_challenge(frame: Place, title: str, tree: Tree) -> bool:
    inside = tree.frames.get(frame.node.frame or "")
    url = inside.document.url if inside else ""
    # An invisible CAPTCHA shows only a badge, and a ticked one has been solved.
    if "invisible" in url or not (_challenge_address(url) or _challenge_title(title)):
        return False
    return not any("checked" in place.node.states for place in tree.below(frame))


def _asked_by(field: Place, label: str) -> Flag | None:
    node = field.node
    if "readonly" in node.states or "disabled" in node.states:
        return None
    if kind := _PURPOSES.get(node.purpose):
        return kind
    match = _field(label)
    if not match or label.startswith(("search", "filter", "find")):
        return None
    return "captcha" if match["captcha"] else "payment" if match["payment"] else "login-code"


def _part_around(field: Place) -> Place:
    """Return the dialog or the outermost form, as card fields are often in frames of their own."""
    part = None
    for place in field.ancestors():
        if place.node.role in DIALOG_ROLES:
            return place
        if place.node.role == "form":
            part = place
    return part or field.frame.owner or field.parent or field


def _permission(button: Place) -> Iterator[tuple[Flag, Place]]:
    outer = (p for p in button.ancestors() if p.node.role in (*DIALOG_ROLES, "main", "document"))
    part = next(outer, button)
    if button.record and button.record.node.role == "row":
        return
    text = f"{part.node.name} {text_of(part.node)}".lower()
    # A long page may use these words by chance, and a cookie banner needs no person.
    if len(text) < 3000 and "cookie" not in text and _asks_access(text):
        yield "permission", part
