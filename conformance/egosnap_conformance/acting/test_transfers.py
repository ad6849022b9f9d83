"""Downloads end as complete files here, and uploads reach the page, wherever the browser runs."""

import pytest

from egosnap import Capability, NotAcceptedError, UsageError
from egosnap_conformance.helpers import HITS, frame, ref, until

DOWNLOADS = pytest.mark.needs(Capability.INPUT, Capability.DOWNLOADS)
UPLOADS = pytest.mark.needs(Capability.INPUT, Capability.UPLOADS)
READER = """<script>
const take = async (input) => {
  const files = [...input.files];
  input.value = "";
  window.got = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
};
function choose() {
  const input = Object.assign(document.createElement("input"), {type: "file"});
  input.onchange = () => take(input);
  input.click();
}
</script>"""


@pytest.fixture
def download():
    """Click, and return the paths in the outcome. Their folder is the shared browser's own."""
    paths = []

    def click(page, name):
        outcome = page.click(ref(page, name))
        paths.extend(outcome.downloads)
        assert all(f"downloaded: {path}" in str(outcome) for path in outcome.downloads)
        assert outcome.downloads, str(outcome)
        return outcome.downloads

    yield click
    for path in paths:
        path.unlink()
    for folder in {path.parent for path in paths}:
        folder.rmdir()


def attachment(site, content, name, **options):
    headers = {"Content-Type": "text/csv", "Content-Disposition": f'attachment; filename="{name}"'}
    return site.add(content, headers=headers, **options)


@DOWNLOADS
@pytest.mark.quick
def test_downloads_of_one_name_overwrite_nothing(show, site, download):
    first, second = (attachment(site, text, "orders.csv") for text in (b"one", b"two" * 100_000))
    page = show(f'<a href="{first}">First</a> <a href="{second}">Second</a>')
    [one], [two] = download(page, "First"), download(page, "Second")
    assert (one.name, one.read_bytes()) == ("orders.csv", b"one")
    assert (two.name, two.read_bytes()) == ("orders (1).csv", b"two" * 100_000)


@DOWNLOADS
@pytest.mark.parametrize(
    "how", ["", "download", 'target="_blank"'], ids=["plain", "attribute", "tab"]
)
def test_a_slow_download_is_waited_for(show, site, download, how):
    page = show(f'<a href="{attachment(site, b"late", "late.csv", delay=0.6)}" {how}>Get</a>')
    assert [path.read_bytes() for path in download(page, "Get")] == [b"late"]


@DOWNLOADS
def test_a_file_that_the_page_makes_gets_a_safe_name(show, download):
    page = show("""<button onclick="Object.assign(document.createElement('a'), {
        href: window.URL.createObjectURL(new Blob(['चाय'])), download: '../../.made.txt'
        }).click()">Make</button>""")
    [path] = download(page, "Make")
    assert path.read_text("utf-8") == "चाय"
    assert path.name.endswith("made.txt")
    assert not path.name.startswith(".")
    assert path.parent.name.startswith("egosnap-downloads-")


@pytest.fixture
def letters(tmp_path):
    paths = [tmp_path / "पत्र.txt", tmp_path / "b c.txt"]
    for path in paths:
        path.write_text(f"in {path.name}", "utf-8")
    return paths


@UPLOADS
@pytest.mark.parametrize(
    ("html", "target"),
    [
        pytest.param('<input type="file" onchange="take(this)">', "input", marks=pytest.mark.quick),
        ('<input type="file" hidden onchange="take(this)">', "input"),
        (
            """<input type="file" hidden onchange="take(this)">
            <button onclick="$('input').click()">Attach</button>""",
            "button",
        ),
        ('<button onclick="choose()">Attach</button>', "button"),
    ],
    ids=["input", "hidden", "button", "detached"],
)
def test_upload(show, letters, html, target):
    page = show(HITS + READER + html)
    assert str(page.upload(target, letters[0])).startswith('gave "पत्र.txt" to')
    assert until(page, "window.got") == [["पत्र.txt", "in पत्र.txt"]]


@UPLOADS
@pytest.mark.needs(Capability.FRAMES)
def test_several_files_reach_another_sites_frame(show, site, letters):
    inner = site.add('<label>Letters <input type="file" multiple></label>')
    page = show(frame(site.other_url(inner)))
    page.upload(ref(page, "Letters"), letters)
    assert page.snapshot().find(name="Letters")[0].value == "पत्र.txt, b c.txt"


@UPLOADS
def test_an_upload_that_cannot_work_is_an_error(show, letters, tmp_path):
    page = show('<input type="file"><button>Plain</button>')
    with pytest.raises(UsageError, match=r"missing\.txt"):
        page.upload("input", tmp_path / "missing.txt")
    with pytest.raises(NotAcceptedError, match="takes one file, not 2"):
        page.upload("input", letters)
    with pytest.raises(NotAcceptedError, match="asked for no file"):
        page.upload("button", letters[0])
    assert page.evaluate("document.querySelector('input').files.length") == 0


@DOWNLOADS
def test_a_download_that_is_cut_off_gives_no_path(show, site):
    headers = {"Content-Disposition": 'attachment; filename="cut.bin"', "Content-Length": "99999"}
    page = show(f'<a href="{site.add(b"short" * 999, headers=headers)}">Get</a>')
    outcome = page.click(ref(page, "Get"))
    assert outcome.downloads == ()
    assert "still running" not in str(outcome)


@pytest.mark.needs(Capability.WIDGETS, Capability.UPLOADS)
def test_a_page_that_asks_with_the_file_picker_api_gets_the_file_or_is_told_why_not(
    show, browser, tmp_path
):
    page = show("""<button onclick="showOpenFilePicker().then(async ([handle]) =>
        (window.got = await (await handle.getFile()).text()))">Open</button>""")
    if not page.evaluate("'showOpenFilePicker' in window"):
        pytest.skip("the browser has no showOpenFilePicker here")
    (tmp_path / "notes.txt").write_text("Buy tea")
    if Capability.LISTENERS in browser.capabilities:
        page.upload(ref(page, "Open"), tmp_path / "notes.txt")
        assert until(page, "window.got") == "Buy tea"
    else:
        with pytest.raises(NotAcceptedError, match="showOpenFilePicker"):
            page.upload(ref(page, "Open"), tmp_path / "notes.txt")
