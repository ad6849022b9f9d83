"""A backend that serves documents from memory, to test the core without a browser."""

import itertools

import egosnap
from egosnap.backend import BackendSpec, Captured, Document

_handles = itertools.count(1)


def node(role, *children, **fields):
    return Captured(role=role, children=children, **{"handle": next(_handles), **fields})


def control(role, name="", **fields):
    return node(role, name=name, control=True, **fields)


def row(*cells, role="cell", **fields):
    return node("row", *(node(role, cell) for cell in cells), record=True, **fields)


def heading(text, level=2):
    return node("heading", text, name=text, level=level)


class MemoryBackend:
    name = "memory"
    capabilities = frozenset({egosnap.Capability.LAYOUT})

    def __init__(self):
        self.document = None

    def show(self, *children, identity="one", url="https://shop.example/", title="Shop"):
        root = Captured(role="document", handle=10**9, children=children)
        self.document = Document(identity=identity, url=url, title=title, root=root)

    def capture(self, request):
        return self.document

    def resolve(self, query):
        return None

    def close(self):
        pass

    @egosnap.hookimpl
    def egosnap_backends(self):
        return [BackendSpec(name=self.name, summary="", launch=lambda request: self)]


def page_of(*children, **fields):
    """Return a page that shows these nodes, and the backend, whose `show` changes it."""
    backend = MemoryBackend()
    backend.show(*children, **fields)
    return egosnap.launch(backend=backend.name, plugins=[backend]).page, backend
