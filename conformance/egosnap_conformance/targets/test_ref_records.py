"""What a ref is bound to: its element, and all that says which record that serves.

Each case is a page, whose control `meant` is the one in hand, and a change to that page.
"""

import re

import pytest

from egosnap import Capability, StaleRefError
from egosnap_conformance.helpers import HITS, hits, ref, run

pytestmark = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)

MEANT = '<button data-probe="meant">Delete</button>'
OTHER = "<button>Delete</button>"
SET_UP = """
  window.meant = $('[data-probe=meant]');
  window.retext = (old, now) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll(old, now);
  };
"""


def repeated(template, *records):
    """Fill `template` once for each record, whose fields are split by |. The first is meant."""
    buttons = [MEANT, *[OTHER] * len(records)]
    pairs = zip(records, buttons, strict=False)
    return "".join(template.format(*record.split("|"), button=button) for record, button in pairs)


def table(*records):
    cells = "<td>{}" * len(records[0].split("|"))
    return f"<table>{repeated(f'<tr>{cells}<td>{{button}}', *records)}</table>"


def items(*records):
    return f"<ul>{repeated('<li>{} {button}', *records)}</ul>"


CARDS = repeated('<div class="x7"><h3>{}</h3><p>{}</p>{button}</div>', "Assam|4.00", "Nilgiri|5.00")
DIALOG = '<div role="dialog" aria-label="{}"><p>{}</p>' + MEANT + "</div>"
UP = "meant.closest('tr, li, .x7')"
PANE = "<h2>Profile</h2><dl><dt>Name<dd>{}<dt>Status<dd>{}<dt>Owed<dd>{}</dl>" + MEANT
FLAT = '<div style="display: grid; grid-template-columns: 6em 6em 6em">{}</div>'.format(
    repeated("<span>{}</span><span>{}</span>{button}", "Assam|Open", "Ceylon|Open", "Oolong|Open")
)
SWAP = "retext('Assam', 'x'); retext('Ceylon', 'Assam'); retext('x', 'Ceylon')"
MENU = (
    "<table><tr><td>notes.txt<td><button id=a {}>More</button>"
    "<tr><td>tax.txt<td><button id=b>More</button></table>"
    '<div role=menu {}><div role=menuitem tabindex=0 data-probe="meant">Delete</div></div>'
)
TICKS = (
    "<script>let left = 3000; setInterval(() => ($('b').textContent = "
    "new Date((left -= 3) * 1000).toISOString().slice(11, 19)), 200)</script>"
)

DIES = {
    "replaced-by-its-twin": (MEANT, "meant.replaceWith(meant.cloneNode(true))"),
    "renamed": (MEANT, "meant.textContent = 'Delete all'"),
    "given-another-role": (MEANT, "meant.setAttribute('role', 'switch')"),
    "link-readdressed": ('<a href="#a1" data-probe="meant">Open</a>', "meant.href = '#a2'"),
    "list-item-reused": (items("Milk", "Tea"), "retext('Milk', 'Rice')"),
    "text-only-grew": (items("Invoice 10", "Invoice 20"), "retext('10', '101')"),
    "lone-row-reused": (table("#1001|Asha"), "retext('#1001', '#1002')"),
    "card-reused": (CARDS, "retext('Assam', 'Ceylon')"),
    "moved-to-another-row": (table("#1001", "#1002"), "$$('td')[3].append(meant)"),
    "rows-swapped-texts": (
        table("Asha|Pune", "Asha|Goa", "Ben|Pune"),
        "retext('Pune', 'x'); retext('Goa', 'Pune'); retext('x', 'Goa')",
    ),
    "texts-swapped-within-it": (
        items("<span>Asha</span> owes <span>Ben</span>", "<span>Chen</span> owes <span>Dev</span>"),
        "retext('Asha', 'x'); retext('Ben', 'Asha'); retext('x', 'Ben')",
    ),
    "known-by-a-picture": (
        items('<img alt="Asha" width="9" height="9">', '<img alt="Ben" width="9" height="9">'),
        "$('img').alt = 'Chen'",
    ),
    "grid-row-reused": (
        repeated('<div role="row"><div role="gridcell">{}</div>{button}</div>', "Asha", "Ben"),
        "retext('Asha', 'Chen')",
    ),
    "details-retitled": (
        f"<details open><summary>Asha</summary>{MEANT}</details>"
        f"<details open><summary>Ben</summary>{OTHER}</details>",
        "retext('Asha', 'Chen')",
    ),
    "row-number-stayed": (table("1|Asha", "2|Ben"), "retext('Asha', 'Chen')"),
    "record-id-changed": (
        repeated('<li data-id="{}">Draft {button}</li>', "a71", "b52"),
        f"{UP}.dataset.id = 'c33'",
    ),
    "record-link-changed": (
        items('<a href="#a71">Weekly report</a>', '<a href="#b52">Invoice</a>'),
        "$('a').href = '#c33'",
    ),
    "only-a-time-tells-them-apart": (items("Backup 09:00", "Backup 10:00"), "retext('09', '11')"),
    "only-a-date-tells-it-from-its-successor": (
        items("Backup 2031-04-09", "Backup 2031-04-10"),
        "retext('04-09', '04-11')",
    ),
    "a-length-is-no-time": (items("Cable 2 m", "Plug"), "retext('2 m', '5 m')"),
    "identical-records-shifted": (
        items("Draft", "Draft"),
        f"{UP}.before($$('li')[1].cloneNode(true))",
    ),
    "outer-record-reused": (
        f"<ul><li>Asha<ul><li>Home {MEANT}<li>Work {OTHER}</ul>"
        f"<li>Ben<ul><li>Home {OTHER}</ul></ul>",
        "retext('Asha', 'Chen')",
    ),
    "file-row-reused": (
        table("notes.txt", "plan.txt"),
        "retext('notes.txt', 'tax.txt')",
    ),
    "dialog-retitled": (DIALOG.format("Order 1", "Sure"), "$('div').ariaLabel = 'Order 2'"),
    "dialog-asks-about-another": (
        DIALOG.format("Confirm", "Delete Asha?"),
        "retext('Asha', 'Ben')",
    ),
    "section-retitled": (f"<section><h2>Asha</h2>{MEANT}</section>", "retext('Asha', 'Ben')"),
    "labelled-section-retitled": (
        f'<section aria-label="Asha">{MEANT}</section>',
        "$('section').ariaLabel = 'Ben'",
    ),
    "fieldset-retitled": (
        f"<fieldset><legend>Asha</legend>{MEANT}</fieldset>",
        "retext('Asha', 'Ben')",
    ),
    "moved-to-another-section": (
        f"<section><h2>Asha</h2>{MEANT}</section><section><h2>Ben</h2></section>",
        "$$('section')[1].append(meant)",
    ),
    "moved-to-another-dialog": (
        DIALOG.format("Asha", "Sure") + '<div role="dialog" aria-label="Ben"></div>',
        "$$('div')[1].append(meant)",
    ),
    "detail-page-retitled-by-date": (
        f"<h1>Backup of 2031-04-09</h1>{MEANT}",
        "retext('04-09', '04-10')",
    ),
    "pane-reused": (PANE.format("Asha", "Open", "4.00"), "retext('Asha', 'Ben')"),
    "pane-under-its-toolbar-reused": (
        f"<h1>Mail</h1>{MEANT}<h2>Tea for Monday</h2>",
        "retext('Tea for Monday', 'Your invoice')",
    ),
    "page-retitled-far-above": (
        f"<h1>Asha</h1><h2>Files</h2><p>None</p><h2>Danger</h2>{MEANT}",
        "retext('Asha', 'Ben')",
    ),
    "trail-changed": (
        f"<nav><a href=#>People</a> <a href=#>Asha</a></nav><main><h1>Options</h1>{MEANT}</main>",
        "retext('Asha', 'Ben')",
    ),
    "route-changed": (
        f"<script>history.replaceState(0, '', '?bill=4')</script>{MEANT}",
        "history.pushState(0, '', '?bill=9')",
    ),
    "form-loaded-another-record": (
        f'<form><input aria-label="Name" value="Asha">{MEANT}</form>',
        "$('input').value = 'Ben'",
    ),
    "paged-keeping-the-first-cell": (
        table("Asha|4.00", "Ben|5.00", "Chen|6.00"),
        "retext('4.00', '90.00'); retext('Ben', 'Dev'); retext('Chen', 'Eli')",
    ),
    "lone-row-kept-its-status": (table("Active|Asha"), "retext('Asha', 'Ben')"),
    "two-rows-to-a-record-sorted": (
        "<table>" + repeated("<tr><td>{}<td>Open<tr><td colspan=2>{button}", "Assam", "Ceylon"),
        SWAP,
    ),
    "pinned-column-sorted": (
        "<table><tr><td>Assam<tr><td>Ceylon</table>" + table("Open", "Open"),
        SWAP,
    ),
    "columns-sorted": (
        f"<table><tr><th>Assam<th>Ceylon<tr><td>{MEANT}<td>{OTHER}</table>",
        SWAP,
    ),
    "grid-without-rows-sorted": (FLAT, SWAP),
    "values-sorted": (
        table('<input value="Assam">', '<input value="Ceylon">'),
        "$$('input')[0].value = 'Ceylon'; $$('input')[1].value = 'Assam'",
    ),
    "menu-expanded-from-another-row": (
        MENU.format("aria-expanded=true", ""),
        "$('#a').ariaExpanded = false; $('#b').ariaExpanded = true",
    ),
    "menu-labelled-by-another-row": (
        MENU.format("", "aria-labelledby=a"),
        "$('[role=menu]').setAttribute('aria-labelledby', 'b')",
    ),
    "menu-moved-to-another-row": (
        "<style>td { height: 60px }</style>"
        + MENU.format("", "style='position: absolute; top: 50px; left: 30px'"),
        "$('[role=menu]').style.top = '115px'",
    ),
    "another-row-selected": (
        f"{MEANT}<table role=grid><tr aria-selected=true><td>Assam<tr><td>Ceylon</table>",
        "$$('tr')[0].ariaSelected = false; $$('tr')[1].ariaSelected = true",
    ),
    "another-row-drawn-as-chosen": (
        f"{MEANT}<table><tr class=is-active><td>Assam<tr><td>Ceylon</table>",
        "$$('tr').forEach((row) => row.classList.toggle('is-active'))",
    ),
    "a-timestamp-is-no-clock": (
        DIALOG.format("Confirm", "Restore 2031-04-09 02:00:00"),
        "retext('02:00:00', '02:00:01')",
    ),
    "a-long-number-is-no-clock": (items("Order 1900000000001"), "retext('001', '002')"),
    "a-model-is-no-duration": (items("Phone 5s", "Cable"), "retext('5s', '6s')"),
    "a-question-counts-others": (DIALOG.format("Confirm", "Delete 3 files?"), "retext('3', '30')"),
}

LIVES = {
    "restyled": (MEANT, "meant.className = 'big'; meant.style.margin = '90px'"),
    "rows-reordered": (table("#1001", "#1002"), f"$('tbody').append({UP})"),
    "sibling-removed": (table("#1001", "#1002"), "$$('tr')[1].remove()"),
    "other-cell-changed": (table("#1001|Open", "#1002|Open"), "retext('Open', 'Paid')"),
    "cell-redrawn": (table("#1001", "#1002"), "$('td').innerHTML = '<b>#1001</b>'"),
    "row-redrawn-around-it": (
        table("#1001", "#1002"),
        "$('td').replaceWith($('td').cloneNode(true))",
    ),
    "card-inserted-above": (
        CARDS,
        f"{UP}.insertAdjacentHTML('beforebegin', '<div class=x7><h3>Oolong</h3>{OTHER}</div>')",
    ),
    "clock-ticked": (table("12:00:01|Build", "12:00:07|Deploy"), "retext('12:00', '12:01')"),
    "age-ticked": (items("Build, 5 seconds ago", "Deploy, 9 seconds ago"), "retext('5 s', '6 s')"),
    "clock-in-the-title": (f"<h2>Expires in 04:59</h2>{MEANT}", "retext('59', '58')"),
    "field-value-changed": (
        table('<input value="1">|Assam', '<input value="2">|Nilgiri'),
        "$('input').value = '7'",
    ),
    "identical-record-added-below": (
        items("Draft", "Draft"),
        "$('ul').append($$('li')[1].cloneNode(true))",
    ),
    "dialog-gained-a-message": (
        DIALOG.format("Confirm", "Delete Asha?"),
        "meant.insertAdjacentHTML('beforebegin', '<p>Try again.</p>')",
    ),
    "section-text-changed": (f"<h2>Asha</h2><p>3 files</p>{MEANT}", "retext('3', '4')"),
    "section-heading-redrawn": (
        f"<section><h2>Asha</h2>{MEANT}</section>",
        "$('h2').replaceWith($('h2').cloneNode(true))",
    ),
    "status-in-the-first-column": (
        table("Queued|Assam", "Passed|Ceylon", "Failed|Oolong"),
        "retext('Queued', 'Running')",
    ),
    "status-in-unknown-words": (
        table("Assam|Mirel", "Ceylon|Mirel", "Oolong|Tovan"),
        "$$('td')[1].textContent = 'Sulu'",
    ),
    "pane-status-and-amount": (
        PANE.format("Asha", "Mirel", "4.00"),
        "retext('Mirel', 'Tovan'); retext('4.00', '1,200.50')",
    ),
    "count-in-the-title": (f"<h1>Inbox (3)</h1>{MEANT}", "retext('3', '4')"),
    "count-in-its-name": (MEANT.replace("Delete", "Drafts (3)"), "retext('3', '4')"),
    "quantity-beside-a-code": (table("T-1|1200", "T-2|3400"), "retext('1200', '7')"),
    "grid-without-rows-changed-elsewhere": (FLAT, "$$('span')[5].textContent = 'Closed'"),
    "event-moved-from-its-week": (
        "<table><tr><td>1 <a href=# data-probe=meant>Dentist</a><td>2 <a href=#>Choir</a>"
        "<tr><td>8 <a href=#>Exam</a><td>9</table>",
        "$$('td')[3].append($$('a')[1])",
    ),
    "countdown-seen-to-tick": (
        f"<h2>Offer</h2><p>Ends in <b>01:00:00</b></p>{MEANT}{TICKS}",
        "$('b').textContent = '00:20:00'",
    ),
}
QUICK = {"replaced-by-its-twin", "card-reused", "rows-reordered"}


def cases(named):
    return [
        pytest.param(*case, id=name, marks=[pytest.mark.quick] * (name in QUICK))
        for name, case in named.items()
    ]


def ref_then_change(show, html, change):
    page = show(HITS + html)
    page.snapshot()
    meant = page.inspect("[data-probe=meant]").ref
    run(page, SET_UP + change)
    return page, meant


@pytest.mark.parametrize(("html", "change"), cases(DIES))
def test_a_ref_dies(show, html, change):
    page, meant = ref_then_change(show, html, change)
    with pytest.raises(StaleRefError):
        page.click(meant)
    assert hits(page) == []
    assert page.inspect("[data-probe=meant]").ref not in (None, meant)


@pytest.mark.parametrize(("html", "change"), cases(LIVES))
def test_a_ref_lives(show, html, change):
    page, meant = ref_then_change(show, html, change)
    page.click(meant)
    assert hits(page) == ["meant"]
    assert meant in page.snapshot().refs


def test_a_refusal_gives_the_refs_to_go_on_with(show):
    page, meant = ref_then_change(show, table("Assam", "Ceylon"), SWAP)
    with pytest.raises(StaleRefError, match='"Assam" became "Ceylon"') as refusal:
        page.click(meant)
    _, here, moved = re.findall(r"@\d+", str(refusal.value))
    page.click(here)
    page.click(moved)
    assert hits(page) == ["meant", "button"]


def test_a_control_outlives_what_its_own_outcomes_told(show):
    turn = "$('h2').textContent = ['May', 'June', 'July'][++window.at]"
    page = show(f'{HITS}<script>at = 0</script><h2>May</h2><button onclick="{turn}">Next</button>')
    following = ref(page, "Next")
    page.click(following)
    page.click(following)
    assert page.inspect("h2").name == "July"


def test_a_rows_refs_outlive_the_callers_own_edit_of_its_name(show):
    page = show(HITS + table('<input value="Assam">', '<input value="Ceylon">'))
    name, delete = list(page.snapshot().refs)[:2]
    page.fill(name, "Kangra")
    page.click(delete)
    assert hits(page) == ["meant"]


def test_a_message_that_the_press_takes_away_does_not_stop_the_click(show):
    field = "<input aria-label=Name onblur=\"$('p').textContent = 'Looks good'\">"
    page = show(f"{HITS}<form onsubmit='return false'>{field}<p>Give a name</p>{MEANT}</form>")
    name, delete = page.snapshot().refs
    page.type(name, "Asha")
    page.click(delete)
    assert hits(page) == ["meant"]
