"""Every form of target, chains of them, and the errors of a target that is no good."""

import re

import pytest

from egosnap import (
    AmbiguousTargetError,
    Capability,
    MalformedTargetError,
    StaleRefError,
    TargetNotFoundError,
    UnknownRefError,
)
from egosnap_conformance.helpers import HITS, hits, ref, refused, run

CATALOGUE = "basics/catalogue.html"
ACTS = pytest.mark.needs(Capability.SCRIPTS, Capability.INPUT)


def reached(page, targets):
    return {target: page.inspect(target).ref for target in targets}


@pytest.mark.quick
def test_every_form_of_target_reaches_the_same_link(open_page):
    page = open_page(CATALOGUE)
    [link] = page.snapshot().find("link", "the archive")
    targets = [
        link.ref,
        f"ref={link.ref[1:]}",
        "p > a",
        "xpath=//p/a",
        "loc=css:p > a",
        "loc=href:search.html?q=old",
        f"loc=href:{link.url}",
        "loc=text:the archive",
        'loc=role:link[name="the archive"]',
        link.loc,
    ]
    assert reached(page, targets) == dict.fromkeys(targets, link.ref)
    assert page.inspect(link).ref == link.ref


@pytest.mark.quick
def test_a_chain_goes_into_a_record(open_page):
    page = open_page(CATALOGUE)
    edit = ref(page, "Edit")
    targets = [
        'loc=role:row[has="#1001"] >> role:button[name="Edit"]',
        'loc=role:row[has="Assam"] >> text:Edit',
        'loc=role:row[has="Assam"] >> css:button:first-child',
        'xpath=//tr[td="Assam"] >> role:button[name="Edit"]',
        "table >> tr:nth-child(2) >> xpath=.//button[1]",
        'loc=role:button[name="Edit"] >> nth=0',
    ]
    assert reached(page, targets) == dict.fromkeys(targets, edit)


@pytest.mark.quick
@pytest.mark.needs(Capability.FRAMES)
def test_a_chain_goes_into_frames(open_page):
    page = open_page("frames/outer.html")
    innermost = ref(page, "Pay", nth=2)
    targets = [
        "#payment >> #bank >> button",
        'loc=role:frame[name="Bank"] >> role:button[name="Pay"]',
        "loc=css:#payment >> css:#bank >> text:Pay",
    ]
    assert reached(page, targets) == dict.fromkeys(targets, innermost)


@pytest.mark.needs(Capability.SCRIPTS)
def test_a_chain_goes_into_shadow_roots(open_page):
    page = open_page("basics/shadow.html")
    add = ref(page, "Add to basket")
    targets = ["#card >> seed-action >> button", "#card >> role:button", "loc=text:Add to basket"]
    assert reached(page, targets) == dict.fromkeys(targets, add)


def test_a_step_never_leaves_its_scope(open_page):
    page = open_page(CATALOGUE)
    for step in ("role:button", "css:button", "text:Save", "xpath=//button", "href:x.html"):
        with pytest.raises(TargetNotFoundError):
            page.inspect(f"loc=css:nav >> {step}")


def test_quotes_and_arrows_in_a_name_stay_text(show):
    page = show('<button>Say "hi" &gt;&gt; go</button><button title="a >> b">Other</button>')
    assert page.inspect(r'loc=role:button[name="Say \"hi\" >> go"]').name == 'Say "hi" >> go'
    assert page.inspect('[title="a >> b"]').name == "Other"


def test_inspect_describes_hidden_and_plain_elements(open_page):
    page = open_page(CATALOGUE)
    hidden = page.inspect("#gone")
    assert (hidden.role, hidden.name, hidden.ref) == ("button", "Restore", None)
    assert page.inspect("b").text == "two"


@pytest.mark.quick
def test_a_malformed_target_raises(open_page):
    page = open_page(CATALOGUE)
    for target in (
        *(
            "",
            "@",
            "@x",
            "@-1",
            "ref=",
            "loc=",
            "loc=role:",
            "loc=nonsense:x",
            "a >> ",
            "a[",
            "a:::b",
        ),
        *('loc=role:button[name="Save', "loc=role:button[colour=red]", "xpath=//a[", 2, None),
    ):
        with pytest.raises(MalformedTargetError) as caught:
            page.inspect(target)
        assert caught.value.code == "malformed-target"


@pytest.mark.quick
def test_an_unknown_ref_raises(open_page):
    page = open_page(CATALOGUE)
    for target in ("@0", "@999999999"):
        with pytest.raises(UnknownRefError, match="snapshot") as caught:
            page.click(target)
        assert caught.value.code == "unknown-ref"


@pytest.mark.quick
def test_an_ambiguous_target_lists_its_matches(open_page):
    page = open_page(CATALOGUE)
    edits = [node.ref for node in page.snapshot().find("button", "Edit")]
    for target in ('loc=role:button[name="Edit"]', "loc=text:Edit", "td button:first-child"):
        with pytest.raises(AmbiguousTargetError) as caught:
            page.inspect(target)
        assert re.findall(r"@\d+", str(caught.value)) == edits


@ACTS
def test_an_ambiguous_target_clicks_nothing(show):
    page = show(HITS + "<button>Go</button><button>Go</button>")
    with pytest.raises(AmbiguousTargetError):
        page.click("button")
    assert hits(page) == []


@pytest.mark.needs(Capability.FRAMES)
def test_look_alikes_in_frames_make_a_role_ambiguous(open_page):
    with pytest.raises(AmbiguousTargetError, match="3"):
        open_page("frames/outer.html").inspect('loc=role:button[name="Pay"]')


def test_part_of_a_name_matches_nothing(open_page):
    page = open_page(CATALOGUE)
    for target in ('loc=role:link[name="archive"]', "loc=text:archive", "loc=href:search"):
        with refused(page, TargetNotFoundError):
            page.click(target)


@ACTS
def test_an_action_waits_for_a_selector_to_match(show):
    page = show(HITS)
    run(page, "setTimeout(() => (document.body.innerHTML = '<button id=late>Go</button>'), 200)")
    page.click("#late")
    assert hits(page) == ["late"]


@ACTS
def test_a_node_without_a_ref_is_not_found_again(show):
    page = show(HITS + "<h2>Plans</h2><p>Basic</p>")
    [heading] = page.snapshot().find("heading")
    plain = page.inspect("p")
    run(page, "document.body.innerHTML = '<h2>Plans</h2><p>Premium</p>'")
    for node in (heading, plain):
        with refused(page, StaleRefError):
            page.click(node)
    assert hits(page) == []
