"""Tasks on the example shop, by refs alone."""

import csv
import datetime
import re

from benchmarks.tokens import count_tokens
from egosnap_conformance.helpers import ref


def test_list_the_notifications_that_await_review(browser, shop):
    page = browser.page
    page.goto(shop.url)
    page.click(ref(page, "Inbox"))
    page.wait(text="review requested")
    found = [
        (item.children[0].text, link.name, link.url)
        for item in page.snapshot(search="review requested").find("listitem")
        for link in item.children
        if link.role == "link"
    ]
    assert found == [
        ("shopdesk/storefront", "Show delivery dates in the basket", f"{shop.url}thread.html?id=1"),
        ("shopdesk/translations", "रसीद का हिंदी अनुवाद", f"{shop.url}thread.html?id=3"),
        ("shopdesk/payments", "Retry failed UPI callbacks", f"{shop.url}thread.html?id=6"),
    ]
    assert not shop.changes


def test_download_yesterdays_orders(browser, shop):
    yesterday = (datetime.date.today() - datetime.timedelta(days=1)).isoformat()
    page = browser.page
    page.goto(shop.url + "orders.html")
    page.fill(ref(page, "Date", "textbox"), yesterday)
    [path] = page.click(ref(page, "Export CSV")).downloads
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1:]
    assert sorted((row[0].lstrip("#"), row[1]) for row in rows) == [
        (str(number), yesterday) for number in range(1185, 1193)
    ]


def test_edit_one_order_among_two_hundred_in_few_tokens(browser, shop):
    page = browser.page
    page.goto(shop.url + "orders.html")
    output = []

    def printed(result, pattern=""):
        output.append(str(result))
        return re.search(rf"@\d+(?= {pattern})", output[-1])[0]

    edit = printed(page.snapshot(search="#1107"), r'\[button\] "Edit"')
    dialog = page.click(edit)
    customer = printed(dialog, r'\[input\] "Customer"')
    save = re.search(r'@\d+(?= \[button\] "Save")', str(dialog))[0]
    output += [str(page.fill(customer, "Zoya Khan")), str(page.click(save))]
    page.wait(text="Zoya Khan")
    assert shop.changed("edit") == [1107]
    assert count_tokens("\n".join(output)) < 1000
