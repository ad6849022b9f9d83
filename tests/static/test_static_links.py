import pytest

import egosnap
from egosnap_conformance.helpers import lines, ref


def test_a_click_follows_a_link_and_history_returns(show, site):
    second = site.add("<title>Second</title><p>Arrived")
    page = show(f"<title>First</title><a href='{second}'><b>Next</b></a>")
    link = ref(page, "Next")
    assert page.click(link).url == second
    assert page.back().title == "First"
    with pytest.raises(egosnap.StaleRefError):
        page.click(link)
    assert page.forward().title == "Second"
    with pytest.raises(egosnap.NavigationError, match="history"):
        page.forward()
    page.back()
    assert page.click("b").title == "Second"


def test_a_fragment_keeps_the_document_and_a_reload_does_not(show, site):
    page = show("<a href='#end'>Down</a>")
    link, fetched = ref(page, "Down"), len(site.requests)
    assert page.click(link).url.endswith("#end")
    assert (page.inspect(link).name, len(site.requests)) == ("Down", fetched)
    assert page.reload().url.endswith("#end")
    assert len(site.requests) == fetched + 1
    with pytest.raises(egosnap.StaleRefError):
        page.inspect(link)


def test_a_link_opens_where_its_target_says(show, site):
    goal = site.add("<title>Goal</title><p>Arrived")
    inner = site.add(f"<a href={goal}>Self</a> <a href={goal} target=_top>Top</a>")
    page = show(
        f"<a href={goal} target=_blank>Tab</a> <a href={goal} target=f>Named</a>"
        f"<iframe name=f src={inner}></iframe>"
    )
    [opened] = page.click("loc=text:Tab").new_pages
    assert opened.snapshot().title == "Goal"
    for name in ("Self", "Named"):
        assert not page.click(ref(page, name)).navigated
        assert lines(page.snapshot())[-1].strip() == "Arrived"
        page.back()
    assert page.click(ref(page, "Top")).title == "Goal"


def test_a_dead_link_is_an_error_and_the_page_stays(show, site):
    page = show(f"<a href={site.add(b'%PDF', headers={'Content-Type': 'application/pdf'})}>Go</a>")
    link = ref(page, "Go")
    with pytest.raises(egosnap.NavigationError, match="application/pdf"):
        page.click(link)
    assert ref(page, "Go") == link


@pytest.mark.parametrize(
    "call",
    [
        ("click", "button"),
        ("click", "summary"),
        ("click", "#script"),
        ("click", "#handler"),
        ("click", "#save"),
        ("hover", "#save"),
        ("fill", "#off", "x"),
        ("type", "#off", "x"),
        ("press", "Enter"),
        ("press", "Enter", "#save"),
        ("select", "select", "a"),
        ("check", "loc=role:checkbox"),
        ("evaluate", "1"),
        ("scroll",),
        ("drag", "#off", "#save"),
        ("upload", "#off", __file__),
    ],
    ids=lambda call: " ".join(call[:2]),
)
def test_other_actions_say_at_once_that_they_need_a_browser(show, call):
    page = show(
        "<button disabled>B</button><details><summary>S</summary></details>"
        "<a id=script href='javascript:go()'>J</a><a id=handler href=# onclick=go()>H</a>"
        "<a id=save href=f download>D</a><input id=off disabled><input type=checkbox>"
        "<select><option>a</select>"
    )
    with pytest.raises(egosnap.UnsupportedError, match="needs a browser"):
        getattr(page, call[0])(*call[1:])


@pytest.mark.parametrize("wrapper", ["hidden", "inert", "aria-disabled=true"])
def test_a_link_out_of_reach_is_not_followed(show, wrapper):
    page = show(f"<div {wrapper}><a href=x>Go</a></div>")
    page.timeout = 0
    with pytest.raises(egosnap.NotActionableError):
        page.click("a")


def test_it_refuses_to_stand_in_for_a_named_browser():
    with pytest.raises(egosnap.UsageError, match="uses no browser"):
        egosnap.launch("firefox", backend="static")
