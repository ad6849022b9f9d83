"""The exactness benchmark sees what is drawn, and counts a reading that departs from it."""

from urllib.parse import quote

import pytest

from benchmarks.exactness.compare import compare, is_figure_or_sign
from benchmarks.exactness.oracle import drawn_tokens
from benchmarks.exactness.printed import printed_tokens
from benchmarks.reach.oracle import start_chromium

STYLE = """<style>
.apart span { margin-right: 9px }  .boxes span { display: inline-block }
.loss::before { content: "−" }  .share::after { content: "%" }
.step { counter-reset: n 7 }  .step::before { content: counter(n) " " }
</style>"""
PRICE = "Lamp $19<sup>99</sup> each"
REFUND = 'Refund <span aria-hidden="true">-</span>12.50 today'
PROSE = "one two three four five six seven eight nine ten eleven twelve"


@pytest.fixture(scope="module")
def draw():
    with start_chromium() as driver:

        def tokens(html):
            driver.get("data:text/html;charset=utf-8," + quote(f"<!doctype html>{STYLE}{html}"))
            return drawn_tokens(driver)

        yield tokens


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (REFUND, "-12.50"),
        (PRICE, "$19 99"),
        ("101<sub>2</sub> and 53<sup>%</sup>", "101 2 53%"),
        ('<p class="apart"><span>38</span><span>40</span>', "38 40"),
        ('<p class="boxes"><span>1</span><span>,</span><span>20</span><span>4</span>', "1,204"),
        ('<b class="loss">1.7</b> <b class="share">45</b> <p class="step">Boil', "−1.7 45% 7"),
        ('<ol start="3"><li>Tea ✓</ol><ul><li>well-known</ul>', "3 ✓"),
        ('<p style="width: 2em; word-break: break-all">😀 1234567890', "1234567890"),
        ('<input value="12"><input type="password" value="13"><select><option>14', "12 14"),
        ('<p style="height: 30px; overflow: auto">1<br>2<br>3<br>4', "1 2 3 4"),
        ('<p style="height: 1lh; overflow: hidden">1<br>2<br>3', "1"),
        ('1 <i style="opacity: 0">2</i> <i style="color: transparent">3</i>', "1"),
        ('5<i style="font-size: 0">7</i>5 <i style="visibility: hidden">3</i>', "55"),
        ('1<p style="position: absolute; left: -999px">2', "1"),
        ('1<p style="position: absolute; clip: rect(0 0 0 0)">2', "1"),
    ],
)
def test_the_oracle_has_what_a_person_sees(draw, html, expected):
    assert [token.text for token in draw(html) if is_figure_or_sign(token)] == expected.split()


@pytest.mark.parametrize(
    ("html", "snapshot", "expected"),
    [
        (PRICE, "Lamp $1999 each", ["fused $19", "fused 99"]),
        (PRICE, "Lamp $19^99 each", []),
        (REFUND, "Refund 12.50 today", ["changed -12.50"]),
        (REFUND, "Refund -12.50 today", []),
        ("Owed 12 now", "Owed -12 now", ["fused 12"]),
        ("Seen 1,204 times", "Seen 1 , 2 0 4 times", ["split 1,204"]),
        ("Inbox 17", "Inbox17", ["fused 17"]),
        ("H<sub>2</sub>O 1<sup>st</sup> 101<sub>2</sub>", "H2O 1st 101_2", []),
        ("Note: tea", "Note tea", ["lost :"]),
        ("Go 3", '@1 [button] "Go on" text="Go 3" [img] "4 stars"', []),
        ("<p>3 cups <p>Add milk", 'Add milk @1 [input] "3 cups"', ["moved add", "moved milk"]),
        (f"7 {PROSE}", f"{PROSE} 7", ["lost 7"]),
        ("<svg><text y=20>44</text></svg>", "[img] unread: take a screenshot", ["marked 44"]),
        ("44 <canvas></canvas>", "[canvas] unread: take a screenshot", ["lost 44"]),
        ("8 <p role=dialog>Pay 9", "[dialog]\n  Pay\n[behind] 9 controls", ["marked 8", "lost 9"]),
    ],
)
def test_a_reading_is_judged(draw, html, snapshot, expected):
    findings = compare(draw(html), printed_tokens(snapshot))
    assert [f"{finding.verdict} {finding.token.text}" for finding in findings] == expected


@pytest.mark.parametrize(
    ("snapshot", "expected"),
    [
        ("title: 1\nurl: http://shop.example/2\nnote: 3\n## Sale", "sale"),
        ('- [bold] @1 [input] "Cups" hint="2" value="3" required type=number min=4', "cups 3"),
        ('@2 [pane] below=3.0x\n  3. [img] "Star" ×4 [unseen] "5"', "3 . star"),
        (r"[bold] | a \| b | [above] | @5 7 | [left]", "a | b 7"),
        ('[grid] drawn="20 of 10,000 rows, more below"\n  [loading] [icon] "check"', ""),
        (r'@4 [link] "Terms" chosen hoverable small \disabled', "terms disabled"),
        ("\\- 5 \\@3 \\[button] s[i] | x", "- 5 @ 3 [ button ] s [ i ] | x"),
        (r'@1 [input] value="\"1\"\n2" options=["3"] (+21 more: within=@1)', '" 1 " 2 3'),
    ],
)
def test_the_syntax_of_a_snapshot_cannot_pass_for_text(snapshot, expected):
    assert [token.text for token in printed_tokens(snapshot)] == expected.split()
