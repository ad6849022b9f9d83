"""A plugin with backends that are broken on purpose, for the conformance suite to catch."""

import attrs

import egosnap
from egosnap.backend import CaptureRequest, Click, Receipt


def refind_dead_refs(backend):
    """Act on the first element with the same role and name, once the ref's own is gone."""
    verify, prepare, perform = backend.verify, backend.prepare, backend.perform
    names = {}

    def controls(node):
        for child in node.children:
            if not isinstance(child, str):
                yield from [child] if child.control else controls(child)

    def capture(request, capture=backend.capture):
        document = capture(request)
        for node in controls(document.root):
            names[document.identity, node.handle] = node.role, node.name
        return document

    def repaired(aim):
        element = aim.element
        obstacle = verify(attrs.evolve(aim, witnesses=(), needs=frozenset()))
        if not obstacle or obstacle.kind != "removed":
            return aim
        root = capture(CaptureRequest(frame=element.frame, timeout=20)).root
        wanted = names[element.document, element.handle]
        twin = next(node for node in controls(root) if (node.role, node.name) == wanted)
        return attrs.evolve(aim, element=attrs.evolve(element, handle=twin.handle), witnesses=())

    backend.capture = capture
    backend.verify = lambda aim: verify(repaired(aim))
    backend.prepare = lambda aim, scroll: prepare(repaired(aim), scroll)
    backend.perform = lambda aim, gesture, point: perform(repaired(aim), gesture, point)


def drop_frames(backend):
    capture = backend.capture
    backend.capture = lambda request: capture(request).map(lambda n: None if n.frame else n)


def fake_clicks(backend):
    perform = backend.perform
    backend.perform = lambda aim, gesture, point: (
        Receipt() if isinstance(gesture, Click) else perform(aim, gesture, point)
    )


def spec_of(name):
    return next(spec for spec in egosnap.backends() if spec.name == name)


def broken(damage):
    sound = spec_of("bidi")

    def launch(request):
        backend = sound.launch(request)
        damage(backend)
        return backend

    return attrs.evolve(sound, name=damage.__name__, launch=launch, priority=None)


def excusing(name, failures):
    """The static backend, with other expected failures."""
    return attrs.evolve(spec_of("static"), name=name, expected_failures=lambda browser: failures)


def blind(name, failures):
    """The static backend, which sees no buttons."""
    spec = excusing(name, failures)

    def launch(request):
        backend = spec.launch(request)
        capture = backend.capture
        backend.capture = lambda r: capture(r).map(lambda n: None if n.role == "button" else n)
        return backend

    return attrs.evolve(spec, launch=launch)


THREE_LINES = "test_first_page.py::test_a_field_a_button_and_a_link_print_as_three_lines"


@egosnap.hookimpl
def egosnap_backends():
    return [
        *map(broken, (refind_dead_refs, drop_frames, fake_clicks)),
        blind("excused", {THREE_LINES: "it sees no buttons"}),
        excusing("mended", {THREE_LINES: "it once saw no buttons"}),
        excusing("no-cause", {THREE_LINES: ""}),
        excusing("stale-test", {"test_first_page.py::test_renamed": "a cause"}),
        excusing("stale-file", {"test_renamed.py::test_anything": "a cause"}),
    ]
