"""Saying what an action would do, with all that a person needs in order to approve it."""

import re
from collections.abc import Iterator, Sequence

from egosnap import Action, Node, Setting
from egosnap.backend import prices_in
from egosnap_guard._addresses import brief
from egosnap_guard._languages import in_any
from egosnap_guard._nodes import ancestors, described, shown
from egosnap_guard._spelling import spelled

_CONTEXTS = ("alertdialog", "article", "dialog", "listitem", "row")
_MOST_FACTS = 3
_MOST_NEARBY = 3
_mail = re.compile(r"[^\s@]+@[\w-]+\.[\w.-]+").search


def summary_of(action: Action, setting: Setting) -> str:
    if setting.dialog:
        return f"accept the dialog {shown(setting.dialog.message, 300)}"
    # The action's own node is as plugins have left it, and they may have hidden text.
    first, node = setting.receivers[0], action.node or setting.receivers[0]
    what, arguments = described(node if node.role == first.role else first), action.arguments
    if record := _record_around(node):
        what += f" in {shown(record.text, 120)}"
    where = f"{what} at {brief(setting.url)}"
    if action.name == "press":
        return f"press {shown('+'.join(setting.keys[0]).replace(' ', 'Space'))} on {where}"
    if action.name in ("fill", "type"):
        return f"{action.name} {shown(arguments['text'])} into {where}"
    if action.name == "select":
        return f"select {', '.join(map(shown, setting.choices))} in {where}"
    return f"{action.name} {where}"


def facts_of(action: Action, setting: Setting) -> Iterator[tuple[str, str]]:
    """Yield the amounts and recipients that the page shows, and else what the action is about."""
    lines = list(dict.fromkeys(setting.context))
    totals = [line for line in lines if _is_total(line)]
    amounts = (totals or [line for line in lines if prices_in(line)])[:_MOST_FACTS]
    named = [line for line in lines if _is_recipient(line)]
    recipients = (named or [line for line in lines[:20] if _mail(line)])[:_MOST_FACTS]
    yield from (("amount", line) for line in amounts)
    yield from (("recipient", line) for line in recipients if line not in amounts)
    if action.node and not _record_around(action.node):
        told = (*amounts, *recipients, action.node.name, action.node.text)
        if about := _nearby([line for line in lines if line not in told]):
            yield "about", about


def _record_around(node: Node) -> Node | None:
    return next((each for each in ancestors(node) if each.role in _CONTEXTS), None)


def _nearby(lines: Sequence[str]) -> str:
    return " · ".join(line[:60] for line in reversed(lines[:_MOST_NEARBY]))


def _is_total(line: str) -> bool:
    is_figure = prices_in(line) or re.search(r": [\d.,]+$", line)
    return bool(is_figure and in_any("totals").search(spelled(line)))


def _is_recipient(line: str) -> bool:
    """Whether it is "To: Asha" or "Payee Asha". A short word such as "to" needs its colon."""
    label, colon, _ = line.replace("：", ":").partition(":")
    words = spelled(label)
    found = in_any("recipients").match(words, 1)
    whole = found and found.end() == len(words)
    return bool(found and (whole if colon else len(found[0]) > 5 and not whole))
