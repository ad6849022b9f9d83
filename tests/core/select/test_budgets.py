"""Budgets and folds."""

import random
import re
from collections import Counter

import pytest

from benchmarks.tokens import count_tokens
from egosnap import NotActionableError, StaleRefError, UsageError
from egosnap.backend import IN_VIEW
from tests.core.memory_backend import control, heading, node, page_of, row

SENTENCES = {
    "english": "The parcel left our warehouse on Tuesday and should reach you within three days.",
    "hindi": "आपका पार्सल मंगलवार को हमारे गोदाम से निकल चुका है और तीन दिनों में पहुँच जाएगा।",
    "chinese": "您的包裹已于星期二从我们的仓库发出，预计三天之内送达，请保持电话畅通。",
    "polish": "Przesyłka opuściła nasz magazyn we wtorek i powinna dotrzeć w ciągu trzech dni.",
    "emoji": "📦🚚🧾🫖 ᚠᚢᚦ 𠀀𠀁",
}


def orders(numbers):
    rows = (row(f"#{n}", f"Customer {n}", control("button", "Edit")) for n in numbers)
    return node(
        "table", row("Order", "Customer", "Actions", role="columnheader"), *rows, name="Orders"
    )


def random_page(rng):
    """Return a page in which every word is unique, so that each can be accounted for."""
    counter = iter(range(10**6))

    def words(most):
        return " ".join(f"w{next(counter)}x" for _ in range(rng.randint(1, most)))

    def content(depth):
        kind = rng.choice("ttttchrfbv" + "lng" * (depth < 3))
        seen = rng.random() < 0.2
        inner = lambda: [content(depth + 1) for _ in range(rng.randint(1, 5))]  # noqa: E731
        return {
            "t": lambda: f"\n{IN_VIEW * seen}{words(12)}\n",
            "c": lambda: control("link", words(3), in_view=seen),
            "h": lambda: heading(words(4), rng.randint(1, 4)),
            "r": lambda: node(
                "table",
                *(row(words(2), control("button", words(1))) for _ in range(rng.randint(1, 25))),
            ),
            "f": lambda: control("textbox", words(2), states=["focused"] * seen, value=words(3)),
            "b": lambda: f"\n{words(250)}\n",
            "v": lambda: control("textbox", words(2), value=words(150)),
            "l": lambda: node("list", *(node("listitem", *inner(), record=True) for _ in range(3))),
            "n": lambda: node("navigation", *inner()),
            "g": lambda: node(rng.choice(["dialog", "alert", "main"]), *inner()),
        }[kind]()

    return [content(0) for _ in range(rng.randint(1, 14))]


def opened(page, snapshot, **options):
    """Yield a snapshot and those of all its folds, and of theirs."""
    yield snapshot
    for fold in snapshot.find("more"):
        yield from opened(page, page.snapshot(within=fold.ref, **options), **options)


def words_in(snapshot):
    return set(re.findall(r"w\d+x", str(snapshot)))


def controls_in(snapshot):
    return {ref for ref, node in snapshot.refs.items() if node.role != "more"}


@pytest.mark.parametrize("seed", range(25))
def test_opening_all_folds_gives_everything(seed):
    rng = random.Random(seed)
    page, _ = page_of(*random_page(rng))
    budget = rng.choice([100, 150, 300, 500])
    options = (
        {"max_tokens": budget, "count_tokens": count_tokens} if seed % 2 else {"max_tokens": budget}
    )
    parts = list(opened(page, page.snapshot(viewport=seed % 5 == 0, **options), **options))
    whole = page.snapshot()
    assert set().union(*map(words_in, parts)) == words_in(whole)
    assert set().union(*map(controls_in, parts)) == set(whole.refs)
    assert max(count_tokens(str(part)) for part in parts) <= budget


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("divider", ["\n", " "], ids=["lines", "one-line"])
def test_the_estimate_keeps_within_the_budget_and_uses_it(language, divider):
    page, _ = page_of(divider.join([SENTENCES[language]] * 300))
    assert 300 <= count_tokens(str(page.snapshot(max_tokens=500))) <= 500


def test_a_page_that_fits_is_whole():
    page, _ = page_of(heading("Orders"), orders(range(3)))
    assert str(page.snapshot(max_tokens=500)) == str(page.snapshot())


def test_a_table_keeps_its_header_and_whole_rows_in_every_fold():
    page, _ = page_of(orders(range(1001, 1201)))
    first = page.snapshot(max_tokens=200)
    shown = len(first.find("button"))
    assert str(first).endswith(f"\n  @{shown + 1} [more] {200 - shown} rows")
    seen = Counter()
    for part in opened(page, first):
        lines = str(part).split("\n")
        assert lines[2:4] == ['[table] "Orders"', "  | Order | Customer | Actions"]
        assert count_tokens(str(part)) <= 200
        seen.update(re.findall(r'\| #(\d+) \| Customer \1 \| @\d+ \[button\] "Edit"', str(part)))
    assert seen == Counter(map(str, range(1001, 1201)))


def test_what_matters_comes_first_and_navigation_folds_before_content():
    filler = [f"\nParagraph number {n} of the article.\n" for n in range(300)]
    page, _ = page_of(
        node("navigation", *(control("link", f"Menu {n}", in_view=True) for n in range(60))),
        *filler[:100],
        f"\n{IN_VIEW}This is on the screen.\n",
        *filler[100:200],
        heading("Later section"),
        *filler[200:],
        control("textbox", "Coupon", states=["focused"]),
        node("alert", "Payment failed"),
    )
    text = str(page.snapshot(max_tokens=300))
    for wanted in (
        "This is on the screen.",
        "## Later section",
        '"Coupon" focused',
        "Payment failed",
    ):
        assert wanted in text
    assert "Menu" not in text
    assert "@1 [more] navigation" in text


def test_a_fold_is_read_anew_and_follows_its_rows():
    page, backend = page_of(orders(range(1001, 1041)))
    first = page.snapshot(max_tokens=150)
    following = 1001 + len(first.find("button"))
    backend.show(orders([900, 901, *range(1001, 1041), 2000]))
    rest = str(page.snapshot(within=first.find("more")[0], max_tokens=5000))
    assert re.findall(r"#(\d+)", rest) == [*map(str, range(following, 1041)), "2000"]


@pytest.mark.parametrize("identity", ["one", "two"], ids=["replaced", "navigated"])
def test_a_fold_whose_content_has_gone_is_stale(identity):
    page, backend = page_of(orders(range(100)))
    [fold] = page.snapshot(max_tokens=150).find("more")
    backend.show("Signed out", identity=identity)
    with pytest.raises(StaleRefError):
        page.snapshot(within=fold.ref)


def test_a_fold_is_no_element():
    page, _ = page_of(orders(range(100)))
    [fold] = page.snapshot(max_tokens=150).find("more")
    with pytest.raises(NotActionableError, match=f'within="{fold.ref}"'):
        page.inspect(fold.ref)


def test_the_data_holds_only_what_the_text_shows():
    page, _ = page_of(orders(range(1001, 1101)))
    snapshot = page.snapshot(max_tokens=150, locators=True)
    data = snapshot.to_dict()
    assert set(re.findall(r"#\d+", str(data["root"]))) == set(re.findall(r"#\d+", str(snapshot)))
    assert list(data["folds"]) == [snapshot.find("more")[0].ref]


def test_a_long_address_does_not_take_the_budget():
    url = "https://shop.example/?q=" + "x7Qz" * 2000
    page, _ = page_of("Hello", url=url)
    snapshot = page.snapshot(max_tokens=100)
    assert (snapshot.url, str(snapshot)[-7:]) == (url, "…\nHello")
    assert count_tokens(str(snapshot)) <= 100


def test_too_small_a_budget_is_refused():
    with pytest.raises(UsageError, match="at least 100"):
        page_of("Hello")[0].snapshot(max_tokens=10)


def test_no_container_is_shown_empty():
    aside = [node("complementary", f"\n{SENTENCES['english'] * 3}\n") for _ in range(3)]
    page, _ = page_of(*[f"\nShort line {n}\n" for n in range(22)], *aside)
    for budget in range(100, 400, 10):
        assert "[complementary]\n@" not in str(page.snapshot(max_tokens=budget))
