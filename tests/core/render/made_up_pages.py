"""Hypothesis strategies for captured pages in which every string tries to pass for structure."""

import itertools

import attrs
from hypothesis import strategies as st

from egosnap._model.tree import Tree
from egosnap.backend import SEAM, Captured, Document

SITE = "https://shop.example/"
FRAGMENTS = [
    *("@", "@1", "7", " ", " ", "a", "चाय", "[", "]", "[button]", "button", "[bold]", "[unseen]"),
    *('"', "'", "\\", "\\n", "|", "#", "# ", "- ", "+ ", "·", ".", ")", "(+3 more)", " >> ", "="),
    *("title: ", "url: ", "note: ", "dialog: ", "loc", "loc=css:#a", "value=", "checked", "nth=0"),
    *("unread: ", "\n", SEAM, "\xa0", "\x1b[2J", "\x00", "\r", "\x85", "\u2028", "\u202e"),
    "\U000e0041",
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=5).map("".join)
# A backend folds the white space of names.
names = texts.map(lambda text: " ".join(text.split()))
urls = texts.map(lambda text: SITE + text)

controls = st.one_of(
    st.builds(Captured, role=st.just("link"), control=st.just(True), name=names, url=urls),
    st.builds(
        Captured,
        role=st.sampled_from(["button", "generic", "checkbox"]),
        control=st.just(True),
        name=names,
        hint=names,
        states=st.sampled_from([(), ("disabled",)]),
        children=st.lists(texts, max_size=1),
        anchors=st.just(()) | st.just(((("id", "save"),),)),
    ),
    st.builds(
        Captured,
        role=st.sampled_from(["textbox", "combobox"]),
        control=st.just(True),
        name=names,
        value=texts,
        options=st.lists(names, max_size=2),
        details=st.lists(st.tuples(st.just("error"), names.filter(bool)), max_size=1),
    ),
)
leaves = st.one_of(
    texts,
    texts,
    controls,
    st.builds(Captured, role=st.just("img"), name=names),
    st.builds(
        Captured, role=st.just("text"), states=st.just(("struck",)), children=st.tuples(texts)
    ),
)


def _holding(role, children, **fields):
    return st.builds(Captured, role=st.just(role), children=children, **fields)


def _containers(inner):
    content = st.lists(inner, min_size=1, max_size=4)
    cells = st.lists(_holding("cell", content), min_size=1, max_size=3)
    rows = st.lists(_holding("row", cells, record=st.just(True)), min_size=1, max_size=2)
    items = st.lists(_holding("listitem", content, record=st.just(True)), min_size=1, max_size=3)
    return st.one_of(
        _holding("heading", content, name=names),
        _holding("dialog", content, name=names),
        _holding("alert", content),
        _holding("generic", content, record=st.just(True)),
        _holding("table", rows),
        _holding("list", items),
    )


def _tree(title, url, content):
    handles = itertools.count(2)
    ids = iter(["save"])

    def numbered(node):
        unique = node.anchors if node.anchors and next(ids, None) else ()
        return attrs.evolve(node, handle=next(handles), anchors=unique)

    root = Captured(role="document", handle=1, children=content)
    return Tree("tab", Document(identity="one", title=title, url=url, root=root).map(numbered))


contents = st.lists(st.recursive(leaves, _containers, max_leaves=8), min_size=1, max_size=5)
trees = st.builds(_tree, texts, urls, contents)
attributes = st.sampled_from(
    ["checked", '"Pay"', 'value="1"', "url=/", "(+3 more)", "\x00 disabled"]
)
control_then_text = st.builds(_tree, texts, urls, st.tuples(controls, attributes))
