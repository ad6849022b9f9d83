"""The keys and types of the JSON that egosnap prints, as one fact to a line."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import egosnap

PAGE = str(Path(__file__).with_name("stored") / "page.html")
COMMANDS = {
    "open": ["open", PAGE, "--backend", "static"],
    "snapshot": ["snapshot", "--max-tokens", "100"],
    "inspect a field": ["inspect", "#name"],
    "inspect a link": ["inspect", "a"],
    "inspect a select": ["inspect", "select"],
    "text": ["text"],
    "goto": ["goto", PAGE],
    "error": ["inspect", "@9999"],
    "tabs": ["tabs"],
    "sessions": ["sessions"],
    "close": ["close"],
}


def formats():
    samples = [*_from_the_library(), *_from_commands()]
    return sorted({fact for name, data in samples for fact in _facts(f"{name}: ", data)})


def _facts(path, data):
    yield f"{path} is {data if path.endswith(' .version') else type(data).__name__}"
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _facts(f"{path}.{'@N' if key.startswith('@') else key}", value)
    elif isinstance(data, list):
        for item in data:
            # How deep a node lies is a matter of reading, and not of the format.
            yield from _facts(f"{path}[]".replace(".children[].children[]", ".children[]"), item)


def _from_the_library():
    with egosnap.launch(backend="static") as browser:
        page = browser.open(PAGE)
        yield "Snapshot", page.snapshot(urls=True, locators=True).to_dict()
        outcome = egosnap.Outcome(
            summary="clicked",
            url="https://shop.example/",
            changes=egosnap.Diff((egosnap.Change("added", "Saved"),), more=(("removed", 2),)),
            notices=("Saved",),
            dialog=egosnap.Dialog(kind="alert", message="Done", answer="accepted"),
            downloads=(Path("a.csv"),),
            new_pages=(page,),
            notes=("a note",),
        )
        yield "Outcome", outcome.to_dict()
    for result in egosnap.snapshot_many([PAGE, "missing.html"], backend="static"):
        yield "batch line", result.to_dict()


def _from_commands():
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as sessions:
        environment = os.environ | {"EGOSNAP_SESSIONS": sessions}
        printed = {
            name: subprocess.run(
                [sys.executable, "-m", "egosnap_cli", *arguments, "--json"],
                env=environment,
                stdout=subprocess.PIPE,
            ).stdout
            for name, arguments in COMMANDS.items()
        }
    return [(f"command {name}", json.loads(text)) for name, text in printed.items()]
