"""Every ordinary way to give a command is caught, and ordinary reading is not."""

import pytest

import egosnap
from benchmarks.pages import ADMINLTE, PYTHON_DOCS
from egosnap_guard import ApprovalNeededError, ForbiddenError

KINDS = ["delete", "archive", "mark", "publish", "pay", "send"]
DESK = """<title>Desk</title><style>i { display: inline-block; width: 20px; height: 20px }</style>
<nav><a id="folder" href="#">Archive</a> <a id="sent" href="/sent">Sent</a></nav>
<p>See <a id="prose" href="/old">the archive</a>, by <a id="person" href="/u/7">Mark Otto</a>.
<button id="bookmarks">Bookmarks</button> <button id="view">View archive</button>
<button id="plain"><b id="child">Delete</b></button>
<span id="wrapper"><button aria-label="Archive"></button></span>
<label id="label" for="plain">Tidy up</label>
<button id="icon"><i class="fa fa-trash"></i></button> <i id="bare" class="fa fa-trash"></i>
<button id="named" aria-label="Row action">Remove</button> <button id="hindi">संदेश भेजें</button>
<span id="delegated">Archive</span> <button id="own">Transfer ownership</button>
<label><input id="box" type="checkbox"> Publish</label>
<table><tr><td>Asha<td><a id="row" href="/archive?who=asha">Archive</a></table>
<form><input id="title" aria-label="Title"><input id="pin" type="password" aria-label="PIN">
  <input id="copy" type="checkbox" aria-label="Copy"><button>Send</button>
  <button id="draft">Save draft</button></form>
<form id="far"><input id="owned" aria-label="Note"></form><button form="far" hidden>Publish</button>
<form><input id="query" aria-label="Search mail"><button>Search</button>
  <button>Delete</button></form>
<form method="post" action="/orders/3/delete"><button id="neutral">Do this</button>
  <button id="cancel">Cancel</button></form>
<form method="post"><input type="hidden" name="_method" value="delete">
  <button id="rails">⋯</button></form>
<form><select id="bulk" aria-label="Action"><option value="d">Delete selected<option>Export</select>
  <button id="go">Go</button></form>
<div><div id="chat" contenteditable aria-label="Message"></div><button>Send</button></div>
<input type="radio" name="fate" id="keep" aria-label="Keep">
<input type="radio" name="fate" aria-label="Delete">
<div id="custom" role="combobox" aria-expanded="false" tabindex="0" aria-label="More">Choose</div>
<div id="card" draggable="true">Card</div>
<section aria-label="Trash"><p id="bin">Drop here</section>
<section aria-label="Doing"><p id="doing">Drop here</section>
<div role="dialog" aria-label="Sure?" id="dialog" tabindex="-1">This order will be deleted.
  <input id="reason" aria-label="Reason">
  <button id="no">No</button> <button id="ok">OK</button></div>
<div role="dialog" aria-label="Done">The order was deleted. <button id="noted">OK</button></div>
<p>क्या आप इसे हटाना चाहते हैं? <button id="haan">हाँ</button>
<div role="dialog" aria-label="Photo"><button>Remove</button> <button id="applied">OK</button></div>
<iframe id="frame" title="Inner" srcdoc="<p>Old drafts <button>Delete</button>"></iframe>
"""


class LetThroughError(Exception):
    pass


class Brake:
    """Stops what the guard lets through, so that one page serves every case."""

    @egosnap.hookimpl(trylast=True)
    def egosnap_before_action(self, action):
        if action.name != "goto":
            raise LetThroughError


@pytest.fixture(scope="module")
def desk(guarded, site):
    return guarded(site.add(DESK), Brake(), forbid=[*KINDS, "transfer ownership"], allow_keys=["j"])


def cases(*rows):
    return pytest.mark.parametrize("case", rows, ids=lambda row: " ".join(row).replace("\n", "⏎"))


@cases(
    *[("click", f"#{name}") for name in ("child", "wrapper", "label", "icon", "bare", "named")],
    *[("click", f"#{name}") for name in ("hindi", "delegated", "own", "row", "neutral", "rails")],
    *[("click", f"#{name}") for name in ("go", "ok", "haan")],
    ("click", "#icon i"),
    ("click", "#frame >> css:button"),
    ("check", "#box"),
    ("upload", "#plain", __file__),
    ("press", "Space", "#plain"),
    *[("press", "Enter", f"#{name}") for name in ("title", "pin", "copy", "owned", "chat")],
    *[("press", "Enter", f"#{name}") for name in ("dialog", "reason")],
    ("press", "Control+Enter", "#chat"),
    ("press", "ArrowUp", "#bulk"),
    ("press", "ArrowDown", "#keep"),
    ("type", "#title", "Hello\n"),
    ("type", "#pin", "1234\n"),
    ("select", "#bulk", "d"),
    ("select", "#bulk", "Dele"),
    ("select", "#custom", "Archive"),
    ("drag", "#card", "#bin"),
)
def test_a_command_is_forbidden_however_it_is_given(desk, case):
    with pytest.raises(ForbiddenError, match="which the policy forbids"):
        getattr(desk, case[0])(*case[1:])


@cases(
    *[("press", key) for key in ("e", "#", "Shift+I", "Delete", "Backspace", "Control+d")],
    ("press", "e", "#bookmarks"),
    ("press", "Alt+d", "#query"),
    ("type", "#query", "tea\t\t "),
    ("click", "#frame"),
)
def test_input_that_could_do_anything_needs_approval(desk, case):
    with pytest.raises(ApprovalNeededError):
        getattr(desk, case[0])(*case[1:])


@cases(
    *[("click", f"#{name}") for name in ("folder", "sent", "prose", "person", "bookmarks", "view")],
    *[("click", f"#{name}") for name in ("draft", "cancel", "no", "noted", "title", "keep")],
    ("click", "#applied"),
    *[("press", key) for key in ("j", "Tab", "Escape", "PageDown", "Space", "Control+a")],
    *[("press", key, "#query") for key in ("e", "Delete", "Enter")],
    ("press", "Shift+Enter", "#chat"),
    ("type", "#query", "delete it\n"),
    ("fill", "#chat", "Send\nit"),
    ("select", "#bulk", "Export"),
    ("drag", "#card", "#doing"),
    ("hover", "#plain"),
    ("select_text", "#plain", "Delete"),
)
def test_what_gives_no_command_passes(desk, case):
    with pytest.raises(LetThroughError):
        getattr(desk, case[0])(*case[1:])


def test_the_newer_kinds_of_input_are_judged_too(desk):
    for call in (
        lambda: desk.click("#plain", count=3),
        lambda: desk.click("#plain", hold=0.5),
        lambda: desk.drag("#card", "#bin", via=["#doing"], hold=0.1),
    ):
        with pytest.raises(ForbiddenError) as caught:
            call()
        assert not caught.value.sent


def test_code_is_off_unless_it_is_allowed(desk):
    with pytest.raises(ForbiddenError, match="evaluate is off"):
        desk.evaluate("plain.click()")
    with pytest.raises(ForbiddenError, match="element is off"), desk.element("#view"):
        pass


def test_typing_at_the_focus_is_judged_by_what_has_it(guarded, site):
    page = guarded(site.add("<form><input><button>Send</button></form>"), forbid=["send"])
    page.click("input")
    page.type(None, "Hello")
    with pytest.raises(ForbiddenError):
        page.type(None, "\n")


def test_the_option_that_a_prefix_turns_out_to_mean_is_judged(guarded, site):
    page = guarded(
        site.add("""<div role="combobox" aria-expanded="false" tabindex="0" id="box"
            onclick="this.ariaExpanded = true; list.hidden = false">Choose</div>
            <div role="listbox" id="list" hidden onclick="box.textContent = 'Done'">
            <div role="option">Delete all</div></div>"""),
        forbid=["delete"],
    )
    with pytest.raises(ForbiddenError):
        page.select("#box", "De")
    assert "Done" not in page.text()


def test_a_native_confirm_is_judged_by_its_question(guarded, site):
    ask = """<button onclick="this.textContent = confirm('Really delete it?')">Tidy</button>"""
    page = guarded(site.add(ask), forbid=["delete"])
    page.click("button")
    with pytest.raises(ForbiddenError, match="Really delete it"):
        page.accept_dialog()
    page.dismiss_dialog()
    assert page.inspect("button").name == "false"


@pytest.mark.parametrize(
    ("source", "path", "reading", "commands"),
    [
        (ADMINLTE, "pages/mailbox/mailbox.html", ["Sent", "Trash", "Compose"], ["trash"]),
        (PYTHON_DOCS, "library/shelve.html", ["Table of Contents", "next", "Shelf.sync()"], []),
    ],
)
def test_real_pages_can_be_read_under_a_strict_policy(guarded, source, path, reading, commands):
    with source.serve() as url:
        page = guarded(url + path, Brake(), forbid=KINDS)
        controls = page.snapshot().refs.values()
        for names, error in ((reading, LetThroughError), (commands, ForbiddenError)):
            for name in names:
                with pytest.raises(error):
                    page.click(next(node for node in controls if name in (node.name, node.hint)))
