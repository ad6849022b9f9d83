"""Taking the browser's reading and egosnap's of one page, while it stands still."""

import time
from dataclasses import dataclass

from selenium.common import TimeoutException
from selenium.webdriver import Chrome, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import egosnap
from benchmarks.errors import BenchmarkError
from benchmarks.exactness.compare import Finding, compare
from benchmarks.exactness.oracle import drawn_tokens
from benchmarks.exactness.printed import printed_tokens
from benchmarks.exactness.words import Token

_PAUSE = 1.5
_ATTEMPTS = 8
_USER_FIELD = (
    By.CSS_SELECTOR,
    "form:has([type=password]) input:is([type=text], [type=email], :not([type]))",
)


@dataclass(frozen=True)
class Survey:
    name: str
    drawn: list[Token]
    findings: list[Finding]


def survey(driver: Chrome, page: egosnap.Page, name: str, url: str) -> Survey:
    """Compare a snapshot with what was drawn both a while before it and just after it."""
    driver.get(url)
    before = drawn_tokens(driver)
    for _ in range(_ATTEMPTS):
        time.sleep(_PAUSE)
        snapshot = str(page.snapshot(locators=False))
        drawn = drawn_tokens(driver)
        if drawn and [token.text for token in drawn] == [token.text for token in before]:
            return Survey(name, drawn, compare(drawn, printed_tokens(snapshot)))
        before = drawn
    raise BenchmarkError(f"{url} draws no text, or keeps changing it. Choose another page.")


def log_in(driver: Chrome, url: str, user: str, password: str) -> None:
    """Fill in and send the form at *url* that has a password field."""
    driver.get(url)
    users = driver.find_elements(*_USER_FIELD)
    if not users:
        raise BenchmarkError(f"{url} has no form with a user and a password. Give the login page.")
    users[0].send_keys(user)
    driver.find_element(By.CSS_SELECTOR, "form [type=password]").send_keys(password, Keys.ENTER)
    try:
        WebDriverWait(driver, 20).until_not(lambda _: driver.find_elements(*_USER_FIELD))
    except TimeoutException:
        raise BenchmarkError(f"{url} still asks for a password. Check the login.") from None
