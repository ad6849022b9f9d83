"""egosnap works outside the checkout, from a wheel and from a git URL."""

import json
import zipfile
from xml.etree import ElementTree

import pytest

from benchmarks.pages import ADMINLTE, PAGES
from tests.install.environment import declared

PACKAGE_FOLDERS = ("egosnap", "plugins/egosnap_*", "conformance/egosnap_*")
LINES = {
    "index": "# Dashboard",
    "tables/data": "| Gecko | Firefox 1.0 | Win 98+ / OSX.2+ | 1.7 | A",
    "forms/advanced": "# Advanced Form",
    "mailbox/mailbox": '[link] "Compose"',
    "examples/projects": "# Projects",
    "examples/login": '[button] "Sign In"',
}
LOG_IN = """
import json, re, sys
import egosnap

with egosnap.launch("chrome", timeout=20) as browser:
    page = browser.open(sys.argv[1])
    text = str(page.snapshot())

    def ref(line):
        return re.search(r"(@\\d+) " + re.escape(line), text)[1]

    page.evaluate('''document.forms[0].onsubmit = (event) => {
        event.preventDefault();
        const [email, password, remember] = event.target.elements;
        window.sent = [email.value, password.value, remember.checked];
    }''')
    page.fill(ref('[input] "Email"'), "asha@example.com")
    page.fill(ref('[input] "Password"'), "चाय-123")
    page.check(ref('[checkbox] "Remember Me"'))
    page.click(ref('[button] "Sign In"'))
    print(json.dumps(page.evaluate("window.sent")))
"""


@pytest.fixture(scope="module")
def adminlte():
    with ADMINLTE.serve() as url:
        yield {page.name: url + page.path for page in PAGES if page.site is ADMINLTE}


def test_the_wheel_holds_every_file_of_every_package_and_nothing_else(wheel, repository):
    packages = [
        found.parent
        for pattern in PACKAGE_FOLDERS
        for found in repository.glob(f"{pattern}/__init__.py")
    ]
    sources = {
        file.relative_to(package.parent).as_posix()
        for package in packages
        for file in package.rglob("*")
        if file.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == sources
    assert {f"{package.name}/py.typed" for package in packages} <= held
    assert {"egosnap_script/js/read/walk.js", "egosnap_script/js/tables.json"} <= held
    assert any(name.startswith("egosnap_conformance/pages/") for name in held)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_reads_adminlte_and_fills_its_login_form(
    source, environment, wheel, repository, adminlte
):
    where = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    environment.run("pip", "install", "--no-compile", where)
    assert environment.holds("egosnap", "egosnap_cli", "egosnap_script", "egosnap_selenium")

    snapshot = ["egosnap", "snapshot", "--backend=bidi", "--browser=chrome"]
    assert LINES["examples/login"] in environment.run(*snapshot, adminlte["examples/login"])
    (environment.home / "urls.txt").write_text("\n".join(adminlte.values()))
    results = environment.run(*snapshot, "--from=urls.txt", "--jobs=1").splitlines()
    texts = {each["address"]: each["snapshot"]["text"] for each in map(json.loads, results)}
    for name, url in adminlte.items():
        assert LINES[name] in texts[url]

    sent = environment.run("python", "-c", LOG_IN, adminlte["examples/login"])
    assert json.loads(sent) == ["asha@example.com", "चाय-123", True]


def test_the_installed_suite_checks_the_separately_installed_example(installed, repository):
    installed.borrow("playwright", *declared("conformance"))
    listing = "import egosnap; print(*(spec.name for spec in egosnap.backends()))"
    assert "playwright" not in installed.run("python", "-c", listing)
    installed.run("pip", "install", repository / "plugins/third_party_example")
    assert installed.holds("egosnap", "egosnap_conformance", "egosnap_playwright")

    suite = ["python", "-m", "egosnap_conformance", "--backend=playwright", "--junit-xml=run.xml"]
    installed.run(*suite, "test_first_page.py")
    counts = ElementTree.parse(installed.home / "run.xml").find("testsuite").attrib
    assert int(counts["tests"]) > 0
    assert (counts["failures"], counts["errors"], counts["skipped"]) == ("0", "0", "0")
