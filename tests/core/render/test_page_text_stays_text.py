"""No page text parses as a ref or as structure, and printed locators parse back."""

import re
import unicodedata

from hypothesis import given, settings

from egosnap._identity.locators import Locators
from egosnap._identity.matching import Matcher
from egosnap._identity.selectors import parse_target
from egosnap._model.text import quoted, unquoted, without_controls
from egosnap._model.tree import Place
from egosnap._render.layout import BAR, Sign, Tag, lay_out, places_in
from egosnap._render.printer import Printer, header
from tests.core.render.made_up_pages import control_then_text, texts, trees

seeded = settings.get_profile("core")

# How a program would read a line, after docs/reference/snapshots.md.
STRING = r'"(?:[^"\\]|\\.)*"'
STEP = rf"(?:css:\S+|nth=\d+|role:[a-z]+(?:\[[a-z*-]+(?:={STRING})?\])*)"
CONTROL = re.compile(
    rf"""(?<!\\)@(?P<number>\d+)\ \[(?P<label>[a-z]+)\](?:\ (?P<name>{STRING}))?
    (?P<words>(?:\ (?:checked|disabled|\(\+\d+\ more|url=\S+
      |(?!loc=)[a-z]+=(?:{STRING}|\[(?:{STRING},?)*\]|[\w.-]*)))*)
    (?:\ (?P<loc>loc={STEP}(?:\ >>\ {STEP})*))?""",
    re.X,
)
LABEL = re.compile(r"(?<!\\)\[(?:button|bold|unseen)\]")
STRUCTURE = re.compile(r" *(?:#+(?: |$)|[-+~^](?: |$)|\||(?:title|url|note|dialog):)")


def printed(tree, locate=None):
    """Return each block with its text, and the number of each control."""
    blocks = [block for _, block in lay_out(tree.root).lines()]
    places = [place for block in blocks for place in places_in(block)]
    numbers = {place: number for number, place in enumerate(places, 1)}
    printer = Printer(numbers=numbers, locate=locate, urls=True)
    return [(block, printer.line(block)) for block in blocks], numbers


def keys_of(words):
    return [re.split(r"=", word)[0] for word in re.sub(STRING, "", words).split()]


@seeded
@given(trees)
def test_only_controls_read_as_refs_and_each_with_its_own_name_and_words(tree):
    lines, numbers = printed(tree, Locators.of(tree).locator)
    for block, line in lines:
        places = list(places_in(block))
        assert re.findall(r"(?<![\\\w])@(\d+)", line) == [str(numbers[p]) for p in places]
        assert len(re.findall(r"(?<!\w)loc=", line)) == len(places)
        for place, found in zip(places, CONTROL.finditer(line), strict=True):
            node = place.node
            assert found["label"] == place.label
            assert unquoted(found["name"] or '""') == without_controls(node.name)
            expected = {"hint": node.hint, "value": node.value, "disabled": node.states}
            expected |= {"error": node.details, "options": node.options, "url": node.url}
            words = [key for key in keys_of(found["words"]) if key != "text"]
            assert words == [key for key, value in expected.items() if value]


@seeded
@given(control_then_text)
def test_text_after_a_control_does_not_read_as_part_of_it(tree):
    lines, numbers = printed(tree)
    [place] = numbers
    alone = Printer(numbers=numbers, urls=True).place(place)
    assert CONTROL.match(lines[0][1])[0] == alone


@seeded
@given(trees)
def test_only_structure_reads_as_structure(tree):
    lines, _ = printed(tree)
    title, url = header(tree.document)
    assert not re.search(r"(?<![\\\w])@\d", title + " " + url)
    assert len(url.split()) == 2
    for line in [title, url, *(line for _, line in lines)]:
        assert not [c for c in line if unicodedata.category(c) in ("Cc", "Zl", "Zp", "Cf")]
    for block, line in lines:
        assert isinstance(block.parts[0], Sign) or not STRUCTURE.match(line)
        places = [p.place if isinstance(p, Tag) else p for p in block.parts]
        buttons = [p for p in places if isinstance(p, Place) and p.label == "button"]
        assert len(LABEL.findall(line)) == len(buttons)
        if bars := sum(part is BAR for part in block.parts):
            assert len(re.findall(r"(?<!\\)\|", line)) == bars


@seeded
@given(trees)
def test_a_printed_locator_parses_back_and_finds_its_control_alone(tree):
    lines, _ = printed(tree, Locators.of(tree).locator)
    for block, line in lines:
        for place, found in zip(places_in(block), CONTROL.finditer(line), strict=True):
            assert find(tree, found["loc"]) == [place]


def find(tree, locator):
    matches = [None]
    for step in parse_target(locator):
        if step.scheme == "nth":
            matches = [matches[int(step.body)]]
        elif step.scheme == "css":
            assert step.body == "#save"
            matches = [place for place in tree.places if place.node.anchors]
        else:
            every = (found for scope in matches for found in Matcher.of(tree).match(step, scope))
            matches = list(dict.fromkeys(every))
    return matches


@seeded
@given(texts)
def test_a_quoted_text_is_one_string_and_reads_back(text):
    literal = quoted(text)
    assert re.fullmatch(STRING, literal)
    assert unquoted(literal) == "\n".join(map(without_controls, text.split("\n")))
