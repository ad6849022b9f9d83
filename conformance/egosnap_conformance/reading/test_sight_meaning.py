"""Meaning that is only visual: hints, struck and bold text, and which boxes are records."""

import pytest

from egosnap import Capability
from egosnap_conformance.helpers import lines

ICONS = "<style>i, svg, img { display: inline-block; width: 16px; height: 16px }</style>"


def hints(page):
    return [node.hint for node in page.snapshot().refs.values()]


@pytest.mark.quick
def test_a_nameless_button_gets_a_hint_that_is_never_its_name(show):
    sources = {
        "trash": '<button><i class="far fa-trash-alt fa-fw"></i></button>',
        "arrow left": '<button><svg><use href="/sprite.svg#icon-arrow-left"/></svg></button>',
        "delete": "<button><svg data-testid=DeleteIcon></svg></button>",
        "print": '<button><img src="/img/print_24.png"></button>',
        "basket": '<a href="/shop/basket?n=1"><i></i></a>',
        "Star this": '<button data-bs-title="Star this"><i class="bi bi-star"></i></button>',
        "collapse": '<button data-card-widget=collapse><i class="fa fa-minus"></i></button>',
        "close": "<button class=btn-close><i></i></button>",
    }
    snapshot = show(ICONS + "".join(sources.values())).snapshot()
    assert [(node.name, node.hint) for node in snapshot.refs.values()] == [("", h) for h in sources]
    assert lines(snapshot)[0] == '@ [button] hint="trash"'


def test_a_number_or_a_sign_is_too_little_of_a_name(show):
    page = show(f"""{ICONS}<a href=/n><i class="fa fa-bell"></i>15</a>
        <button class=close>×</button>
        <a href=/2 class=next>2</a> <button><i class="fa fa-save"></i> Keep</button>""")
    assert hints(page) == ["bell", "close", None, None]


def test_the_text_beside_a_nameless_field_is_its_hint_and_is_said_once(show):
    page = show("""
        <div><label>Phone:</label><div><input></div></div>
        <div><input type=checkbox> <span>Remember me</span></div>
        <div><input></div><h2>Delivery</h2>""")
    assert lines(page.snapshot()) == [
        '@ [input] hint="Phone"',
        '@ [checkbox] hint="Remember me"',
        "@ [input]",
        "## Delivery",
    ]


def test_a_field_in_a_table_takes_its_hint_from_its_column(show):
    page = show("""<table><tr><th><input type=checkbox><th>Tea<th>Kilos
        <tr><td><input type=checkbox id=check1><td>Assam<td><input></table>""")
    assert hints(page) == ["select all", "select row", "Kilos"]


def test_a_column_tells_the_like_controls_of_a_row_apart(show):
    box = "<td><input type=checkbox aria-label=Allow>"
    page = show(f"<table><tr><th>User<th>Read<th>Write <tr><td>Asha{box * 2}<tr><td>Ravi{box * 2}")
    last = list(page.snapshot().refs.values())[-1]
    assert last.loc.endswith('"Ravi"] >> role:checkbox[name="Allow"][column="Write"]')
    assert page.inspect(last.loc).ref == last.ref


def test_an_id_is_a_hint_only_if_it_says_more_than_the_role(show):
    assert hints(show("<input id=checkboxPrimary1 type=checkbox><input name=postCode2>")) == [
        None,
        "post code",
    ]


@pytest.mark.needs(Capability.LAYOUT)
def test_struck_text_is_marked(show):
    page = show("""<p>Now <s>₹90</s> ₹70</p><a href=/t><del>₹50</del> ₹40</a>
        <p style="text-decoration: line-through"><a href=/d>Done</a></p>""")
    assert lines(page.snapshot()) == [
        'Now [struck] "₹90" ₹70',
        '@ [link] "₹50 ₹40" struck="₹50"',
        '@ [link] "Done" struck',
    ]


@pytest.mark.needs(Capability.LAYOUT)
def test_the_bold_and_unread_rows_of_a_list_are_marked(show):
    page = show("""<style>a { display: block }</style>
        <table><tr><th>From<th>Subject <tr style="font-weight: 700"><td>Asha<td>Tea
          <tr><td>Ravi<td>Rice <tr class="row is-unread"><td>Mei<td>Salt</table>
        <div><a href=/1><b>New</b></a><a href=/2>Old</a><a href=/3>Older</a></div>""")
    assert lines(page.snapshot()) == [
        "[table]",
        "  | From | Subject",
        "  [bold] | Asha | Tea",
        "  | Ravi | Rice",
        "  [unread] | Mei | Salt",
        '@ [link] "New" bold',
        '@ [link] "Old"',
        '@ [link] "Older"',
    ]


def test_rows_are_not_bold_for_their_titles_or_when_all_are(show):
    page = show("""<ul><li><b>One</b><li><b>Two</b></ul>
        <ul><li><h3>A long title</h3>Short<li><h3>Tea</h3>A much longer description</ul>""")
    assert "bold" not in str(page.snapshot())


def test_boxes_with_the_same_controls_are_cards(show):
    page = show("""
        <div><div>Asha <button>Follow</button></div><div>Ravi <button>Unfollow</button></div></div>
        <section><div>Tea <input aria-label=Kilos></div>
          <div>Rice <input aria-label=Kilos></div></section>""")
    assert lines(page.snapshot()) == [
        '- Asha @ [button] "Follow"',
        '- Ravi @ [button] "Unfollow"',
        '- Tea @ [input] "Kilos"',
        '- Rice @ [input] "Kilos"',
    ]


def test_panels_form_groups_toolbars_and_paragraphs_are_no_cards(show):
    panel = "<div class=card><h3>{}</h3><button>Fold</button><ul>{}</ul></div>"
    item = "<li><a href=/f>Folder</a>"
    page = show(
        panel.format("Folders", item * 3)
        + panel.format("Labels", item * 2)
        + "<div class=group><label>Town</label><input placeholder=Type></div>" * 2
        + "<div class=tools><button>Up</button><button>Down</button></div>" * 2
        + "<p>This raises <a href=/error>an error</a>.</p>" * 2
    )
    assert page.snapshot().find("card") == []


@pytest.mark.needs(Capability.LAYOUT)
def test_lists_keep_their_numbers_and_a_breadcrumb_has_no_bullet(show):
    page = show("""<ol start=3><li>Boil<li>Pour</ol> <ul><li>Milk<li>Sugar</ul>
        <ul><li><a href=/>Home</a><li>Recipes</ul>""")
    assert lines(page.snapshot()) == [
        *("3. Boil", "4. Pour", "- Milk", "- Sugar"),
        *('@ [link] "Home"', "Recipes"),
    ]


def test_a_run_of_images_of_one_name_is_counted(show):
    star, empty = (f'<img alt="{alt}" width="9" height="9"> ' for alt in ("Star", "No star"))
    assert lines(show(f"<p>Rated {star * 4}{empty}").snapshot()) == [
        'Rated [img] "Star" ×4 [img] "No star"'
    ]


@pytest.mark.needs(Capability.LAYOUT)
def test_the_tooltip_of_an_icon_fonts_glyph_is_a_hint(show):
    page = show("""<style>i::before { content: "\\f068" }</style>
        <button title="Collapse"><i></i></button>""")
    assert lines(page.snapshot()) == ['@ [button] hint="Collapse"']
