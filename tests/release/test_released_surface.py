"""Programs that were written against the release still find what they use."""

from pathlib import Path

import pytest

from tests.release.formats import formats
from tests.release.surface import broken, surface


def recorded(name):
    return (Path(__file__).with_name("stored") / name).read_text("utf-8").splitlines()


def test_no_released_name_parameter_flag_or_tool_has_gone():
    assert broken(recorded("surface.txt"), surface()) == []


def test_json_has_the_keys_and_types_of_version_1():
    assert broken(recorded("formats.txt"), formats()) == []


@pytest.mark.parametrize(
    "now",
    [
        "g(a, b=..., *, c=...)",
        "f(a, b=...)",
        "f(x, b=..., *, c=...)",
        "f(a, b, *, c=...)",
        "f(a, *, b=..., c=...)",
        "f(a, /, b=..., *, c=...)",
        "f(a, x=..., b=..., *, c=...)",
        "f(a, b=..., *, c=..., x)",
        "f",
    ],
)
def test_a_change_that_breaks_a_call_is_noticed(now):
    assert broken(["f(a, b=..., *, c=...)"], [now]) == ["f(a, b=..., *, c=...)"]


def test_additions_are_allowed_and_removals_are_not():
    released = ["f(a, *, c=...)", "tool open", "tool tabs"]
    now = ["f(a=..., b=..., *, d=..., c=..., **more)", "tool open", "tool rows"]
    assert broken(released, now) == ["tool tabs"]
