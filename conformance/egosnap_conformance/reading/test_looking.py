"""Screenshots and Markdown, for what a snapshot does not show."""

import io

import pytest
from PIL import Image

from egosnap import Capability, NotActionableError
from egosnap_conformance.helpers import frame, ref

SCREENSHOTS = pytest.mark.needs(Capability.SCREENSHOTS)
RED = (255, 0, 0)
SWATCH = """<button aria-label="Red"
    style="all:unset;display:block;width:60px;height:40px;background:#f00"></button>"""


def picture(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 24)}


@SCREENSHOTS
@pytest.mark.quick
def test_the_viewport(show, tmp_path):
    page = show(f'<body style="margin:0">{SWATCH}')
    png = page.screenshot(path=tmp_path / "shot.png")
    assert (tmp_path / "shot.png").read_bytes() == png
    assert list(picture(png).size) == page.evaluate("[innerWidth, innerHeight]")
    assert picture(png).getpixel((30, 20)) == RED


@SCREENSHOTS
def test_the_whole_page(show):
    page = show(f'<body style="margin:0"><div style="height:2000px"></div>{SWATCH}')
    image = picture(page.screenshot(full_page=True))
    assert (image.height, image.getpixel((30, 2020))) == (2040, RED)


@SCREENSHOTS
@pytest.mark.parametrize("framed", [False, True], ids=["top", "frame"])
def test_an_element_below_the_fold(show, site, framed):
    swatch = frame(site.other_url(site.add(SWATCH))) if framed else SWATCH
    page = show(f'<div style="height:2000px"></div>{swatch}')
    image = picture(page.screenshot(ref(page, "Red")))
    assert (image.size, colours(image.crop((1, 1, 59, 39)))) == ((60, 40), {RED})


@SCREENSHOTS
def test_refs_are_drawn_on_the_picture_and_not_in_the_page(show):
    page = show(f"""<body style="margin:50px">{SWATCH}<script>let changes = 0;
        onload = () => new MutationObserver(() => changes++).observe(document,
          {{subtree: true, childList: true, attributes: true}})</script>""")
    assert picture(page.screenshot(refs=True)).getpixel((50, 70)) == (0xD6, 0x00, 0x6E)
    assert page.evaluate("changes") == 0


@SCREENSHOTS
def test_a_picture_too_small_for_its_labels_gets_a_margin(show):
    icon = '<button aria-label="Red" style="all:unset;width:16px;height:16px;background:#f00">'
    page = show(f'<div style="display:flex;width:96px">{f"{icon}</button>" * 6}</div>')
    image = picture(page.screenshot("div", refs=True))
    assert image.height > 16
    assert {image.getpixel((8 + 16 * index, 5)) for index in range(6)} == {RED}


@SCREENSHOTS
def test_a_hidden_element_has_no_picture(show):
    with pytest.raises(NotActionableError, match="hidden"):
        show("<p hidden>Gone</p>").screenshot("p")


@pytest.mark.quick
def test_markdown(show, site):
    page = show("""<h1>Tea</h1><p>See <a href="/a(1)">the *list*</a>, now.</p><p hidden>No</p>
        <ol><li>Boil<ul><li>slowly</ul><li>Pour</ol><pre>if hot:\n    wait()</pre>
        <table><tr><th>Tea<th>Price<tr><td>A|B<td><s>9</s> 7</table><p># not a heading</p>""")
    assert page.text() == (
        f"# Tea\n\nSee [the \\*list\\*]({site.url('a')}%281%29), now.\n\n"
        "1. Boil\n   - slowly\n2. Pour\n\n```\nif hot:\n    wait()\n```\n\n"
        "| Tea | Price |\n| --- | --- |\n| A\\|B | ~~9~~ 7 |\n\n\\# not a heading\n"
    )


def test_markdown_of_one_plain_element(show):
    page = show('<p>Outside</p><div id="part"><h2>In</h2>side</div>')
    assert page.text("#part") == "## In\n\nside\n"
