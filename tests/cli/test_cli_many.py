import json
import os
import pty
import select
import signal
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

MANY = ("snapshot", "--from", "-")
STATIC = ("--backend", "static")
LIST = "café.html\nmy page.html\n"
SAVED = {
    "utf-8 mark": LIST.encode("utf-8-sig"),
    "utf-16 and crlf": LIST.replace("\n", "\r\n").encode("utf-16"),
    "cr, and no last line end": LIST.replace("\n", "\r").strip().encode(),
    "blanks and comments": "# Pages\n\n  café.html \t# first\n \n\xa0my page.html\n #\n".encode(),
    "quoted": b'"caf\xc3\xa9.html"\r\n"my page.html"\r\n',
}


def records(done):
    return sorted(map(json.loads, done.stdout.splitlines()), key=lambda record: record["index"])


def outcomes(done):
    """Return each page's title, or its error's code."""
    return [r["snapshot"]["title"] if r["ok"] else r["error"]["code"] for r in records(done)]


def titled(site, count):
    return [site.add(f"<title>{number}</title><a href=/on>On</a>") for number in range(count)]


@pytest.mark.parametrize("form", SAVED)
def test_the_list_reads_the_same_however_it_was_saved(cli, form):
    for name in LIST.splitlines():
        (cli.folder / name).write_text(f"<title>{name}</title>", "utf-8")
    (cli.folder / "urls.txt").write_bytes(SAVED[form])
    done = cli("snapshot", "--from", "urls.txt", *STATIC)
    assert (done.returncode, outcomes(done)) == (0, LIST.splitlines())


@pytest.mark.parametrize(
    ("given", "words"), [("# None\n", "no pages"), ("<html>", "markup"), ("a\0b\0", "UTF-8")]
)
def test_what_is_not_a_list_is_refused(cli, given, words):
    done = cli(*MANY, given=given)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_failures_are_recorded_and_stop_nothing(cli, site, dead_url):
    cli.hide_browsers()
    first, second = titled(site, 2)
    listed = [f"{first}#part", dead_url.replace("//", "//me:hunter2@"), "no.html", second, second]
    done = cli(*MANY, "--jobs", 3, "--urls", given="\n".join(listed))
    assert (done.returncode, outcomes(done)) == (3, ["0", "navigation", "navigation", "1", "1"])
    assert [r["address"] for r in records(done)] == [listed[0], dead_url, *listed[2:]]
    assert {r["version"] for r in records(done)} == {1}
    assert "/on" in records(done)[0]["snapshot"]["text"]
    assert "hunter2" not in done.stdout
    notice, summary = done.stderr.splitlines()
    assert "static backend" in notice
    assert summary == "Read 3 of 5 pages; 2 failed."


def test_a_terminal_gets_a_progress_bar(cli, site):
    ours, theirs = pty.openpty()
    with os.fdopen(ours, "rb", 0) as terminal, os.fdopen(theirs, "wb") as stderr:
        done = cli.finish(cli.start(*MANY, *STATIC, stderr=stderr), "\n".join(titled(site, 3)))
        assert b"3/3" in terminal.read(65536)
    assert outcomes(done) == ["0", "1", "2"]


def start_and_get_stuck(cli, site, *flags):
    """Start on three pages, and return once the second, which never answers, is asked for."""
    first, last = titled(site, 2)
    stuck = site.add("<p>Late", delay=3600)
    (cli.folder / "urls.txt").write_text(f"{first}\n{stuck}\n{last}")
    process = cli.start("snapshot", "--from", "urls.txt", "--browser", "chrome", *flags)

    def asked():
        return site.requests.count(stuck.removeprefix(site.origin))

    cli.until(asked)
    cli.until(lambda: select.select([process.stdout], [], [], 0)[0])
    return process, asked


def test_ctrl_c_ends_the_browser_and_accounts_for_every_page(cli, site):
    process, _ = start_and_get_stuck(cli, site)
    assert cli.survivors()
    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGINT)
    done = cli.finish(process)
    assert (done.returncode, outcomes(done)) == (130, ["0", "interrupted", "interrupted"])


def test_a_page_whose_browser_dies_is_tried_once_more(cli, site):
    process, asked = start_and_get_stuck(cli, site)
    before = asked()
    os.killpg(cli.drivers()[0], signal.SIGKILL)
    cli.until(lambda: len(cli.drivers()) == 2 and asked() > before)
    os.killpg(cli.drivers()[1], signal.SIGKILL)
    done = cli.finish(process)
    assert (done.returncode, outcomes(done)) == (3, ["0", "browser-gone", "1"])


def test_sigterm_leaves_no_session_on_the_grid(cli, site, grid):
    process, _ = start_and_get_stuck(cli, site, "--remote", grid.url)
    assert len(grid.sessions()) == 1
    process.send_signal(signal.SIGTERM)
    done = cli.finish(process)
    assert (done.returncode, outcomes(done)) == (143, ["0", "interrupted", "interrupted"])
    assert grid.sessions(wait=10) == []


def test_a_hundred_urls_go_through_four_grid_sessions(cli, site, grid, dead_url):
    urls, expected = titled(site, 100), list(map(str, range(100)))
    for index in range(5, 100, 10):
        urls[index] = (dead_url, "http://", "missing.html")[index % 3]
        expected[index] = "navigation"
    (cli.folder / "urls.txt").write_text("\n".join(urls))
    flags = ["--from", "urls.txt", "--jobs", 4, "--remote", grid.url, "--browser", "chrome"]
    process, seen = cli.start("snapshot", *flags), set()
    with ThreadPoolExecutor() as pool:
        finishing = pool.submit(cli.finish, process)
        while not wait([finishing], timeout=0.5).done:
            seen.update(grid.sessions())
    done = finishing.result()
    assert (done.returncode, outcomes(done)) == (3, expected)
    assert [record["address"] for record in records(done)] == urls
    assert len(seen - {"reserved"}) == 4  # The hub calls a session that while it starts.
    assert grid.sessions(wait=10) == []
