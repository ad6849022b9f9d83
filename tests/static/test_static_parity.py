"""The static backend reads a page as Chromium does, when both have only its HTML.

A Content Security Policy keeps scripts, style sheets and images from the browser. Like the static
backend, it still applies HTML's own styles and each element's `style` attribute.
"""

import contextlib
import difflib
from pathlib import Path

import attrs
import pytest

from benchmarks import pages as benchmark
from egosnap_conformance.helpers import lines
from egosnap_conformance.site import PAGES as CONFORMANCE
from egosnap_conformance.site import Site

OWN = sorted((Path(__file__).parent / "pages").glob("*.html"))
ICONS = b"<style nonce=icons>:is(a, a *, [role])[class]::before {content: ''; position: absolute}"
"""The static backend assumes that a style sheet draws an icon in an empty link that has a class.
This makes that true in the browser, which would otherwise drop the link for having no size."""
DIFFERENCES = {
    # A browser loads a lazy frame when it is scrolled to. With no viewport, it is loaded at once.
    "cases/lazy-frame.html": [
        '- @ [frame] "Comments" loc=role:frame[name="Comments"]'
        " unread: not loaded until it is scrolled to",
        '+ [frame] "Comments"',
        '+ @ [button] "Write a comment"'
        ' loc=role:frame[name="Comments"] >> role:button[name="Write a comment"]',
    ],
    # Only layout tells that a box overflows, and so can be scrolled.
    "refs/watched.html": ["- @ [pane] below=6.5x loc=css:#pane"],
}
"""The lines that only Chromium (-) or only the static backend (+) gives, and why."""


class BareSite(Site):
    def _respond(self, target):
        response = super()._respond(target)
        policy = (
            "default-src 'none'; style-src-attr 'unsafe-inline'; style-src-elem 'nonce-icons';"
            f" frame-src data: {self.origin} {self.other_origin}"
        )
        headers = {**response.headers, "Content-Security-Policy": policy}
        return attrs.evolve(response, body=response.body + ICONS, headers=headers)


@pytest.fixture(scope="module")
def bare():
    with contextlib.closing(BareSite()) as served:
        yield served


@pytest.fixture(scope="module")
def tab(chromium):
    page = chromium.open("about:blank")
    yield page
    page.close()


@pytest.fixture
def compare(static, tab):
    def read(page):
        snapshot = page.snapshot(urls=True, locators=True)
        return [snapshot.title, snapshot.url, *lines(snapshot)]

    def both(url, differences=None):
        tab.goto(url)
        expected, taken = read(tab), read(static.open(url))
        if differences:
            # A line that only one has changes the indentation of those inside it.
            diff = difflib.ndiff(*([line.strip() for line in each] for each in (expected, taken)))
            assert sorted(line for line in diff if line[0] in "+-") == sorted(differences)
        else:
            assert taken == expected

    return both


@pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)
def test_a_page_of_hard_cases(compare, bare, path):
    compare(bare.add(path.read_bytes()))


@pytest.mark.parametrize(
    "path", sorted(path.relative_to(CONFORMANCE).as_posix() for path in CONFORMANCE.rglob("*.html"))
)
def test_a_conformance_page(compare, bare, path):
    compare(bare.url(path), DIFFERENCES.get(path))


@pytest.mark.parametrize("page", benchmark.PAGES + benchmark.OTHER_SCRIPTS, ids=lambda p: p.name)
def test_a_benchmark_page(compare, bare, page):
    compare(bare.add((page.site.folder() / page.path).read_bytes()))


def test_ids_and_rows_are_judged_by_their_form(static):
    """The browser reads this page alike, as `test_a_page_of_hard_cases` shows."""
    taken = lines(static.open(OWN[0].with_name("guesses.html")).snapshot(locators=False))
    assert taken[taken.index("## Rows") + 1 : taken.index("## Styles")] == [
        "Ada",
        '@ [button] "Call"',
        '- Grace @ [button] "Write"',
        "## Ids",
        "@ [radio]",
        '@ [input] hint="postcode"',
        '@ [input] hint="warning level"',
        '@ [input] hint="nickname"',
    ]


@pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)
def test_every_locator_finds_its_own_control(static, path):
    page = static.open(path)
    refs = page.snapshot().refs
    assert refs
    assert [page.inspect(node.loc).ref for node in refs.values()] == list(refs)
