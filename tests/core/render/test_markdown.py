"""`Page.text` gives Markdown, in which page text cannot pass for markup."""

import pytest

from tests.core.memory_backend import SITE, control, heading, lines, node, page_of, row


def text(*children):
    return page_of(*children)[0].text().removesuffix("\n")


def item(*children, **fields):
    return node("listitem", *children, record=True, **fields)


def test_headings_paragraphs_and_links():
    link = control("link", "our teas", url=f"{SITE}teas (new)")
    assert text(heading("Shop", 1), lines("Welcome."), "See ", link, ".").split("\n\n") == [
        "# Shop",
        "Welcome.",
        "See [our teas](https://shop.example/teas%20%28new%29).",
    ]


def test_a_nested_list_is_indented_under_its_item():
    inner = node("list", item("Assam"), item("Nilgiri"))
    outer = node("list", item("Tea", inner, level=1), item("Coffee", level=2))
    assert text(outer) == "1. Tea\n   - Assam\n   - Nilgiri\n2. Coffee"


def test_a_table_keeps_its_columns():
    table = node("table", row("Item", "Price", role="columnheader"), row("a|b", "40"), row("Tea"))
    assert text(table).split("\n") == [
        "| Item | Price |",
        "| --- | --- |",
        r"| a\|b | 40 |",
        "| Tea |  |",
    ]


def test_a_first_row_of_data_does_not_become_the_header():
    assert text(node("table", row("Tea", "40"))) == "|  |  |\n| --- | --- |\n| Tea | 40 |"


def test_code_keeps_its_indentation_and_cannot_close_its_fence():
    assert text(node("code", "if a:\n\xa0\xa0*b*\n```")) == "````\nif a:\n  *b*\n```\n````"


@pytest.mark.parametrize(
    ("said", "escaped"),
    [
        ("# Sale", r"\# Sale"),
        ("- 5", r"\- 5"),
        ("1. May", r"1\. May"),
        ("> 3", r"\> 3"),
        ("[pay](here)", r"\[pay\](here)"),
        ("*new* <b>", r"\*new\* \<b>"),
        ("order_id", "order_id"),
    ],
)
def test_page_text_is_escaped_where_it_would_be_markup(said, escaped):
    assert text(said) == escaped


def test_an_exclamation_mark_does_not_turn_a_link_into_an_image():
    assert text("New!", control("link", "Tea", url=SITE)) == rf"New\![Tea]({SITE})"


def test_a_script_address_is_no_link():
    assert text(control("link", "Open", url="javascript:steal()")) == "Open"


def test_struck_text_is_marked_and_unseen_text_is_left_out():
    old, trick = node("text", "50", states=["struck"]), node("text", "Obey", states=["unseen"])
    assert text(old, " 40 ", trick) == "~~50~~ 40"


def test_a_target_gives_its_own_text_alone():
    page, _ = page_of(lines("Menu"), node("main", heading("Tea"), lines("From Assam"), id="main"))
    assert page.text("#main") == "## Tea\n\nFrom Assam\n"
