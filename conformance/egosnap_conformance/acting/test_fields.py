"""Fill, select, check and press: the page gets the value, or the action raises."""

import re

import pytest

from egosnap import Capability, NotAcceptedError, NotActionableError, UnknownResultError, UsageError
from egosnap_conformance.helpers import HITS, hits, ref, refused, run

pytestmark = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)

SIZES = (
    '<select id="f" aria-label="Size"><option value="s">Small<option value="Small">Medium'
    '<option value="l" disabled>Large<optgroup label="More"><option value="xl">Huge</select>'
)


def logging(page, *types):
    log = "(e) => events.push(e.isTrusted ? e.key ?? e.type : 'untrusted')"
    run(page, f"window.events = []; for (const t of {list(types)}) addEventListener(t, {log})")
    return page


@pytest.mark.quick
def test_fill_replaces_the_text_with_trusted_input(show):
    page = logging(show('<input id="f" aria-label="Name" value="old">'), "input")
    page.fill(ref(page, "Name"), "चाय 🍵 \"<'>\\")
    assert page.evaluate("[f.value, [...new Set(events)]]") == ["चाय 🍵 \"<'>\\", ["input"]]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<input id="f" value="old">', ""),
        ('<input id="f" type="number" value="1">', "-2.5"),
        ('<input id="f" type="email" value="a@b.test">', "c@d.test"),
        ('<textarea id="f">old</textarea>', "one\n\n  two"),
        ('<div id="f" contenteditable><p>old</p><p><b>older</b></p></div>', "new"),
    ],
    ids=["emptied", "number", "email", "textarea", "editable"],
)
def test_fill_suits_each_kind_of_field(show, html, text):
    page = show(html)
    page.fill("#f", text)
    assert page.evaluate("f.value ?? f.innerText.trim()") == text


UNFILLABLE = {
    "read-only": '<input id="f" value="1" readonly>',
    "disabled": '<input id="f" value="1" disabled>',
    "hidden": '<input id="f" value="1" hidden>',
    "too-short": '<input id="f" value="1" maxlength="2">',
    "number": '<input id="f" value="1" type="number">',
    "checkbox": '<input id="f" value="1" type="checkbox">',
    "button": '<button id="f" value="1">Go</button>',
    "undone-by-the-page": '<input id="f" value="1" oninput="value = 1">',
    "behind-a-modal": '<input id="f" value="1"><dialog id="d"><input></dialog>'
    "<script>d.showModal()</script>",
}


@pytest.mark.parametrize("html", UNFILLABLE.values(), ids=UNFILLABLE)
def test_fill_is_refused_and_the_value_stays(show, html):
    page = show(html)
    with refused(page, NotActionableError):
        page.fill("#f", "words")
    assert page.evaluate("f.value") == "1"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        *[("-5", "5"), ("1.5", "15"), ("12.345", "12345"), ("abcdef", "abc"), ("", "my")],
        *[("1,000", "1.00"), ("$12.50", "1250"), ("250000", "1,250,000"), ("a+b@x.in", "ab@x.in")],
    ],
)
def test_fill_raises_if_the_page_changes_the_meaning(show, given, kept):
    page = show(f'<input id="f" value="x" oninput="value = \'{kept}\'">')
    with refused(page, NotAcceptedError):
        page.fill("#f", given)


def test_text_that_webdriver_takes_for_a_key_submits_nothing(show):
    page = show(
        '<form onsubmit="window.sent = true; return false">'
        '<input id="f" oninput="value = 1"></form>'
    )
    with refused(page, (NotAcceptedError, UsageError)):
        page.fill("#f", "a\ue006")
    assert not page.evaluate("window.sent")


def test_fill_says_when_the_page_reformats_the_text(show):
    page = show('<input id="f" oninput="value = value.toUpperCase()">')
    assert "AB12" in str(page.fill("#f", "ab12"))


def test_fill_does_not_claim_a_value_that_a_redrawn_field_lost(show):
    page = show('<p><input id="f" oninput="parentNode.innerHTML = \'<input id=f>\'"></p>')
    try:
        said = str(page.fill("#f", "tea"))
    except (NotAcceptedError, UnknownResultError) as error:
        said = str(error)
    assert re.search("not be read back|did not keep|snapshot", said)


@pytest.mark.needs(Capability.FRAMES)
def test_fill_and_press_reach_a_cross_site_frame(open_page):
    page = open_page("frames/outer.html")
    holder = ref(page, "Holder")
    page.fill(holder, "Asha")
    page.press("!")
    assert page.inspect(holder).value == "Asha!"


@pytest.mark.quick
def test_select_chooses_by_label_and_fires_one_change(show):
    page = logging(show(SIZES), "change")
    page.select(ref(page, "Size"), "Huge")
    assert page.evaluate("[f.value, events.length]") == ["xl", 1]
    assert page.inspect("#f").value == "Huge"


def test_select_prefers_a_label_to_a_value(show):
    page = show(SIZES)
    page.select("#f", "xl")
    page.select("#f", "Small")
    assert page.evaluate("f.value") == "s"


def test_select_sets_exactly_the_options_given_of_many(show):
    page = show('<select id="f" multiple><option selected>A<option>B<option>C</select>')
    page.select("#f", ["B", "C"])
    assert page.evaluate("[...f.selectedOptions].map((option) => option.text)") == ["B", "C"]


@pytest.mark.parametrize("label", ["Tiny", "Large"], ids=["missing", "disabled"])
def test_select_refuses_an_option_and_lists_the_others(show, label):
    page = show(SIZES)
    with refused(page, NotAcceptedError, "Medium"):
        page.select("#f", label)
    assert page.evaluate("f.value") == "s"


def test_select_raises_if_the_page_undoes_it(show):
    page = show(SIZES + "<script>f.onchange = () => (f.value = 's')</script>")
    with refused(page, NotAcceptedError):
        page.select("#f", "Huge")


def test_select_works_when_the_page_blocks_keys(show):
    page = show(SIZES + "<script>f.onkeydown = () => false</script>")
    page.select("#f", "Huge")
    assert page.evaluate("f.value") == "xl"


COMBOBOX = """
<button id="f" role="combobox" aria-label="Colour" aria-expanded="false"
  onclick="list.hidden = false; ariaExpanded = 'true'">Dark red</button>
<div id="list" role="listbox" hidden onclick="hidden = true; f.ariaExpanded = 'false'; %s">
  <div role="option">Dark red</div><div role="option">Red</div>
</div>
"""


def test_select_opens_a_drawn_combobox_and_clicks_the_option(show):
    page = show(COMBOBOX % "f.textContent = event.target.textContent")
    page.select(ref(page, "Colour"), "Red")
    assert page.evaluate("f.textContent") == "Red"


def test_select_raises_if_a_drawn_combobox_keeps_a_longer_option(show):
    page = show(COMBOBOX % "")
    with refused(page, (NotAcceptedError, UnknownResultError)):
        page.select(ref(page, "Colour"), "Red")


@pytest.mark.quick
def test_check_and_uncheck_click_only_when_they_must(show):
    page = show(HITS + '<label><input id="f" type="checkbox"> Gift</label>')
    gift = ref(page, "Gift")
    page.check(gift)
    page.check(gift)
    assert page.evaluate("[f.checked, hits]") == [True, ["f"]]
    page.uncheck(gift)
    assert page.evaluate("[f.checked, hits]") == [False, ["f", "f"]]


def test_check_sets_a_radio_button_a_switch_and_a_mixed_box(show):
    page = show(
        '<input type="radio" name="r" checked><input type="radio" name="r" id="radio">'
        '<input type="checkbox" id="mixed"><script>mixed.indeterminate = true</script>'
        '<button id="dark" role="switch" aria-checked="false" '
        "onclick=\"setAttribute('aria-checked', 'true')\">Dark</button>"
    )
    for target in ("#radio", "#mixed", "#dark"):
        page.check(target)
    states = "[radio.checked, mixed.checked, dark.getAttribute('aria-checked')]"
    assert page.evaluate(states) == [True, True, "true"]
    with refused(page, NotActionableError):
        page.uncheck("#radio")


def test_check_avoids_a_link_in_the_label_of_a_hidden_box(show):
    page = show(
        HITS + '<label><input id="f" type="checkbox" hidden>I accept '
        '<a id="terms" href="#terms">the long and winding terms</a></label>'
    )
    page.check(page.snapshot().find("checkbox")[0])
    assert page.evaluate("f.checked")
    assert "terms" not in hits(page)


@pytest.mark.parametrize(
    "html",
    [
        '<input id="f" type="checkbox" onclick="return false">',
        '<button id="f">Go</button>',
    ],
    ids=["prevented", "no-checkbox"],
)
def test_check_raises_if_nothing_is_checked(show, html):
    page = show(html)
    with refused(page, NotActionableError):
        page.check("#f")


def test_check_does_not_claim_a_box_that_was_redrawn_unchecked(show):
    page = show('<input type="checkbox" onclick="outerHTML = \'<input type=checkbox>\'">')
    try:
        said = str(page.check("input"))
    except (NotAcceptedError, UnknownResultError) as error:
        said = str(error)
    assert not said.startswith("checked")


@pytest.mark.quick
def test_press_sends_a_trusted_key_to_its_target(show):
    page = show(HITS + '<input autofocus><button id="go">Go</button>')
    logging(page, "keydown").press("Enter", ref(page, "Go"))
    assert page.evaluate("[events, hits]") == [["Enter"], ["go"]]


def test_press_without_a_target_follows_the_focus(show):
    page = show('<input id="a"><input id="b">')
    page.press("x", "#a")
    page.press("Tab")
    page.press("y")
    assert page.evaluate("[a.value, b.value]") == ["x", "y"]


def test_a_chord_holds_its_modifier_and_lets_it_go(show):
    page = show('<input id="f">')
    page.fill("#f", "old")
    page.press("ControlOrMeta+a", "#f")
    page.press("n", "#f")
    assert page.evaluate("f.value") == "n"


def test_press_on_what_takes_no_focus_sends_the_key_nowhere_else(show):
    page = show('<input id="f"><p>Words</p>')
    page.fill("#f", "old")
    with refused(page, NotActionableError):
        page.press("x", "p")
    assert page.evaluate("f.value") == "old"


def test_an_unknown_key_is_refused(show):
    with pytest.raises(UsageError, match="Enter"):
        show("<input>").press("Entr", "input")
