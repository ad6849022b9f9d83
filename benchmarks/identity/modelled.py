"""A backend that shows tags to the core with no browser. It models what the script captures.

It has no gate, so these trials test the core's judgement alone.
"""

import egosnap
from benchmarks.identity.markup import Tag, tag
from egosnap.backend import (
    SEAM,
    BackendSpec,
    Captured,
    Document,
    Insert,
    Obstacle,
    Point,
    Reading,
    Receipt,
)

_ROLES = {
    "a": "link", "article": "article", "aside": "complementary", "button": "button",
    "fieldset": "group", "form": "form", "input": "textbox", "li": "listitem", "main": "main",
    "nav": "navigation", "ol": "list", "table": "table", "td": "cell", "th": "columnheader",
    "tr": "row", "ul": "list", **{f"h{level}": "heading" for level in range(1, 7)},
}  # fmt: skip
_CONTROLS = {"button", "link", "menuitem", "option", "tab", "textbox", "checkbox"}
_INLINE = {"a", "b", "button", "em", "i", "input", "label", "small", "span", "strong", "time"}
_STATES = {"aria-expanded": "expanded", "aria-selected": "selected", "aria-checked": "checked"}
_URL = "https://app.example/"


class ModelledStage:
    name = "modelled"
    capabilities = frozenset()

    def __init__(self):
        self.browser = egosnap.launch(backend=self.name, plugins=[self])
        self.page = self.browser.page
        self._documents = 0

    @egosnap.hookimpl
    def egosnap_backends(self):
        return [BackendSpec(name=self.name, summary="", launch=lambda request: self)]

    def open(self, world):
        self._documents += 1
        self._handles, self._hits = {}, []

    def show(self, world, content):
        self._tags = {}
        body, url = tag("div", content), _URL + world.route
        self._frames = {"main": self._document(body, url, "")}
        if world.wrapping == "frame":
            frame = Captured(role="frame", handle=10**6, frame="inner")
            root = Captured(role="document", handle=10**6 + 1, children=[frame])
            top = Document(identity=f"top {self._documents}", url=url, root=root)
            self._frames = {"main": top, "inner": self._frames["main"]}

    def take_hits(self):
        hits, self._hits = self._hits, []
        return hits

    def _document(self, body, url, path):
        root = Captured(role="document", handle=10**6, children=self._content(body, path))
        return Document(identity=str(self._documents), url=url, root=root)

    def _content(self, parent, path):
        content = []
        for part in self._parts(parent, path):
            if isinstance(part, str) and content and isinstance(content[-1], str):
                content[-1] += part
            else:
                content.append(part)
        return [part for part in content if not (isinstance(part, str) and part.isspace())]

    def _parts(self, parent, path):
        blocks = any(way in parent.attributes.get("style", "") for way in (":grid", ":flex"))
        for position, (at, child) in enumerate(parent.identified(path)):
            if isinstance(child, str):
                yield child
                continue
            edge = SEAM if child.name in _INLINE and not blocks else "\n"
            node = self._node(child, at, position, parent)
            yield from [edge, *([node] if node else self._parts(child, at)), edge]

    def _node(self, element, path, position, parent):
        given = element.attributes
        role = given.get("role") or _ROLES.get(element.name)
        role = role or ("region" if "aria-label" in given else None)
        if role is None and not _is_card(element, parent):
            return None
        handle = self._handles.setdefault(path, len(self._handles) + 1)
        self._tags[handle] = element
        legend = next((c for c in element.children if getattr(c, "name", "") == "legend"), None)
        named = element if role in _CONTROLS or role == "heading" else legend
        record = role in (None, "row", "listitem", "article")
        return Captured(
            role=role or "generic",
            handle=handle,
            name=given.get("aria-label") or (_text(named) if named else ""),
            children=() if role in _CONTROLS else self._content(element, path),
            control=role in _CONTROLS,
            record=record,
            position=position * record,
            marked=(record or role in _CONTROLS) and "background" in given.get("style", ""),
            key=given.get("data-id", "") * record,
            value=given.get("value"),
            url=_URL + given["href"] if "href" in given else None,
            level=int(element.name[1]) if role == "heading" else 0,
            states=[state for name, state in _STATES.items() if given.get(name) == "true"],
        )

    def capture(self, request):
        return self._frames[request.frame]

    def resolve(self, query):
        return None

    def verify(self, aim):
        return None if aim.element.handle in self._tags else Obstacle("removed")

    def prepare(self, aim, scroll):
        return self.verify(aim) or Point(0, 0)

    def perform(self, aim, gesture, point):
        if isinstance(gesture, Insert):
            self.on_typing()
        else:
            self._hits.append(self._tags[aim.element.handle].serves)
        return Receipt()

    def read_back(self, aim, given):
        return Reading("same", given.text)

    def close(self):
        pass


def _text(element):
    return "".join(c if isinstance(c, str) else _text(c) for c in element.children).strip()


def _is_card(element, parent):
    """A box is a card if it and a sibling of its kind each have text and a button of their own."""

    def is_like_one(box):
        buttons = isinstance(box, Tag) and [
            c for c in box.children if getattr(c, "name", "") == "button"
        ]
        return bool(buttons) and box.name == "div" and len(box.children) > len(buttons)

    return is_like_one(element) and (
        "data-id" in element.attributes or sum(map(is_like_one, parent.children)) > 1
    )
