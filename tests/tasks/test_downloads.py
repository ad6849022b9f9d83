"""A download that fails is reported. Only BiDi hears of one for certain."""

import contextlib

from egosnap_conformance.site import Site


def test_a_download_that_is_cut_off_is_named(chromium):
    headers = {"Content-Disposition": 'attachment; filename="cut.bin"', "Content-Length": "99999"}
    with contextlib.closing(Site()) as site:
        page = chromium.open(site.add(f'<a href="{site.add(b"short", headers=headers)}">Get</a>'))
        assert 'the download of "cut.bin" was cancelled or cut off' in str(page.click("a"))
