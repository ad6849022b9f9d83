"""Roles, names, values and states, as HTML-AAM, WAI-ARIA and accname give them."""

import pytest

from egosnap import Capability
from egosnap_conformance.helpers import lines, ref, run


@pytest.mark.quick
def test_native_states(show):
    page = show("""
        <label><input type=checkbox checked> Gift wrap</label>
        <label><input type=radio> Post</label>
        <input aria-label=Code value=A7 readonly required>
        <fieldset disabled><legend>Extras</legend><button>Add</button></fieldset>
        <details><summary>Terms</summary>Folded away</details>
        <details open><summary>Returns</summary>Within a week</details>""")
    assert lines(page.snapshot()) == [
        '@ [checkbox] "Gift wrap" checked',
        '@ [radio] "Post"',
        '@ [input] "Code" value="A7" readonly required',
        '[group] "Extras"',
        '  @ [button] "Add" disabled',
        '@ [button] "Terms" collapsed',
        '@ [button] "Returns" expanded',
        "Within a week",
    ]


def test_aria_states(show):
    page = show("""
        <div role=checkbox aria-checked=mixed>All</div>
        <button aria-pressed=true>Bold</button>
        <button aria-pressed=false aria-expanded=false>Style</button>
        <div role=tab aria-selected=true>Home</div>
        <a href=/ aria-current=page>Here</a> <a href=/x aria-current=false>There</a>
        <div aria-disabled=true><div role=switch aria-checked=true>Sound</div></div>
        <div role=slider aria-label=Heat aria-valuenow=2 aria-valuetext=warm aria-valuemin=0
          aria-valuemax=3 style="height: 9px"></div>""")
    assert lines(page.snapshot()) == [
        '@ [checkbox] "All" mixed',
        '@ [button] "Bold" pressed',
        '@ [button] "Style" collapsed',
        '@ [tab] "Home" selected',
        '@ [link] "Here" current',
        '@ [link] "There"',
        '@ [switch] "Sound" checked disabled',
        '@ [slider] "Heat" value="warm" min=0 max=3',
    ]


def test_an_invalid_field_gives_its_message_once(show):
    page = show("""
        <label>Email <input aria-invalid=true aria-describedby=why></label>
        <p id=why>That address is taken.</p>""")
    assert lines(page.snapshot()) == ['@ [input] "Email" invalid error="That address is taken."']


@pytest.mark.needs(Capability.SCRIPTS)
def test_states_that_only_a_script_can_set(show):
    page = show("<input type=checkbox aria-label=All><input aria-label=Age>")
    run(
        page,
        """const [all, age] = document.querySelectorAll("input");
        all.indeterminate = true; age.value = "7";
        age.setCustomValidity("Too young"); age.focus()""",
    )
    assert lines(page.snapshot()) == [
        '@ [checkbox] "All" mixed',
        '@ [input] "Age" value="7" invalid focused error="Too young"',
    ]


def test_a_select_shows_its_choice_and_folds_a_long_list(show):
    days = "".join(f"<option>{day}</option>" for day in range(1, 32))
    snapshot = show(f"""
        <select aria-label=Tea><option>Assam<option selected>Nilgiri<option disabled>Gone</select>
        <select aria-label=Day>{days}</select>""").snapshot()
    assert lines(snapshot) == [
        '@ [combobox] "Tea" value="Nilgiri" options=["Assam","Nilgiri"]',
        '@ [combobox] "Day" value="1" options=["1","2","3","4","5","6","7","8","9","10"]'
        " (+21 more: within=@)",
    ]
    assert len(snapshot.find(name="Day")[0].options) == 31


def test_special_fields_show_their_kind(show):
    page = show("""
        <input type=date aria-label=Due value=2030-01-31>
        <input type=range aria-label=Heat min=1 max=5 value=2>
        <input type=file aria-label=Photo>
        <input aria-label=Town placeholder="e.g. Pune">""")
    assert lines(page.snapshot()) == [
        '@ [input] "Due" value="2030-01-31" type=date',
        '@ [slider] "Heat" value="2" type=range min=1 max=5',
        '@ [button] "Photo" type=file',
        '@ [input] "Town" placeholder="e.g. Pune"',
    ]


def test_each_source_of_a_name_gives_way_to_the_one_before(show):
    snapshot = show("""
        <span id=first hidden>First</span>
        <button aria-labelledby=first aria-label=Second>Fourth</button>
        <label>Third <input aria-label=Second></label>
        <label>Third <input title=Fifth></label>
        <button title=Fifth aria-label=" "><img alt=Fourth><span hidden>No</span></button>
        <input title=Fifth placeholder=Sixth> <input placeholder=Sixth>""").snapshot()
    names = [node.name for node in snapshot.refs.values()]
    assert names == ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"]


def test_the_first_known_role_counts_and_a_control_cannot_give_its_role_up(show):
    snapshot = show("""
        <div role="fancy BUTTON link">One</div> <button role=presentation>Two</button>
        <a>No address</a> <input type=search aria-label=Three>""").snapshot()
    assert [node.role for node in snapshot.refs.values()] == ["button", "button", "searchbox"]


def test_the_text_of_a_comboboxs_choice_is_no_second_field(show):
    page = show("""<span role=combobox aria-label=State aria-expanded=false>
        <span role=textbox aria-readonly=true>Goa</span></span>""")
    assert lines(page.snapshot()) == ['@ [combobox] "State" value="Goa" collapsed']


def test_secret_values_are_masked_wherever_they_could_show(show):
    snapshot = show("""
        <label><input type=checkbox> Use <input type=password aria-label=Key value=s3cret></label>
        <input aria-label=Card autocomplete="billing cc-number" value=s3cret>
        <input aria-label=Code autocomplete=one-time-code value=s3cret>
        <input aria-label=Empty type=password>""").snapshot()
    assert "s3cret" not in repr(snapshot.to_dict())
    assert str(snapshot).count("value=(hidden)") == 3


@pytest.mark.needs(Capability.INPUT)
def test_a_password_stays_masked_when_the_page_shows_it(show):
    page = show("""<input type=password aria-label=Key value=s3cret>
        <button onclick="previousElementSibling.type = 'text'">Show</button>""")
    assert "s3cret" not in str(page.click(ref(page, "Show")))
    assert lines(page.snapshot())[0] == '@ [input] "Key" value=(hidden)'


@pytest.mark.parametrize(
    ("box", "entry"),
    [
        ("ul", "<li>{}"),
        ("table", "<tr><td>Crew<td>{}<td><a href=/edit>Edit</a>"),
        ("div", "<div><h3>{}</h3><p>On the day shift</p></div>"),
        ("nav", "{}"),
    ],
    ids=["list", "column", "cards", "bar"],
)
def test_a_class_that_every_entry_in_use_has_marks_none_as_chosen(show, box, entry):
    def menu(*classes):
        links = (f"<a href=/{n} class='{it}'>Item {n}</a>" for n, it in enumerate(classes))
        page = show(f"<{box}>{''.join(map(entry.format, links))}</{box}>")
        return [node.name for node in page.snapshot().refs.values() if "chosen" in node.states]

    assert menu("active", "disabled", "active") == []
    assert menu("", "disabled", "active") == ["Item 2"]
    assert menu("disabled", "active", "disabled") == ["Item 1"]


@pytest.mark.parametrize("entry", ["{}", "<span>{}</span>"], ids=["bare", "wrapped"])
def test_cards_that_each_open_on_their_first_tab_show_it_as_chosen(show, entry):
    tabs = ("<a href=/code class=active>Code</a>", "<a href=/preview>Preview</a>")
    page = show(f"<section><div>{' '.join(map(entry.format, tabs))}</div></section>" * 3)
    chosen = [node.name for node in page.snapshot().refs.values() if "chosen" in node.states]
    assert chosen == ["Code"] * 3


def test_rich_text_says_which_words_are_formatted(show):
    page = show("""<div contenteditable aria-label=Note>Shut on <b>Friday</b> and
        <strong><em>Monday</em></strong>: <a href=/hours>hours</a></div>""")
    (note,) = page.snapshot().find("textbox")
    assert note.details == {"bold": "Friday · Monday", "italic": "Monday", "linked": "hours"}


def test_a_button_that_marks_as_unread_is_not_unread(show):
    assert lines(show("<button class=unread style='display: block'>Mark</button>").snapshot()) == [
        '@ [button] "Mark"'
    ]


@pytest.mark.needs(Capability.LAYOUT)
def test_a_field_put_far_above_a_pane_is_not_offered(show):
    page = show("""<div style="position: relative; overflow: auto; height: 80px">
        <div style="position: absolute; top: -2000px"><input aria-label=Trap></div>
        <input aria-label=Name></div>""")
    assert [node.name for node in page.snapshot().refs.values()] == ["Name"]
