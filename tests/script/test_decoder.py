"""Whatever the script sends, whole or as a patch, decodes to the tree that it read."""

import base64
import itertools
import json
import subprocess
import zlib
from importlib.resources import files

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

from egosnap_script._decode import Held, decode_document, unpacked

ENCODER = f"""
import {{ readFileSync }} from "node:fs";
import {{ asPatch, toJson }} from {json.dumps(str(files("egosnap_script") / "js/wire/wire.js"))};
let held = "";
for (const [root, lost] of JSON.parse(readFileSync(0, "utf8"))) {{
  const capture = {{ identity: "1", url: "", loading: false, observed: true, root }};
  const patch = asPatch(capture, lost ? "" : held);
  held = patch.serial;
  console.log(toJson(patch));
}}"""
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)
texts = st.sampled_from(["a", "b", "7", '"role"', "चाय 😀", "\\ud83d", "\x1f\n", "~"])
fields = st.fixed_dictionaries(
    {"role": st.sampled_from(["row", "button", "text"]), "handle": st.integers(0, 12)},
    optional={
        "name": texts,
        "control": st.just(True),
        "states": st.lists(texts, min_size=1, max_size=2),
    },
)
trees = st.recursive(
    fields,
    lambda inner: st.builds(
        lambda own, children: own | {"children": children},
        fields,
        st.lists(inner | texts, min_size=1, max_size=4),
    ),
    max_leaves=8,
)


def with_distinct_handles(node, taken):
    """An element has one item. A run of text has no handle."""
    own = {key: value for key, value in node.items() if key != "handle"}
    if node["handle"] and node["handle"] not in taken:
        taken.add(own.setdefault("handle", node["handle"]))
    if "children" in node:
        own["children"] = [
            child if isinstance(child, str) else with_distinct_handles(child, taken)
            for child in node["children"]
        ]
    return own


def as_read(node):
    return attrs.asdict(node, filter=lambda field, value: value != field.default)


@seeded
@given(st.lists(trees, min_size=2, max_size=4), st.randoms())
def test_each_of_a_series_of_captures_arrives_whole(parts, chance):
    """Each capture is a few of the same parts, so most of it has been sent before."""
    roots = [
        {"role": "document", "handle": 99, "children": chance.choices(parts, k=3)}
        for _ in range(12)
    ]
    series = [(with_distinct_handles(root, set()), chance.random() < 0.1) for root in roots]
    command = ["node", "--input-type=module", "--eval", ENCODER]
    sent = subprocess.run(
        command, input=json.dumps(series), capture_output=True, encoding="utf-8", check=True
    )
    held = Held()
    for text, (root, lost) in zip(sent.stdout.splitlines(), series, strict=True):
        held = Held() if lost else held
        assert as_read(decode_document(text, [], held).root) == root


@seeded
@given(st.text(), st.lists(st.integers(0, 40), max_size=3))
def test_a_deflated_answer_may_be_cut_into_chunks_anywhere(text, cuts):
    packed = zlib.compress(text.encode())
    chunks = [packed[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), None])]
    assert unpacked("".join(f"~{base64.b64encode(chunk).decode()}" for chunk in chunks)) == text
