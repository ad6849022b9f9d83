"""The suite's pytest hooks: options, the quick subset and each backend's expected failures."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest

from egosnap import Capability
from egosnap_conformance._matrix import Matrix, short_id
from egosnap_conformance._run import OPTIONS, Run

pytest.register_assert_rewrite("egosnap_conformance.helpers")

RUN = pytest.StashKey[Run]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("egosnap conformance")
    for flag, details in OPTIONS.items():
        group.addoption(flag, **details)


def pytest_configure(config: pytest.Config) -> None:
    config.stash[RUN] = Run.of(config.option)
    config.pluginmanager.register(Matrix(config.stash[RUN]))


def pytest_report_header(config: pytest.Config) -> str:
    return f"conformance of {config.stash[RUN]}"


def marked(item: pytest.Item, name: str) -> list[Capability]:
    """Return the capabilities in a test's `needs` or `lacks` marks."""
    named = {capability for mark in item.iter_markers(name) for capability in mark.args}
    return sorted(named, key=lambda capability: capability.value)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    run = config.stash[RUN]
    listed = run.spec().expected_failures
    expected = listed(run.browser) if listed else {}
    for item in items:
        item.user_properties.append(("needs", " ".join(c.value for c in marked(item, "needs"))))
        if cause := expected.get(short_id(item.nodeid)):
            item.add_marker(pytest.mark.xfail(reason=cause, strict=True))
    if faults := list(_faults(expected, config, items)):
        raise pytest.UsageError(
            f"Mend the expected failures of the {run.backend} backend:\n" + "\n".join(faults)
        )
    if run.quick:
        config.hook.pytest_deselected(items=[i for i in items if not i.get_closest_marker("quick")])
        items[:] = [item for item in items if item.get_closest_marker("quick")]


def _faults(
    expected: dict[str, str], config: pytest.Config, items: list[pytest.Item]
) -> Iterator[str]:
    ids = {short_id(item.nodeid) for item in items}
    in_part = {Path(argument.split("::")[0]).name for argument in config.args if "::" in argument}
    whole = {item.path.name for item in items} - in_part
    for test, cause in expected.items():
        file = test.split("::")[0]
        if test not in ids and (file in whole or not any(config.rootpath.glob(f"*/{file}"))):
            yield f"  {test} names no test"
        elif not cause.strip():
            yield f"  {test} gives no cause"
