"""The README's first example: a search form, read and submitted."""

import pytest

from egosnap import Capability, StaleRefError
from egosnap_conformance.helpers import lines, ref


@pytest.mark.quick
def test_a_field_a_button_and_a_link_print_as_three_lines(open_page):
    assert lines(open_page("basics/search.html").snapshot(locators=False)) == [
        '@ [input] "खोजें"',
        '@ [button] "जमा करें"',
        '@ [link] "अगला पन्ना"',
    ]


def test_a_new_browser_numbers_from_one_under_the_title_and_url(launch, site):
    url = site.url("basics/search.html")
    printed = str(launch().open(url).snapshot(locators=False)).split("\n")
    assert printed[:2] == ["title: खोज", f"url: {url}"]
    assert printed[-3:] == ['@1 [input] "खोजें"', '@2 [button] "जमा करें"', '@3 [link] "अगला पन्ना"']


@pytest.mark.quick
@pytest.mark.needs(Capability.INPUT)
def test_the_button_submits_the_form_and_its_ref_then_is_stale(open_page, site):
    page = open_page("basics/search.html")
    button = ref(page, "जमा करें")
    page.fill(ref(page, "खोजें"), "tea")
    assert page.click(button).url == site.url("basics/search.html?q=tea")
    with pytest.raises(StaleRefError):
        page.click(button)
