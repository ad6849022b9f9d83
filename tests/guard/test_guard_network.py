"""`origins` and `read_only`, judged by what the server sees."""

import pytest

import egosnap
from egosnap_guard import ForbiddenError, Guard
from tests.conftest import PATIENCE

HOME = """<title>Home</title>
<a id="link" href="{away}">1</a> <a id="redirect" href="{redirect}">2</a>
<a id="framed" href="{redirect}" target="inner">3</a> <iframe name="inner" srcdoc="Hi"></iframe>
<a id="tab" href="{away}" target="_blank">4</a>
<button id="popup" onclick="window.open('{redirect}')">5</button>
<form method="post" action="/unwanted?token=hush"><button id="form">6</button></form>
<button id="fetch" onclick="fetch('/unwanted', {{method: 'PUT'}})">7</button>
<button id="beacon" onclick="navigator.sendBeacon('/unwanted', 'x')">8</button>
<button id="excepted" onclick="fetch('/api/7/search?q=tea', {{method: 'POST'}})
  .then(() => document.body.append('Answered'))">9</button>
<img src="{{{{other}}}}/picture" alt="">
"""


@pytest.fixture(scope="module", params=["chrome", "firefox"])
def page(request, site):
    guard = Guard(origins=[site.origin], read_only=True, allow_requests=["POST /api/*/search"])
    away = site.other_url("/unwanted")
    redirect = site.add("", status=302, headers={"Location": away})
    site.requests.clear()
    with egosnap.launch(request.param, plugins=[guard], timeout=PATIENCE) as browser:
        yield browser.open(site.add(HOME.format(away=away, redirect=redirect)))


@pytest.fixture(autouse=True)
def _nothing_unwanted_arrives(site):
    yield
    assert not [path for path in site.requests if "unwanted" in path]


def blocked_note(page, outcome):
    """On a busy machine a request may come after its action has ended. The next one tells it."""
    for _ in range(200):
        if notes := [note for note in outcome.notes if note.startswith("blocked: ")]:
            return notes[0]
        outcome = page.hover("#link")
    raise AssertionError("no request was blocked")


@pytest.mark.parametrize("way", ["link", "redirect", "framed", "tab", "popup"])
def test_no_tab_or_frame_leaves_the_origins(page, site, way):
    assert blocked_note(page, page.click(f"#{way}")) == (
        f"blocked: GET {site.other_origin}/unwanted was not sent: "
        "it is outside the policy's origins."
    )
    assert page.snapshot().title == "Home"


@pytest.mark.parametrize(
    ("way", "method"), [("form", "POST"), ("fetch", "PUT"), ("beacon", "POST")]
)
def test_read_only_blocks_what_writes(page, site, way, method):
    assert blocked_note(page, page.click(f"#{way}")) == (
        f"blocked: {method} {site.origin}/unwanted was not sent: the policy is read-only."
    )
    assert page.snapshot().title == "Home"


def test_an_exception_and_a_picture_from_elsewhere_pass(page, site):
    page.click("#excepted")
    page.wait(text="Answered")
    assert {"/api/7/search?q=tea", "/picture"} <= set(site.requests)


def test_goto_raises_for_an_address_or_a_redirect_elsewhere(page, site):
    away = site.other_url("/unwanted")
    redirect = site.add("", status=307, headers={"Location": away})
    for address in (away, redirect, __file__, "data:text/html,Hi"):
        with pytest.raises(ForbiddenError, match="outside the policy's origins"):
            page.goto(address)
    assert page.snapshot().title == "Home"


def test_a_backend_that_cannot_filter_refuses_to_start_and_is_closed():
    started = []

    class Witness:
        @egosnap.hookimpl(tryfirst=True)
        def egosnap_start(self, backend):
            started.append(backend)

    with pytest.raises(egosnap.UnsupportedError, match=r"static backend .* cannot enforce origins"):
        egosnap.launch(backend="static", plugins=[Witness(), Guard(origins=["http://localhost"])])
    with pytest.raises(egosnap.BrowserGoneError):
        started[0].tabs()
