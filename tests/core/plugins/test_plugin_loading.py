"""Finding plugins, and what happens to one that is broken."""

import importlib
import sys
import textwrap

import pytest

import egosnap
from egosnap import EgosnapWarning, UsageError, hookimpl
from egosnap.backend import BackendSpec

PRELUDE = """
from egosnap import hookimpl
from egosnap.backend import BackendSpec

@hookimpl
def egosnap_backends():
    return [BackendSpec(name=__name__, summary="", launch=print)]
"""
BROKEN = {
    "import error": ("import no_such_library", "No module named 'no_such_library'"),
    "syntax error": ("def (", "SyntaxError"),
    "exit on import": ("raise SystemExit('no licence key')", "no licence key"),
    "misspelt hook": (
        "@hookimpl\ndef egosnap_tranform(document): ...",
        "no hook egosnap_tranform. Choose from .*egosnap_transform",
    ),
    "hook without its prefix": ("@hookimpl\ndef transform(document): ...", "no hook transform"),
    "bad signature": ("@hookimpl\ndef egosnap_transform(page): ...", "egosnap_transform.*'page'"),
    "unmarked hook": ("def egosnap_before_action(action): ...", "@egosnap.hookimpl"),
    "async hook": ("@hookimpl\nasync def egosnap_before_action(action): ...", "is async"),
    "wrapped transform": (
        "@hookimpl(wrapper=True)\ndef egosnap_transform(document): return (yield)",
        "cannot be a wrapper",
    ),
    "raising backends": (
        "@hookimpl\ndef egosnap_backends(): raise OSError('no config')",
        "OSError: no config",
    ),
    "backends of the wrong type": (
        "@hookimpl\ndef egosnap_backends(): return ['mine']",
        "list of BackendSpec",
    ),
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a distribution on the path whose one module is a plugin that offers a backend."""
    monkeypatch.syspath_prepend(tmp_path)

    def install(module, code=""):
        (tmp_path / f"{module}.py").write_text(PRELUDE + textwrap.dedent(code))
        info = tmp_path / f"{module}_dist-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {module}-dist\nVersion: 1.0\n"
        )
        (info / "entry_points.txt").write_text(f"[egosnap]\n{module} = {module}\n")
        importlib.invalidate_caches()

    yield install
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


def names(plugins=()):
    return [spec.name for spec in egosnap.backends(plugins)]


@pytest.mark.parametrize(("code", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_plugin_is_named_and_the_others_load(install, code, cause):
    usual = names()
    install("before")
    install("faulty", code)
    install("later")
    message = rf"(?s)^The plugin faulty \(from faulty-dist\) was skipped.*{cause}"
    with pytest.warns(EgosnapWarning, match=message) as caught:
        found = names()
    assert len(caught) == 1
    assert set(found) == {*usual, "before", "later"}


def test_a_page_is_read_with_none_of_a_broken_plugins_hooks(install, tmp_path):
    install(
        "half",
        """
        @hookimpl
        def egosnap_capture(backend, request):
            raise AssertionError("half of a plugin was kept")

        @hookimpl
        def egosnap_transform(page): ...
        """,
    )
    (tmp_path / "page.html").write_text("<button>Save</button>")
    with pytest.warns(EgosnapWarning, match="half-dist"):
        browser = egosnap.launch(backend="static")
    with browser:
        assert '@1 [button] "Save"' in str(browser.open(tmp_path / "page.html").snapshot())


def test_an_optional_hook_from_a_later_version_is_no_fault(install):
    install("ahead", "@hookimpl(optionalhook=True)\ndef egosnap_future(): ...")
    assert "ahead" in names()


def test_passing_an_installed_plugin_registers_it_once(install):
    install("twice", "calls = []\n@hookimpl\ndef egosnap_backends(): calls.append(1)")
    module = importlib.import_module("twice")
    names([module, module])
    assert module.calls == [1]


def test_the_callers_own_broken_plugin_is_an_error():
    class Guard:
        @hookimpl
        def egosnap_before_acton(self, action): ...

    with pytest.raises(UsageError, match=r"Guard \(plugins\[0\]\).*egosnap_before_acton"):
        egosnap.launch(plugins=[Guard()])


class ChosenError(Exception):
    """Raised in place of starting a backend."""


class Offering:
    def __init__(self, name, **fields):
        def launch(request):
            raise ChosenError(name, request)

        self.spec = BackendSpec(name=name, summary="", launch=launch, **fields)

    @hookimpl
    def egosnap_backends(self):
        return [self.spec]


def chosen(*arguments, **keywords):
    with pytest.raises(ChosenError) as caught:
        egosnap.launch(*arguments, **keywords)
    return caught.value.args


def test_the_highest_priority_that_drives_the_browser_is_launched():
    plugins = [
        Offering("fox", priority=2000, browsers=frozenset({"firefox"})),
        Offering("both", priority=1000, browsers=frozenset({"firefox", "chrome"})),
    ]
    assert names(plugins)[:2] == ["fox", "both"]
    assert chosen("firefox", plugins=plugins)[0] == "fox"
    name, request = chosen("chromium", viewport=(400, 300), plugins=plugins)
    assert (name, request.browser, request.viewport) == ("both", "chrome", (400, 300))


def test_a_backend_with_no_priority_is_launched_only_by_name():
    plugins = [Offering("shy", browsers=frozenset({"lynx"}))]
    assert chosen("lynx", backend="shy", plugins=plugins)[0] == "shy"
    with pytest.raises(UsageError, match="lynx"):
        egosnap.launch("lynx", plugins=plugins)


def test_the_callers_backend_replaces_an_installed_one_of_its_name():
    assert chosen(backend="bidi", plugins=[Offering("bidi")])[0] == "bidi"
    assert names([Offering("bidi")]).count("bidi") == 1
