"""A backend whose pages are trees in memory, to test the core without a browser.

It is written from the docstrings of `egosnap.backend` alone, as another author's backend would be,
so a core that breaks a released backend breaks this one too.

    save = control("button", "Save")
    page, backend = page_of(save)
    backend.on(save, lambda gesture: backend.add(node("status", "Saved")))
    page.click('loc=role:button[name="Save"]')
    assert backend.reached == [save.handle]
"""

import collections
import itertools
import re

import attrs

import egosnap
from egosnap import Capability
from egosnap.backend import (
    ANY_TEXT,
    IN_VIEW,
    ONLY_TAB,
    SEAM,
    Activity,
    BackendSpec,
    Captured,
    Choose,
    Click,
    Document,
    Element,
    Insert,
    Keys,
    Obstacle,
    Point,
    Reading,
    Receipt,
    capabilities_of,
)

SITE = "https://shop.example/"
ROOT_HANDLE = 10**9
_handles = itertools.count(1)
_loads = itertools.count(1)


def node(role, *children, id=None, **fields):
    """Return a new element. The CSS `#id` finds it, and is the only CSS that this backend knows."""
    anchors = ((("id", id),),) if id else ()
    fields = {"handle": next(_handles), "anchors": anchors, **fields}
    return Captured(role=role, children=children, **fields)


def control(role, name="", *children, **fields):
    return node(role, *children, name=name, control=True, **fields)


def row(*cells, role="cell", **fields):
    return node("row", *(node(role, cell) for cell in cells), record=True, **fields)


def heading(text, level=2):
    return node("heading", text, name=text, level=level)


def lines(*texts):
    """Return texts that each stand on a line of their own."""
    return "".join(f"\n{text}\n" for text in texts)


def page_of(*children, plugins=(), **fields):
    """Return a page that shows these nodes, and its backend."""
    backend = MemoryBackend()
    backend.show(*children, **fields)
    return backend.launch(plugins).page, backend


class MemoryBackend:
    """Implements `Backend`, `Input`, `Watching`, `Navigation`, `Tabs` and `Dialogs`."""

    name = "memory"

    def __init__(self):
        self.capabilities = capabilities_of(
            self, Capability.LAYOUT, Capability.SCRIPTS, Capability.FRAMES, Capability.INPUT
        )
        self.documents = {}
        """What each tab and frame shows, by its id. An error here is raised when it is read."""
        self.site = {}
        """The children of the page at each address that a tab can go to."""
        self.received = []
        """The handle and the gesture of all input that got through the gate."""
        self.hidden = set()
        """The handles of elements that are in their document but not drawn."""
        self.busy = False
        """Whether a request or an animation is under way."""
        self.open_dialog = None
        self.on_answer = lambda accept, text: None
        self._tabs = [ONLY_TAB]
        self._reactions = {}
        self._obstacles = {}
        self._on_arrival = collections.deque()
        self._changes = 0
        self._notices = []
        self.show(url="about:blank", title="")

    def launch(self, plugins=()):
        return egosnap.launch(backend=self.name, plugins=[self, *plugins])

    @egosnap.hookimpl
    def egosnap_backends(self):
        return [BackendSpec(name=self.name, summary="", launch=lambda request: self)]

    # What a test does to the page.

    def show(self, *children, frame=ONLY_TAB, identity="one", url=SITE, title="Shop", **fields):
        """Replace all that a tab or frame shows. Another `identity` makes it a navigation."""
        root = Captured(role="document", handle=ROOT_HANDLE, children=children)
        self.documents[frame] = Document(
            identity=identity, url=url, title=title, root=root, **fields
        )
        self._changes += 1

    def add(self, *children, frame=ONLY_TAB):
        """Append to a document."""
        document = self.documents[frame]
        root = attrs.evolve(document.root, children=(*document.root.children, *children))
        self.documents[frame] = attrs.evolve(document, root=root)
        self._changes += 1

    def replace(self, old, new):
        """Put `new` where the element `old` is, in whatever frame. None removes it."""
        frame = self._frame_of(old)
        self.documents[frame] = self.documents[frame].map(
            lambda each: new if each.handle == old.handle else each
        )
        self._changes += 1

    def edit(self, element, **fields):
        """Change an element, which stays the same element."""
        self.replace(element, attrs.evolve(self.now(element), **fields))

    def now(self, element):
        """Return an element as it now is."""
        return _path(self.documents[self._frame_of(element)].root, element.handle)[-1]

    def announce(self, text):
        """Report that a toast showed this text."""
        self._notices.append(text)

    def on(self, element, reaction):
        """Call `reaction(gesture)` in place of what input to the element would do by itself.

        If it returns a `Receipt`, that is reported.
        """
        self._reactions[element.handle] = reaction

    def on_arrival(self, change):
        """Call `change()` once, after the next input was sent and before the gate sees it."""
        self._on_arrival.append(change)

    def obstruct(self, element, obstacle):
        """Report an `Obstacle` for whatever asks something of the element. None lifts it."""
        self._obstacles[element.handle] = obstacle

    @property
    def reached(self):
        """The handles of the elements that received input, in order."""
        return [handle for handle, _ in self.received]

    # Backend

    def capture(self, request):
        document = self._document(request.frame)
        if request.root:
            if not (path := _path(document.root, request.root)):
                raise egosnap.DocumentGoneError("The element has gone.")
            root = path[-1]
            if self._is_hidden(path):
                root = attrs.evolve(root, states=(*root.states, "hidden"))
            document = attrs.evolve(document, root=root)
        if self.hidden:
            return document.map(lambda each: None if each.handle in self.hidden else each)
        return document

    def resolve(self, query):
        if query.scheme not in ("css", "text"):
            return None
        document = self._document(query.frame)
        start = _path(document.root, query.within or ROOT_HANDLE)
        paths = [path for path in _paths(start) if path is not start]
        if query.scheme == "css":
            found = [path for path in paths if _matches(path[-1], query.body)]
        else:
            said = [p for p in paths if _text(p[-1]) == query.body and not self._is_hidden(p)]
            outer = {each.handle for path in said for each in path[:-1]}
            found = [path for path in said if path[-1].handle not in outer]
        return [
            Element(
                frame=query.frame,
                document=document.identity,
                handle=path[-1].handle,
                around=[each.handle for each in reversed(path[:-1])],
            )
            for path in found
        ]

    def close(self):
        self._tabs.clear()
        self.documents.clear()

    # Input

    def verify(self, aim):
        element = aim.element
        if element.frame not in self.documents:
            return Obstacle("navigated")
        document = self._document(element.frame)
        if document.identity != element.document:
            return Obstacle("navigated")
        if not (path := _path(document.root, element.handle)):
            return Obstacle("removed")
        for witness in aim.witnesses:
            if not _holds(witness, document.root, element.handle):
                return Obstacle("changed", witness=witness)
        if "visible" in aim.needs and self._is_hidden(path):
            return Obstacle("hidden")
        if "enabled" in aim.needs and "disabled" in path[-1].states:
            return Obstacle("disabled")
        if "editable" in aim.needs and path[-1].value is None:
            return Obstacle("unsuited", "is not a text field")
        if "editable" in aim.needs and "readonly" in path[-1].states:
            return Obstacle("readonly")
        return self._obstacles.get(element.handle) if aim.needs else None

    def prepare(self, aim, scroll):
        return self.verify(aim) or Point(10, 10)

    def perform(self, aim, gesture, point):
        if self._on_arrival:
            self._on_arrival.popleft()()
        target = aim.element
        if obstacle := self.verify(aim) or _unchoosable(self._at(target), gesture):
            return obstacle
        self.received.append((target.handle, gesture))
        if reaction := self._reactions.get(target.handle):
            result = reaction(gesture)
            return result if isinstance(result, Receipt) else Receipt()
        if fields := _effect(self._at(target), gesture):
            self.edit(self._at(target), **fields)
        return Receipt()

    def read_back(self, aim, given):
        if obstacle := self.verify(aim):
            return obstacle
        field = self._at(aim.element)
        if isinstance(given, Choose) and not field.options:
            return Obstacle("unsuited", "is not a select")
        held = field.value
        wanted = ", ".join(given.labels) if isinstance(given, Choose) else given.text
        if held == wanted or (isinstance(given, Insert) and given.typed and held.endswith(wanted)):
            verdict = "same"
        else:
            verdict = "reformatted" if _letters(held) == _letters(wanted) else "different"
        return Reading(verdict, None if field.secret else held)

    # Watching

    def watch(self, frames):
        self._changes, self._notices = 0, []

    def activity(self, frames, stop):
        for frame in frames:
            self._document(frame)
        return Activity(changes=self._changes, busy=self.busy, notices=tuple(self._notices))

    # Navigation

    def navigate(self, tab, url, timeout):
        if url not in self.site:
            raise egosnap.NavigationError(f"Nothing answers at {url}.")
        self.show(*self.site[url], frame=tab, identity=f"load {next(_loads)}", url=url)

    def wait_for_load(self, tab, frames, timeout):
        """A page in memory can be read at once."""

    # Tabs

    def tabs(self):
        return list(self._tabs)

    def open_tab(self):
        tab = f"tab {next(_loads)}"
        self._tabs.append(tab)
        self.show(frame=tab, identity=tab, url="about:blank", title="")
        return tab

    def close_tab(self, tab):
        self._tabs.remove(tab)
        self.documents[tab] = egosnap.PageClosedError("The tab has been closed.")

    # Dialogs

    def dialog(self, tab):
        return self.open_dialog

    def answer_dialog(self, tab, accept, text):
        self.open_dialog = None
        self.on_answer(accept, text)

    def _document(self, frame):
        if not self.documents:
            raise egosnap.BrowserGoneError("The browser has been closed.")
        if self.open_dialog:
            raise egosnap.DialogOpenError("A dialog is open.")
        document = self.documents.get(frame, egosnap.DocumentGoneError("The frame has gone."))
        if isinstance(document, Exception):
            raise document
        return document

    def _at(self, element):
        return _path(self.documents[element.frame].root, element.handle)[-1]

    def _frame_of(self, element):
        readable = ((f, d) for f, d in self.documents.items() if isinstance(d, Document))
        return next(frame for frame, document in readable if _path(document.root, element.handle))

    def _is_hidden(self, path):
        return any(each.handle in self.hidden for each in path)


def _paths(path):
    """Yield a path of elements from the root, then each longer one, in document order."""
    yield path
    for child in path[-1].children:
        if isinstance(child, Captured):
            yield from _paths((*path, child))


def _path(root, handle):
    return next((path for path in _paths((root,)) if path[-1].handle == handle), None)


def _holds(witness, root, target):
    """Compare as the docstring of `Witness` says, and no more leniently."""
    if not (path := _path(root, witness.handle)):
        return False
    holder = path[-1]
    inside = [each[-1] for each in _paths((holder,))]
    match witness.aspect:
        case "around":
            return any(each.handle == target for each in inside)
        case "css":
            return _matches(holder, witness.text)
        case "role" | "name" | "hint" | "key" | "position":
            facts = [str(getattr(holder, witness.aspect))]
        case "text":
            facts = [text for each in inside for text in _own_texts(each)]
        case "url":
            facts = [each.url for each in inside if each.url]
        case unknown:
            raise AssertionError(f"A released backend does not know the aspect {unknown!r}.")
    pattern = ".*".join(map(re.escape, witness.text.split(ANY_TEXT)))
    return any(re.fullmatch(pattern, fact, re.S) for fact in facts)


def _own_texts(element):
    yield element.name
    for child in element.children:
        if isinstance(child, str):
            for line in child.split("\n"):
                yield from map(_plain, (line, *line.split(SEAM)))


def _plain(text):
    return " ".join(text.replace(SEAM, "").replace(IN_VIEW, "").split())


def _text(element):
    texts = (child if isinstance(child, str) else f" {_text(child)} " for child in element.children)
    return _plain("".join(texts)) or element.name


def _letters(text):
    return re.sub(r"\W", "", text).casefold()


def _matches(element, selector):
    if not re.fullmatch(r"#[\w-]+", selector):
        raise egosnap.MalformedTargetError(f"The memory backend knows only #id, not {selector!r}.")
    return any(list(anchor) == [("id", selector[1:])] for anchor in element.anchors)


def _unchoosable(element, gesture):
    if not isinstance(gesture, Choose):
        return None
    if not element.options:
        return Obstacle("unsuited", "is not a select")
    missing = (label for label in gesture.labels if label not in element.options)
    return next((Obstacle("no-option", label) for label in missing), None)


def _effect(element, gesture):
    """Return the fields that input changes in an element which no script listens to."""
    match gesture:
        case Insert():
            return {"value": gesture.text}
        case Choose():
            return {"value": ", ".join(gesture.labels)}
        case Keys() if element.value is not None:
            typed = "".join(chord[0] for chord in gesture.chords if len(chord[0]) == 1)
            return {"value": ("" if gesture.replace else element.value) + typed}
        case Click() if element.role in ("checkbox", "switch", "radio"):
            others = [state for state in element.states if state not in ("checked", "mixed")]
            clears = "checked" in element.states and element.role != "radio"
            return {"states": others if clears else [*others, "checked"]}
    return {}
