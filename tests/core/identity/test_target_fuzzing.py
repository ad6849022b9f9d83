"""Whatever is given as a target is understood, or refused as malformed."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import egosnap
from egosnap._identity.selectors import _FILTERS, Step, parse_target
from egosnap._model.text import printable

seeded = settings.get_profile("core")
WORDS = [
    *("loc=", "css:", "xpath=", "xpath:", "text=", "text:", "role:", "href:", "mine:", "ref="),
    *("@", "@1", "nth=", "xy=", "1,2", "-1", "0", "9" * 20, "٣", "button", "row", "Edit", "//a"),
    *(" >> ", ">>", ">", " ", "\n", '"', "'", "\\", "[", "]", "=", "[own]", "[name=", "[has="),
    *("[href=", "[name*=", "http://[", "\x00", "\x1b", "\x1a", "\u202e", "\ud800", "चाय", "(", "*"),
    *(":not(", ":has(", ":nth-child(", ")", "::before", "|", ",", "#", ".", "/@href", "text()"),
]
anything = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8).map("".join)
text = anything.map(printable)
role = st.builds(
    Step,
    st.just("role"),
    st.sampled_from(["button", "row", "link", "doc-note"]),
    st.lists(st.tuples(st.sampled_from(_FILTERS), text), max_size=3).map(
        lambda pairs: tuple((key, "" if key == "own" else value) for key, value in pairs)
    ),
)
phrase = st.builds(Step, st.sampled_from(["text", "href", "mine"]), text.filter(bool))
chains = st.lists(role | phrase, min_size=1, max_size=3).map(tuple)


def written(steps):
    return "loc=" + " >> ".join(map(str, steps))


@seeded
@given(st.sampled_from(["", "loc=", "role:row", "a >> "]), anything)
def test_any_text_parses_and_prints_back_or_is_malformed(start, rest):
    try:
        steps = parse_target(start + rest)
    except egosnap.MalformedTargetError as error:
        message = str(error)
    else:
        assert written(parse_target(written(steps))) == written(steps)
        message = ""
    assert message.isprintable()


@seeded
@given(chains)
def test_page_text_in_a_locator_stays_text(steps):
    assert parse_target(written(steps)) == steps


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("targets") / "orders.html"
    path.write_text("<table><tr><td>#1<td><a href=a>Edit</a><tr><td>#2<td><button>Edit</table>")
    with egosnap.launch(backend="static") as browser:
        yield browser.open(path)


@seeded
@given(st.sampled_from(["", "xpath=", "href:", "text:", "tr >> "]), anything | chains.map(written))
def test_looking_up_any_target_raises_only_our_errors(page, start, rest):
    with contextlib.suppress(egosnap.EgosnapError):
        page.inspect(start + rest)


@pytest.mark.parametrize("start", ["role:a[name=", "role:a[name", "text=a", "@1", "a >>", "xy="])
def test_a_long_run_of_spaces_is_read_without_backtracking(start):
    with contextlib.suppress(egosnap.MalformedTargetError):
        assert parse_target(start + " " * 100_000 + "x")
