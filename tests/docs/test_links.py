"""Whatever points at a file of the project, or at a heading in one, finds it."""

import re
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.docs.guides import ROOT

FOLDERS = [
    "benchmarks",
    "conformance",
    "docs",
    "egosnap",
    "examples",
    "plugins",
    "scripts",
    "tests",
]
FILES = [
    path
    for path in [*ROOT.iterdir(), *(p for name in FOLDERS for p in (ROOT / name).rglob("*"))]
    if path.is_file() and path.suffix in ("", ".cfg", ".js", ".md", ".py", ".sh", ".toml", ".yml")
]
MARKDOWN = {
    path: MarkdownIt().enable("table").parse(path.read_text("utf-8"))
    for path in FILES
    if path.suffix == ".md"
}


def anchors(page):
    """Return the ids that GitHub gives to a page's headings."""
    tokens = MARKDOWN[page]
    titles = [tokens[i + 1].content for i, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def relative_links(page):
    for token in MARKDOWN[page]:
        for child in token.children or ():
            address = child.attrs.get("href") or child.attrs.get("src")
            if address and not urlsplit(address).scheme:
                yield unquote(address)


def exists(page, link):
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_leads_to_a_file_and_a_heading():
    links = [(page, link) for page in MARKDOWN for link in relative_links(page)]
    assert links
    assert [f"{page}: {link}" for page, link in links if not exists(page, link)] == []


def test_every_page_that_the_source_names_exists():
    named = [
        (path, name)
        for path in FILES
        for name in re.findall(r"\bdocs/[\w/-]+\.md\b", path.read_text("utf-8", "replace"))
    ]
    assert named
    assert [f"{path}: {name}" for path, name in named if not (ROOT / name).exists()] == []
