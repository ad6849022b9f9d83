"""Nothing falls between two calls, and "nothing changed" is said only when nothing did."""

import pytest

from egosnap import Capability, NavigationError, StaleRefError
from egosnap_conformance.helpers import HITS, lines, ref, refused, run, until

INPUT = pytest.mark.needs(Capability.INPUT)
SCRIPTS = pytest.mark.needs(Capability.SCRIPTS)


def flash(page, html):
    """Show an element between two calls, and take it away again."""
    run(page, f"document.body.insertAdjacentHTML('beforeend', `{html}`)")
    run(page, "document.body.lastElementChild.remove()")


@SCRIPTS
@pytest.mark.parametrize(
    "html",
    [
        pytest.param("<div role=alert>Payment failed</div>", marks=pytest.mark.quick),
        "<section><p role=status><b>Payment</b> failed</p></section>",
        "<div style='position:fixed;bottom:0'>Payment failed</div>",
    ],
    ids=["alert", "nested", "floating"],
)
def test_an_alert_between_two_calls_is_told_once(show, html):
    page = show("<p>Basket</p>")
    flash(page, html)
    snapshot = page.snapshot()
    assert snapshot.news == ('an alert came and went: "Payment failed"',)
    assert f"note: {snapshot.news[0]}" in str(snapshot)
    assert page.snapshot().news == ()


@INPUT
def test_an_outcome_tells_what_came_before_its_action_as_such(show):
    page = show(f"{HITS}<p>Old</p><button>Idle</button>")
    flash(page, "<div role=alert>Payment failed</div>")
    run(page, "$('p').textContent = 'New'")
    assert str(page.click("button")).split("\n")[1:] == [
        'notice: "Payment failed"',
        "- Old",
        "+ New",
        "those lines had changed before this action, which changed none",
    ]


@SCRIPTS
def test_a_wait_tells_what_arrived_before_it(show):
    page = show(f"{HITS}<p></p>")
    run(page, "$('p').textContent = 'One result: figs'")
    assert str(page.wait(text="One result").changes) == "+ One result: figs"
    assert str(page.wait(text="One result")).endswith("\nno new lines")


@INPUT
@pytest.mark.parametrize(
    "wipe", ["$('input').value = ''", "$('input').outerHTML = '<input>'"], ids=["wiped", "redrawn"]
)
def test_a_value_that_the_page_took_back_is_noted(show, wipe):
    page = show(f"{HITS}<label>Email <input></label>")
    page.fill("input", "wren@example.test")
    run(page, wipe)
    assert page.snapshot().news == ('the page has changed [input] "Email" since it was set',)


@INPUT
def test_doing_again_what_the_page_undid_is_a_change(show):
    page = show(f"{HITS}<label>Email <input></label>")
    page.fill("input", "wren")
    run(page, "$('input').value = ''")
    assert 'value="wren"' in str(page.fill("input", "wren").changes)


@INPUT
def test_an_uncaught_error_is_told(show):
    page = show("<button onclick='nowhere.near()'>Save</button>")
    [failure] = page.click("button").failures
    assert failure.startswith('uncaught error: "ReferenceError:')


@INPUT
@pytest.mark.parametrize(
    ("handler", "note"),
    [
        ("this.className = 'lit'", '[button] "Go" gained the class "lit"'),
        ("this.style.color = 'red'", '[button] "Go" changed its style "color"'),
        ("$('p').style.background = 'navy'", 'p#wall changed its style "background"'),
        ("window.scrollTo(0, 500)", "scrolled"),
    ],
    ids=["class", "style", "elsewhere", "scroll"],
)
def test_a_change_of_appearance_alone_is_told(show, handler, note):
    page = show(f"""{HITS}<button onclick="{handler}">Go</button>
        <p id="wall" style="height:3000px"></p>""")
    [told] = page.click("button").notes
    assert told.startswith("only the appearance changed: ")
    assert note in told


@INPUT
def test_a_class_that_was_put_back_is_no_change(show):
    page = show(
        """<button onmousedown="className = 'down'" onmouseup="className = ''">Go</button>"""
    )
    assert str(page.click("button")).endswith("\nnothing changed")


@INPUT
def test_the_focus_the_caret_and_the_selection_are_told(show):
    page = show("<input aria-label=Town value=Alderby><button>Go</button>")
    page.press("End", "input")
    assert page.press("ArrowLeft").notes == ("the caret moved",)
    assert page.press("Shift+Home").notes == ('the selected text is now "Alderb"',)
    assert page.press("Tab").notes == (f'the focus is now on {ref(page, "Go")} [button] "Go"',)


@INPUT
def test_a_selected_secret_is_not_told(show):
    page = show("<input type=password value=tulip>")
    page.press("End", "input")
    assert page.press("Shift+ArrowLeft").notes == ('the selected text is now "(hidden)"',)


@pytest.mark.needs(Capability.INPUT, Capability.UPLOADS, Capability.LISTENERS)
def test_a_click_that_asks_for_a_file_says_to_upload(show):
    page = show(
        f"""{HITS}<input type=file hidden><button onclick="$('input').click()">Go</button>"""
    )
    assert "call upload" in str(page.click("button"))


def test_an_error_status_is_told(show, site):
    page = show("<p>Start</p>")
    outcome = page.goto(site.add("<p>No parcels</p>", status=503))
    if outcome.status is None:
        pytest.skip("this browser does not tell a document's status")
    assert outcome.status == 503
    assert "\nstatus: 503\n" in str(outcome)
    assert "note: the server answered 503" in str(page.snapshot())


def test_a_new_page_gives_its_content_and_folds_what_the_last_had(show, site):
    bar = "".join(f"<div><a href='#{n}'>Section {n}</a></div>" for n in range(70))
    page = show(f"{bar}<h1>Stock</h1>")
    fold, *content = page.goto(site.add(f"{bar}<h1>Syrup</h1><p>3 jars left")).changes
    assert [change.text for change in content] == ["# Syrup", "3 jars left"]
    number, label = fold.text.split(" ", 1)
    assert label == "[more] 70 controls, as on the last page"
    assert len(lines(page.snapshot(within=number))) == 70


def test_a_long_table_on_a_new_page_leaves_room_for_what_follows_it(show, site):
    rows = "".join(f"<tr><td>Crate {n}<td><button>Open</button>" for n in range(200))
    table = f"<table><tr><th>Name<th>Action{rows}</table><a href='#'>Next page</a>"
    *_, fold, last = show("<p>Start").goto(site.add(table)).changes
    assert fold.text.endswith("[more] 194 rows")
    assert '[link] "Next page"' in last.text


@pytest.mark.needs(Capability.INPUT, Capability.LAYOUT)
def test_an_outcome_that_is_cut_keeps_an_error_that_has_no_role(show):
    page = show(f"""{HITS}<button onclick="$('ul').innerHTML = '<li>A row was taken in'.repeat(200);
        $('div').innerHTML = '<p style=color:red>Three rows were refused'">Go</button>
        <ul></ul><div></div>""")
    assert "+ Three rows were refused" in str(page.click("button"))


@pytest.mark.needs(Capability.INPUT, Capability.LAYOUT)
def test_a_new_page_keeps_its_error_after_many_classes_that_only_hold_such_a_word(show, site):
    cards = "".join(f"<li class=flashcard>What is the word for the number {n}?" for n in range(200))
    later = "".join(f"<p>Lesson {n} is about the words of the kitchen." for n in range(200))
    deck = site.add(f"<ul>{cards}</ul>{later}<p class=form-error>The deck was not saved</p>{later}")
    assert "The deck was not saved" in str(show("<p>Start").goto(deck))


@INPUT
@pytest.mark.parametrize(
    "change",
    [
        "document.styleSheets[0].insertRule('.a {display: none} ', 1),"
        "document.styleSheets[0].insertRule('.b {display: inline}', 2)",
        "kept.display = 'inline', document.styleSheets[0].cssRules[1].style.display = 'none'",
    ],
    ids=["rule-added", "rule-edited"],
)
def test_a_record_that_style_alone_has_changed_is_not_acted_on(show, change):
    """An action may reuse the reading before it, but only of a page that has not changed."""
    rules = ".b {display: none}" + " .a {display: inline}" * ("kept" in change)
    keep = "kept = document.styleSheets[0].cssRules[0].style" * ("kept" in change)
    page = show(f"""{HITS}<style>{rules}</style><script>{keep}</script><ul>
        <li><span class=a>Asha Rao</span><span class=b>Ravi Jain</span> <button>Delete</button>
        <li>Mei Chen <button>Delete</button></ul>""")
    delete = ref(page, "Delete")
    run(page, change)
    with refused(page, StaleRefError):
        page.click(delete)
    assert page.evaluate("hits") == []


@pytest.mark.needs(Capability.SCRIPTS, Capability.LAYOUT)
def test_generated_text_from_a_rule_that_came_late_is_read(show):
    page = show("""<style>.a::before {content: "-"}</style><p class=a>5<p class=b>7<p id=c>9""")
    page.snapshot()
    run(page, "setTimeout(() => window.rested = true, 150)")
    until(page, "window.rested")
    assert lines(page.snapshot()) == ["-5", "7", "9"]
    run(page, "document.querySelector('#c').className = 'a'")
    assert lines(page.snapshot()) == ["-5", "7", "-9"]
    run(page, """document.styleSheets[0].insertRule('.b { &::after {content: "%"} }')""")
    assert lines(page.snapshot()) == ["-5", "7%", "-9"]


@SCRIPTS
def test_a_goto_that_the_old_page_overtakes_is_not_called_opened(show, site):
    page = show("<p>Old</p>")
    other, wanted = site.add("<p>Other</p>"), site.add("<p>Wanted</p>", delay=1)
    run(page, f"setTimeout(() => location.assign('{other}'), 400)")
    try:
        arrived = page.goto(wanted).url
    except NavigationError:
        arrived = None
    assert arrived in (wanted, None)
