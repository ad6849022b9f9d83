"""Four spaces work at once, and nothing crosses from one to another."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import egosnap.aio
from egosnap import UnknownRefError
from egosnap_conformance.helpers import ref
from egosnap_conformance.site import Site
from tests.conftest import PATIENCE

USERS = ["asha", "ravi", "mei", "omar"]
ACCOUNT = """<input aria-label="User">
<button onclick="document.cookie = 'user=' + document.querySelector('input').value">Log in</button>
<button onclick="Object.assign(document.createElement('a'), {download: 'me.txt',
  href: window.URL.createObjectURL(new Blob([document.cookie]))}).click()">Export</button>"""


@pytest.fixture(scope="module")
def account():
    with contextlib.closing(Site()) as site:
        yield site.add(ACCOUNT)


def assert_each_got_its_own(downloads):
    assert [[path.read_text() for path in paths] for paths in downloads] == [
        [f"user={user}"] for user in USERS
    ]


def test_from_threads(browser, account):
    def task(user):
        page = browser.space(user).open(account)
        page.fill(ref(page, "User"), user)
        page.click(ref(page, "Log in"))
        export = ref(page, "Export")
        return page, export, page.click(export).downloads

    try:
        with ThreadPoolExecutor(len(USERS)) as pool:
            pages, refs, downloads = zip(*pool.map(task, USERS), strict=True)
        assert_each_got_its_own(downloads)
        with pytest.raises(UnknownRefError, match="another tab"):
            pages[0].click(refs[1])
    finally:
        for user in USERS:
            browser.space(user).close()


@pytest.mark.parametrize("where", ["chrome", "firefox", "chrome-grid", "firefox-grid"])
def test_from_asyncio(where, account, tmp_path, request):
    name, _, on_grid = where.partition("-")
    remote = request.getfixturevalue("grid").url if on_grid else None

    async def task(browser, user):
        async with browser.space(user) as space:
            page = await space.open(account)
            snapshot = await page.snapshot()
            await page.fill(ref(snapshot, "User"), user)
            await page.click(ref(snapshot, "Log in"))
            return (await page.click(ref(snapshot, "Export"))).downloads

    async def main():
        launching = egosnap.aio.launch(name, remote=remote, downloads=tmp_path, timeout=PATIENCE)
        async with launching as browser:
            return await asyncio.gather(*(task(browser, user) for user in USERS))

    assert_each_got_its_own(asyncio.run(main()))


def test_a_cancelled_action_sends_nothing_and_leaves_the_page_usable(account):
    async def main():
        async with egosnap.aio.launch("chrome", timeout=3600) as browser:
            page = await browser.open(account)
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(page.click("#late"), 0.3)
            await page.fill("input", "asha")
            await page.evaluate("document.querySelector('button').id = 'late'")
            await page.hover("#late")
            return await page.evaluate("document.cookie")

    assert asyncio.run(asyncio.wait_for(main(), 120)) == ""
