"""`python -m egosnap_conformance`: run pytest on the suite, and on nothing around it."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from egosnap import UsageError
from egosnap_conformance._run import OPTIONS, Run

_SUITE = Path(__file__).resolve().parent
_selection = re.compile(r"(?P<flag>--deselect=|)(?:\w+/)?(?P<file>test_\w+\.py)(?P<name>::.*|)")


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m egosnap_conformance",
        description="Check a backend against egosnap's conformance suite.",
        epilog="Other arguments go to pytest: -x, -k WORD, test_refs.py, test_refs.py::NAME.",
        allow_abbrev=False,
    )
    for flag, details in OPTIONS.items():
        parser.add_argument(flag, required=flag == "--backend", **details)
    parser.add_argument("--junit-xml", metavar="FILE", help="write a JUnit XML report")
    known, rest = parser.parse_known_args(arguments)
    if find_spec("pytest") is None:
        parser.exit(2, "The suite needs pytest. Install it: pip install 'egosnap[conformance]'\n")
    try:
        run = Run.of(known)
        run.spec()
    except UsageError as error:
        parser.exit(2, f"{error}\n")

    import pytest

    os.environ.pop("PYTEST_ADDOPTS", None)
    os.environ.pop("PYTEST_PLUGINS", None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    own = ["-c", str(_SUITE / "pytest.ini"), f"--rootdir={_SUITE}", f"--confcutdir={_SUITE}"]
    own += ["-p", "egosnap_conformance._plugin", *(["-p", "xdist"] if find_spec("xdist") else [])]
    own += [f"--junit-xml={known.junit_xml}"] if known.junit_xml else []
    return int(pytest.main([*own, *run.arguments(), *_with_paths(rest)]))


def _with_paths(arguments: list[str]) -> list[str]:
    """Let a test be named without its folder. If none is selected, select the whole suite."""
    found, selected = [], False
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before != "-k" and (test := _selection.fullmatch(argument)):
            file = next(_SUITE.glob(f"*/{test['file']}"), _SUITE / test["file"])
            deselected = test["flag"] or before == "--deselect"
            selected = selected or not deselected
            path = file.relative_to(_SUITE).as_posix() if deselected else file
            argument = f"{test['flag']}{path}{test['name']}"
        found.append(argument)
    return found if selected else [*found, str(_SUITE)]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
