"""The core stands alone, and our own plugins have no access that a stranger's lacks."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PLUGINS = sorted(
    file.parent
    for pattern in ("plugins/egosnap_*", "plugins/third_party_example/*", "conformance/*")
    for file in ROOT.glob(f"{pattern}/__init__.py")
)
HEAVY = {"selenium", "lxml", "playwright", "websocket"}


def imports_in(source):
    """Yield the module and the name, or None, of each import at any depth."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.module, alias.name) for alias in node.names)


def is_public(module, name):
    if any(part.startswith("_") for part in [*module.split("."), name or ""]):
        return False
    exported = getattr(importlib.import_module(module), "__all__", None)
    return name is None or exported is None or name in exported


def private_imports(source, package):
    return [
        (module, name)
        for module, name in imports_in(source)
        if module.startswith("egosnap")
        and module.partition(".")[0] != package
        and not is_public(module, name)
    ]


def test_the_core_imports_no_plugin_and_no_heavy_library():
    imported = {
        module.partition(".")[0]
        for file in (ROOT / "egosnap").rglob("*.py")
        for module, _ in imports_in(file.read_text("utf-8"))
    }
    assert "pluggy" in imported
    assert not imported & (HEAVY | {package.name for package in PLUGINS})


def test_listing_the_backends_loads_no_heavy_library():
    code = "import sys, egosnap; egosnap.backends(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {"egosnap_selenium", "egosnap_static", "egosnap_playwright"} <= loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("package", PLUGINS, ids=lambda package: package.name)
def test_a_plugin_imports_only_public_names(package):
    found = {
        file.name: private
        for file in package.rglob("*.py")
        if (private := private_imports(file.read_text("utf-8"), package.name))
    }
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "import egosnap._identity.refs",
        "from egosnap import _refs",
        "from egosnap.backend._input import Aim",
        "def late():\n    from egosnap_script._source import installer",
    ],
)
def test_a_private_import_is_noticed(source):
    assert private_imports(source, "egosnap_mine")
