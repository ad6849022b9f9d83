"""Every drawn character is read, in its place, and apart from its neighbours if it is drawn so."""

import pytest

from egosnap import Capability
from egosnap_conformance.helpers import lines

LAYOUT = pytest.mark.needs(Capability.LAYOUT)


def hidden(*texts):
    return "".join(f"<span aria-hidden=true>{text}</span>" for text in texts)


def paragraphs(cases):
    return "".join(f"<p>{markup}</p>" for markup in cases)


@pytest.mark.quick
def test_signs_that_are_hidden_from_screen_readers_are_read(show):
    cases = {
        hidden("−", "7", ",", "25", " €"): "−7,25 €",
        f"Rate {hidden('+')}3{hidden('%')}": "Rate +3%",
        f"Step 2{hidden('/')}5": "Step 2/5",
        f"Loss {hidden('(')}40{hidden(')')}": "Loss (40)",
        f"Backups {hidden('✗')}": "Backups ✗",
        f"Shop {hidden('›')} Tea": "Shop Tea",
    }
    page = show(paragraphs(cases))
    assert lines(page.snapshot()) == list(cases.values())
    assert page.text().split("\n\n")[:2] == ["−7,25 €", "Rate +3%"]
    assert page.inspect("p >> nth=0").text == "−7,25 €"


def test_raised_and_lowered_text_is_marked_where_it_would_be_misread(show):
    cases = {
        "£4<sup>50</sup>": "£4^50",
        "2<sup>-3</sup> of it": "2^-3 of it",
        "8<span style='vertical-align: super; font-size: 10px'>2</span>5": "8^2 5",
        "See 5.<sup>1</sup>": "See 5.^1",
        "110<sub>2</sub>": "110_2",
        "log<sub>2</sub>8": "log_2 8",
        "The 3<sup>rd</sup> of H<sub>2</sub>O<sup>®</sup>": "The 3rd of H2O®",
    }
    assert lines(show(paragraphs(cases)).snapshot()) == list(cases.values())


def test_texts_that_are_set_apart_are_read_apart(show):
    cases = {
        "<span>Boxes 3</span><span style='margin-left: 1em'>40.00</span>": "Boxes 3 40.00",
        "<span style='padding: 0 6px'>Net</span><span>Gross</span>": "Net Gross",
        "<span style='margin-right: 9px'>−</span><b>4</b>": "− 4",
        "12<small>95</small>": "12 95",
        "1<b>2</b>3 un<i>usual</i>": "123 unusual",
    }
    assert lines(show(paragraphs(cases)).snapshot()) == list(cases.values())


@LAYOUT
def test_boxes_that_are_drawn_as_one_figure_are_read_as_one(show):
    digits = "".join(f"<i>{char}</i>" for char in "-1,204")
    page = show(f"""<style>i {{ font-style: normal; display: inline-block }}</style>
        <p>Up {digits}</p> <p style="display: flex"><b>$</b> <b> 76</b><b>.25 </b></p>
        <p style="display: flex; gap: 4px"><b>10</b><b>20</b></p>
        <p>9<span style="position: relative; top: -.5em; font-size: 70%">99</span></p>
        <p style="display: flex; flex-direction: row-reverse"><b>64</b><b>-</b></p>""")
    assert lines(page.snapshot()) == ["Up -1,204", "$76.25", "10", "20", "9^99", "-64"]


def test_a_control_has_its_figures_as_they_are_drawn(show):
    page = show(f"""<p><a href=/a>$8<sup>49</sup></a><p><button>{hidden("-")}15</button>
        <p><button aria-label="Pay 849">8.49</button>""")
    assert lines(page.snapshot()) == [
        '@ [link] "$8^49"',
        '@ [button] "-15"',
        '@ [button] "Pay 849" text="8.49"',
    ]
    assert "8.49" in page.text()


@LAYOUT
@pytest.mark.parametrize("filler", [0, 1200], ids=["short", "long"])
def test_generated_text_is_read_if_it_is_drawn(show, filler):
    page = show(f"""<style>
        .due::before {{ content: "−" }} .due::after {{ content: " " attr(data-unit) }}
        @media (min-width: 1px) {{ .new::after {{ content: "New"; margin-left: 6px }} }}
        .room::before {{ content: attr(title); display: block; height: 0; overflow: hidden }}
        .tip::after {{ content: "Tip"; position: absolute; opacity: 0 }}
        .crumb + .crumb::before {{ content: "/"; padding: 4px }}
        .glyph::before {{ content: "\\f00c" }}
        </style><p class=due data-unit=kg>12</p> <p class=new>Tea</p> <p class=tip>Rice</p>
        <p><a href=/x class=room title=Wide>Wide</a></p> <p class=glyph>Salt</p>
        <p><span class=crumb>Shop</span><span class=crumb>Spice</span></p>{"<b></b>" * filler}""")
    assert lines(page.snapshot()) == [
        "−12 kg", "Tea New", "Rice", '@ [link] "Wide"', "Salt", "Shop Spice",
    ]  # fmt: skip


@LAYOUT
def test_counters_are_read(show):
    page = show("""<style>section { counter-reset: part 2 } h2 { counter-increment: part }
        h2::before { content: "Part " counter(part, upper-roman) ": " }
        ul { counter-reset: n; list-style: none } li { counter-increment: n }
        li::before { content: counters(n, ".") " " }
        pre span::before { counter-increment: line; content: counter(line) }</style>
        <section><h2>Terms</h2><h2 hidden>Draft</h2><h2>Fees</h2></section>
        <ul><li>Rent<ul><li>Due<li>Late</ul><li>Keys</ul><pre><span>go()</span></pre>""")
    assert lines(page.snapshot()) == [
        "## Part III: Terms", "## Part IV: Fees",
        "- 1 Rent", "  - 1.1 Due", "  - 1.2 Late", "- 2 Keys", "go()",
    ]  # fmt: skip


def test_a_list_has_the_numbers_and_letters_that_it_draws(show):
    page = show("""<ol type=a start=26><li>Rent<li>Keys</ol> <ol type=I><li value=9>Fees<li>Tax</ol>
        <ol><li>One<li value=7>Seven<li></li><li>Nine</ol> <ol start=0><li>Ground</ol>""")
    assert lines(page.snapshot()) == [
        "z. Rent", "aa. Keys", "IX. Fees", "X. Tax", "1. One", "7. Seven", "9. Nine", "0. Ground",
    ]  # fmt: skip


CODE = "def go():\n\tif ok:\n  \n one()\n\n\n    two  = 2"


def test_text_gives_code_as_it_could_be_written_back(show):
    coloured = CODE.replace("if", "<b>if</b>").replace("two", "<i>two</i>")
    page = show(f"<pre>{coloured}</pre><textarea aria-label=Code>{CODE}</textarea>")
    assert page.text() == f"```\n{CODE}\n```\n\n```\n{CODE}\n```\n"
    assert lines(page.snapshot())[-1].startswith('@ [input] "Code" value="def go():\\n\\tif ok:')


def test_code_outside_pre_keeps_its_indentation(show):
    page = show("""<table><tr><td>7<td style="white-space: pre-wrap">    <b>return</b> 1</table>
        <code style="white-space: pre"><b>if</b> x:<i></i>\n  <b>go</b></code>""")
    assert lines(page.snapshot()) == ["[table]", "  | 7 |     return 1", "if x:", "  go"]


def test_an_editor_holds_its_indentation_and_empty_lines(show):
    page = show("""<div contenteditable aria-label=Script style="white-space: pre-wrap"
        ><p>for x:</p><p>\t<b>go</b>(x)</p><p><br></p><p>end</p></div>""")
    assert page.inspect("[contenteditable]").value == "for x:\n\tgo(x)\n\nend"
    assert page.text() == "```\nfor x:\n\tgo(x)\n\nend\n```\n"


@LAYOUT
@pytest.mark.parametrize(
    "field", ["<textarea rows=3>a\nb</textarea>", "<pre contenteditable>a\nb</pre>"]
)
def test_an_editors_line_numbers_are_left_out(show, field):
    page = show(f"""<h2>41</h2><div style="display: flex">
        <div><div>1</div><div>2</div></div>{field}</div>""")
    [before, editor] = lines(page.snapshot())
    assert before == "## 41"
    assert 'value="a\\nb"' in editor


def test_a_label_that_holds_or_owns_a_drawn_field_or_a_menu(show):
    options = "<li role=option>1<li role=option aria-selected=true>2"
    page = show(f"""
        <label><input type=checkbox id=a>Ring <div role=combobox><ul role=listbox>{options}</ul>
        </div>
          times</label>
        <label><input type=checkbox id=b>Ring <ul role=menu><li role=menuitem>Loud</ul> once</label>
        <input type=checkbox id=c><label for=c aria-owns=owned>Wait</label>
        <div id=owned role=combobox aria-owns=list></div><ul id=list role=listbox>{options}</ul>
        <label>Fruit <div id=d role=combobox tabindex=0>Pear</div></label>
        <label for=e>Size</label><p>Pick one</p><div id=e role=combobox tabindex=0>Small</div>""")
    names = [page.inspect(f"#{each}").name for each in "abcde"]
    assert names == ["Ring 2 times", "Ring once", "Wait 2", "Fruit", "Size"]


@pytest.mark.parametrize("outer", ["<p>", "<p style='cursor: pointer'>", "<h2>", "<a href=/x>Go "])
def test_a_button_under_a_thousand_spans_is_reached_or_marked(show, outer):
    snapshot = show(f"{outer}{'<span>' * 1000}<button>Deep</button>").snapshot()
    assert snapshot.find("button", "Deep") or "nested too deeply" in str(snapshot)


@pytest.mark.needs(Capability.SCRIPTS)
@pytest.mark.parametrize("outer", ["p", "p style='cursor: pointer'", "h2", "a href=/x", "label"])
def test_a_button_that_a_script_nests_as_deep_is_reached_or_marked(show, outer):
    page = show(f"""<{outer} id=top>Go</{outer.split()[0]}><script>
        let at = document.getElementById("top");
        for (let n = 0; n < 1000; n++) at = at.appendChild(document.createElement("span"));
        at.innerHTML = "<button>Deep</button>"</script>""")
    snapshot = page.snapshot()
    assert snapshot.find("button", "Deep") or "nested too deeply" in str(snapshot)


def test_formulas_and_compound_powers_are_read_on_one_line(show):
    half = "<mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>2</mn></mrow></mfrac>"
    away = "position: absolute; clip: rect(1px, 1px, 1px, 1px)"
    page = show(f"""<p>2<sup>n+1</sup> or $5.<sup>25</sup></p>
        <p>Area <math><msup><mn>10</mn><mn>3</mn></msup></math></p>
        <p>Odds <span style="{away}"><math>{half}</math></span>{hidden("n+2 1")}</p>""")
    assert lines(page.snapshot()) == ["2^(n+1) or $5.25", "Area 10^3", "Odds 1/(n+2)"]


@LAYOUT
def test_numbers_that_merely_touch_stay_apart(show):
    page = show("""<p style="display: flex"><b>40</b><b>60</b></p>
        <p style="display: flex"><b style="background: red">4</b><b>6</b></p>""")
    assert lines(page.snapshot()) == ["40", "60", "4", "6"]


@LAYOUT
def test_generated_text_that_is_cut_or_layered_is_not_read_whole(show):
    page = show(r"""<style>p { position: relative; line-height: 20px }
        .roll { height: 20px; overflow: hidden }
        .roll::before { content: "00\A 01\A 02\A 03"; white-space: pre;
          position: relative; top: -40px }
        .echo::before { content: "404"; position: absolute }
        .stars::before { content: "★★★★★"; display: block; width: 30px; overflow: hidden }
        </style><p class=roll></p><p class=echo>404</p><p class=stars></p>""")
    assert lines(page.snapshot()) == ["02", "404", "[icon] unread: take a screenshot"]
