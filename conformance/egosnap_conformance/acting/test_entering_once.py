"""Text is never entered twice, and an error says whether any was sent."""

import pytest

from egosnap import Capability, NotAcceptedError, NotActionableError
from egosnap_conformance.helpers import CALLS, hits, ref, refused

pytestmark = pytest.mark.needs(Capability.WIDGETS)
CODE = """<div>{boxes}</div><script>
    var boxes = [...document.querySelectorAll("input")];
    boxes.forEach((box, at) => box.oninput = () => {{
      const given = [...box.value];
      given.forEach((char, n) => boxes[at + n] && (boxes[at + n].value = char));
      boxes[at + given.length]?.focus();
    }});
    </script>"""


@pytest.mark.parametrize("limit", ['maxlength="1"', ""], ids=["one each", "spreading"])
@pytest.mark.parametrize("verb", ["fill", "type"])
def test_a_code_goes_into_its_boxes_once(show, limit, verb):
    boxes = (f'<input aria-label="Digit {n}" style="width:30px" {limit}>' for n in range(5))
    page = show(CODE.format(boxes="".join(boxes)))
    getattr(page, verb)(ref(page, "Digit 0"), "90417")
    assert page.evaluate("boxes.map((box) => box.value)") == list("90417")


@pytest.mark.parametrize("verb", ["fill", "type"])
def test_a_field_that_makes_chips_of_its_text_has_taken_it(show, verb):
    page = show("""<ul id="chips"></ul><input aria-label="Tags" oninput="
        const parts = value.split(',');
        value = parts.pop();
        for (const part of parts) chips.appendChild(document.createElement('li')).append(part)">""")
    assert "shows it elsewhere" in getattr(page, verb)(ref(page, "Tags"), "oak,elm,").summary
    assert page.evaluate("[...chips.children].map((chip) => chip.textContent)") == ["oak", "elm"]


def test_chips_that_are_drawn_anew_between_keys_do_not_stop_the_typing(show):
    page = show("""<ul><li><span id="chips"><a href="#">oak</a></span>
        <input aria-label="Tags" onkeyup="chips.innerHTML += ''"></ul>""")
    page.type(ref(page, "Tags"), "willow")
    assert page.inspect("input").value == "willow"


def test_a_console_that_echoes_its_input_has_taken_it(show):
    page = show("""<pre id="out">$ </pre>
        <input aria-label="Console" oninput="out.textContent += value; value = ''">""")
    page.fill(ref(page, "Console"), "make all")
    assert page.evaluate("out.textContent") == "$ make all"


def test_a_text_that_left_a_trace_is_not_entered_again(show):
    page = show(f"""{CALLS}<input aria-label="Name" oninput="hit(value); value = value[0]">""")
    with pytest.raises(NotAcceptedError, match="Input was sent") as caught:
        page.fill(ref(page, "Name"), "Mira")
    assert hits(page) == ["Mira"]
    assert caught.value.sent
    assert 'value="M"' in str(caught.value.outcome.changes)


@pytest.mark.quick
def test_an_error_before_any_input_says_that_none_was_sent(show):
    page = show('<input aria-label="Name" maxlength="3"><button disabled>Save</button>')
    with refused(page, NotAcceptedError) as too_long:
        page.fill(ref(page, "Name"), "Mira")
    with refused(page, NotActionableError) as disabled:
        page.click("button")
    assert [(it.value.sent, it.value.outcome) for it in (too_long, disabled)] == [(False, None)] * 2


def test_type_says_what_a_mask_made_of_the_text(show):
    page = show("""<input aria-label="Card"
        oninput="value = value.replace(/\\D/g, '').replace(/(....)(?=.)/g, '$1 ')">""")
    assert 'it now holds "1234 56"' in str(page.type(ref(page, "Card"), "123456"))


def test_shifted_keys_come_with_shift(show):
    page = show(f"""{CALLS}<body onkeydown="event.key === 'Shift' ||
        hit([event.key, event.code, event.shiftKey].join(' '))"><p>Keys""")
    for key in ("?", "Shift+/", "G", "Shift+g", "g"):
        page.press(key)
    assert hits(page) == ["? Slash true"] * 2 + ["G KeyG true"] * 2 + ["g KeyG false"]
