"""The script and the static backend both use every shared rule, so a change reaches both."""

import re
from pathlib import Path

import pytest

import egosnap_script
import egosnap_static

TABLES = egosnap_script.tables()
GROUPS = ("gaps", "limits", "patterns", "selectors")
RULES = {*TABLES, *(name for group in GROUPS for name in TABLES[group])}


@pytest.mark.parametrize(
    ("package", "files", "use"),
    [
        (egosnap_script, "*.js", r"\b(?:GAPS|LIMITS|PATTERNS|SELECTORS|SETS|TABLES)\.(\w+)"),
        (
            egosnap_static,
            "*.py",
            r"""(?:GAPS\[|LIMITS\[|PATTERNS\[|SETS\[|TABLES\[|\.matches\(|\.find\()["'](\w+)""",
        ),
    ],
    ids=["script", "static"],
)
def test_it_uses_every_rule_and_no_other(package, files, use):
    source = "".join(path.read_text("utf-8") for path in Path(package.__file__).parent.rglob(files))
    assert set(re.findall(use, source)).union(GROUPS) == RULES
