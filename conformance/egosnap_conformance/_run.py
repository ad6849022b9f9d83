"""What a run is asked to check. Importing this does not need pytest."""

from __future__ import annotations

import argparse
import importlib
import re
from typing import Any

import attrs

import egosnap
from egosnap.backend import BackendSpec

PATIENCE = 20.0
"""The seconds that an action waits, so that a busy machine fails no test."""

OPTIONS: dict[str, dict[str, Any]] = {
    "--backend": {"metavar": "NAME", "help": "the backend to check"},
    "--browser": {"metavar": "NAME", "default": "auto", "help": "the browser that it drives"},
    "--remote": {"metavar": "URL", "help": "a WebDriver server or Grid"},
    "--quick": {"action": "store_true", "help": "run only the quick subset"},
    "--plugin": {
        "metavar": "MODULE",
        "action": "append",
        "default": [],
        "help": "load an egosnap plugin that has no entry point",
    },
    "--listen": {
        "metavar": "ADDRESS[:PORT]",
        "default": "127.0.0.1",
        "help": "where the fixture server listens (default: %(default)s, on a free port)",
    },
    "--hosts": {
        "metavar": "HOST,OTHER",
        "default": "127.0.0.1,localhost",
        "help": "two names, of different sites, by which the browser reaches that server; "
        "add :PORT if the port is mapped (default: %(default)s)",
    },
    "--matrix-json": {"metavar": "FILE", "help": "write the capability matrix as JSON"},
}
_SYNONYMS = {"chromium": "chrome", "msedge": "edge", "webkitgtk": "webkit"}
_host = r"[\w.-]+(:\d{1,5})?"


@attrs.frozen(kw_only=True)
class Run:
    backend: str
    browser: str
    remote: str | None = attrs.field(repr=False)
    quick: bool
    plugin: list[str]
    listen: str
    hosts: str
    matrix_json: str | None

    @classmethod
    def of(cls, options: argparse.Namespace) -> Run:
        given = cls(**{field.name: getattr(options, field.name) for field in attrs.fields(cls)})
        if not re.fullmatch(_host, given.listen):
            raise egosnap.UsageError(f"--listen takes ADDRESS[:PORT], not {given.listen!r}.")
        if not re.fullmatch(f"{_host},{_host}", given.hosts):
            raise egosnap.UsageError(
                f"--hosts takes two names, such as 10.0.0.5,runner.test, not {given.hosts!r}."
            )
        browser = given.browser.lower()
        return attrs.evolve(given, browser=_SYNONYMS.get(browser, browser))

    def arguments(self) -> list[str]:
        """Return the command line that asks for this run."""
        return [
            f"--{name.replace('_', '-')}" + ("" if each is True else f"={each}")
            for name, value in attrs.asdict(self).items()
            for each in (value if isinstance(value, list) else [value])
            if each
        ]

    def plugins(self) -> list[object]:
        try:
            return [importlib.import_module(name) for name in self.plugin]
        except ImportError as error:
            raise egosnap.UsageError(
                f"Cannot load a --plugin: {error}. Name a module that Python can import."
            ) from error

    def spec(self) -> BackendSpec:
        specs = {spec.name: spec for spec in egosnap.backends(self.plugins())}
        if self.backend not in specs:
            raise egosnap.UsageError(
                f"There is no backend {self.backend!r}. Choose one of: {', '.join(specs)}."
            )
        return specs[self.backend]

    def launch(self, **options: Any) -> egosnap.Browser:
        plugins = [*self.plugins(), *options.pop("plugins", ())]
        options = {"timeout": PATIENCE, "remote": self.remote, "plugins": plugins, **options}
        return egosnap.launch(self.browser, backend=self.backend, **options)

    def __str__(self) -> str:
        browser = "" if self.browser == "auto" else f" with {self.browser}"
        remote = f" at {egosnap.without_credentials(self.remote)}" if self.remote else ""
        return f"{self.backend}{browser}{remote}" + " (quick subset)" * self.quick
