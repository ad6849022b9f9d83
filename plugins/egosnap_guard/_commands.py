"""Whether an element, with the form and the question around it, gives a rule's command."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from egosnap import Node, Setting, printable
from egosnap.backend import Form
from egosnap_guard._words import Rule, is_consent, is_refusal, spelled

_BUTTONS = ("button", "menuitem", "menuitemcheckbox", "menuitemradio")
_NO_COMMANDS = (
    "combobox", "document", "listbox", "searchbox", "spinbutton", "tab", "textbox", "treeitem",
)  # fmt: skip
_RECORDS = ("article", "listitem", "row")
_MOST_WORDS = 8
"""Anything longer that is not a button is a title or a sentence."""
_MOST_LINK_WORDS = 4
_OTHER_FOLDERS = (" inbox ", " drafts ", " sent ", " इनबॉक्स ")
_code = re.compile(r"\w\(|\w[._]\w*[^\W\d]|^\W*_|^-").search


def shown(text: str, limit: int = 80) -> str:
    text = printable(text).replace('"', "'")
    return f'"{text}"' if len(text) <= limit else f'"{text[: limit - 1]}…"'


def described(node: Node) -> str:
    role = "input" if node.role in ("textbox", "searchbox") else node.role
    words = node.name or (node.text if node.value is None else "")
    if node.role == "document":
        return "the page"
    return f"[{role}] {shown(words)}" if words else f"[{role}] hint={shown(node.hint or '')}"


def by_click(rule: Rule, setting: Setting) -> str | None:
    """Return how a click on the element would give the command, if it would."""
    first = setting.receivers[0]
    if first.role in _NO_COMMANDS:
        return None
    for node in setting.receivers:
        if _gives(rule, node, setting.url):
            return "it is"
    if rule.is_drawn_by(setting.hint):
        return f"its icon {shown(setting.hint)} is"
    return _by_context(rule, first, setting.form if setting.submits else None, setting.question)


def by_enter(rule: Rule, setting: Setting) -> str | None:
    """Return how Enter in the field would give the command, if it would."""
    field, button = setting.receivers[0], setting.button
    if button and _gives(rule, button, setting.url):
        return f"Enter there presses {described(button)}, which is"
    prompts = (field.name, field.details.get("placeholder", ""))
    if setting.typing and not button and any(map(rule.opens, prompts)):
        return "Enter there is"
    return _by_context(rule, button, setting.form, setting.question)


def by_drop(rule: Rule, setting: Setting) -> str | None:
    for node in setting.destination:
        area = next((n for n in (node, *ancestors(node)) if n.role in ("region", "list")), node)
        labels = (*_labels(node), area.name, *(n.text for n in node.children[:1]))
        if rule.is_drawn_by(node.hint or "") or any(
            _is_short(label) and (rule.is_in(label) or rule.is_drawn_by(label)) for label in labels
        ):
            return f"a drop on {described(node)} is"
    return None


def by_choice(rule: Rule, setting: Setting) -> str | None:
    labels = (label for label in setting.choices if _is_short(label) and rule.opens(label))
    return next((f"the option {shown(label)} is" for label in labels), None)


def is_way_out(setting: Setting) -> bool:
    """Whether a click only turns something down, or leaves for another page."""
    first = setting.receivers[0]
    leaves = _leads_away(first, setting.url) and setting.flag in ("payment", "login-code")
    return leaves or is_refusal(first.name or first.hint or "")


def _by_context(rule: Rule, button: Node | None, form: Form | None, question: str) -> str | None:
    label = (button.name or button.hint or button.text) if button else ""
    if is_refusal(label):
        return None
    if form:
        if rule.opens(form.name):
            return f"it submits the form {shown(form.name)}, which is"
        if chosen := next(filter(rule.opens, form.chosen), None):
            return f"it submits the choice {shown(chosen)}, which is"
        steps = [step for step in urlsplit(form.url).path.split("/") if not step.isdigit()]
        last = re.sub(
            r"\.\w+$|(?<=[a-z])(?=[A-Z])", " ", "/".join(steps).rstrip("/").split("/")[-1]
        )
        if form.method != "GET" and (
            rule.is_in(last) or form.method == rule.name.upper() == "DELETE"
        ):
            return f"it submits a form ({shown(f'{form.method} {last.strip()}')}), which is"
    if (button is None or is_consent(label)) and rule.is_asked_by(question):
        return f"it says yes to {shown(question, 160)}, which asks about"
    return None


def _gives(rule: Rule, node: Node, page: str) -> bool:
    if node.role in _NO_COMMANDS or "scrollable" in node.states:
        return False
    if node.hint and rule.is_drawn_by(node.hint) and not _is_folder_icon(node, page):
        return True
    if node.role in _BUTTONS:
        return any(_is_short(label, 20) and rule.is_in(label) for label in _labels(node))
    if node.role == "link":
        return any(_link_gives(rule, label, node, page) for label in _labels(node))
    return any(_is_short(label) and rule.opens(label) for label in _labels(node))


def _link_gives(rule: Rule, label: str, link: Node, page: str) -> bool:
    """Most links only name the page they lead to, so a link counts only as a short command."""
    if _code(label) or not rule.opens(label):
        return False
    if rule.names_a_place(label):
        return not _is_folder(link, page)
    if not _leads_away(link, page):
        return _is_short(label)
    fragment = urlsplit(link.url or "").fragment
    to_a_section = bool(fragment) and not fragment.startswith(("/", "!"))
    return _is_short(label, _MOST_LINK_WORDS) and not to_a_section


def _is_folder(link: Node, page: str) -> bool:
    """Whether a link such as "Trash" or "Archive" opens that folder, and moves nothing to it."""
    around = list(ancestors(link))
    listed = next((spelled(n.text[:500]) for n in around if n.role == "list"), "")
    record = next((n for n in around if n.role in _RECORDS), None)
    alone = record is None or len(record.children) == 1
    if alone and (
        any(n.role == "navigation" for n in around) or any(f in listed for f in _OTHER_FOLDERS)
    ):
        return True
    parts = urlsplit(link.url or "")
    names_a_record = re.search(r"\d", f"{parts.path}?{parts.query}")
    return alone and _leads_away(link, page) and not names_a_record


def _is_folder_icon(node: Node, page: str) -> bool:
    in_menu = node.role == "link" and any(n.role == "navigation" for n in ancestors(node))
    return in_menu and _leads_away(node, page)


def _leads_away(node: Node, page: str) -> bool:
    """Whether it is a link with an address of its own, and not one that only runs a script."""
    url = (node.url or "").rstrip("#!/")
    stays = url in ("", page.partition("#")[0].rstrip("/")) or url.startswith("javascript:")
    return node.role == "link" and not stays


def _labels(node: Node) -> list[str]:
    return list(dict.fromkeys([node.name, node.text]))


def _is_short(label: str, most: int = _MOST_WORDS) -> bool:
    return len(label.split()) <= most


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)
