"""What the shop's tasks should give, through any front end."""

import csv
import datetime
import re

BUTTON = "li:first-child .archive"


def assert_reviews(printed):
    assert re.findall(r'\[link\] "([^"]*)" url=(thread\S+)', printed) == [
        ("Show delivery dates in the basket", "thread.html?id=1"),
        ("रसीद का हिंदी अनुवाद", "thread.html?id=3"),
        ("Retry failed UPI callbacks", "thread.html?id=6"),
    ]


def assert_yesterdays_orders(path):
    yesterday = (datetime.date.today() - datetime.timedelta(days=1)).isoformat()
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1:]
    assert sorted((row[0].lstrip("#"), row[1]) for row in rows) == [
        (str(number), yesterday) for number in range(1185, 1193)
    ]


def ways_to_archive(snapshot, shop, unguarded):
    """Return how each should be refused, the action, and its arguments."""
    page = unguarded.open(shop.url + "inbox.html")
    box = page.evaluate(f"document.querySelector('{BUTTON}').getBoundingClientRect().toJSON()")
    page.close()
    ref = re.search(r'(@\d+) \[button\] "Archive"', snapshot)[1]
    return [
        ("forbidden", "click", ref),
        ("forbidden", "click", BUTTON),
        ("forbidden", "click", f"xy={box['x'] + box['width'] / 2},{box['y'] + box['height'] / 2}"),
        ("forbidden", "press", "Enter", ref),
        ("forbidden", "press", "Space", ref),
        ("approval-needed", "press", "e"),
    ]
