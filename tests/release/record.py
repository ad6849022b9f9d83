"""Record a release in stored/. It needs Chrome, and a checkout of that release:

    PYTHONPATH=RELEASE:RELEASE/plugins:RELEASE/conformance python tests/release/record.py

Never record a later commit to make a test pass: the tests say that released programs still work.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from formats import PAGE, formats
from surface import surface

import egosnap
from egosnap_conformance.site import Site
from egosnap_guard import Guard
from egosnap_pytest import SnapshotAssertion
from egosnap_trace import Trace, write_report

STORED = Path(__file__).with_name("stored").resolve()
SHOP = """<title>Shop</title><label>Password <input type=password></label>
<ul><li id=old>Assam<li>Nilgiri</ul><p id=out></p>
<button id=add onclick="old.remove(); out.innerText = 'चाय added'">Add</button>
<button id=sync onclick="fetch('/sync', {method: 'POST'})">Sync</button>
<button id=delete>Delete</button> <a download=orders.csv href="data:,1">Export</a>
<script>document.cookie = 'sid=1; max-age=30000000; samesite=lax'; localStorage['नाम'] = 'आशा'
</script>"""


def record_a_task(folder):
    trace = Trace(folder / "trace.jsonl", screenshots=True)
    plugins = [trace, Guard(read_only=True)]
    with (
        contextlib.closing(Site()) as site,
        egosnap.launch("chrome", plugins=plugins, downloads=folder, timeout=20) as browser,
    ):
        page = browser.open(site.add(SHOP))
        page.fill("input", "hunter2-hunter3")
        for target in ("#add", "#sync", "a", "#delete", "@9999"):
            with contextlib.suppress(egosnap.EgosnapError):
                page.click(target)
        browser.save_state(STORED / "login.json")
    text = trace.path.read_text("utf-8").replace(str(folder), "/downloads")
    (STORED / "trace.jsonl").write_text(text, "utf-8")
    write_report(STORED / "trace.jsonl")


def record_a_session(folder):
    command, environment = [sys.executable, "-m", "egosnap_cli"], {"EGOSNAP_SESSIONS": str(folder)}
    flags = ["--backend=static", "--timeout=7", "--max-tokens=300"]
    with contextlib.closing(Site()) as site:
        url = site.add("<button>Go</button>")
        subprocess.run([*command, "open", url, *flags], env=os.environ | environment, check=True)
    shutil.copy(folder / "default.json", STORED / "session.json")
    subprocess.run([*command, "close"], env=os.environ | environment, check=True)


if __name__ == "__main__":
    for name, facts in (("surface.txt", surface()), ("formats.txt", formats())):
        (STORED / name).write_text("".join(f"{fact}\n" for fact in facts), "utf-8")
    with egosnap.launch(backend="static") as static:
        SnapshotAssertion(static.open(PAGE), folder=STORED, test_id="page", update=True)(urls=True)
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        record_a_task(Path(scratch))
        record_a_session(Path(scratch))
