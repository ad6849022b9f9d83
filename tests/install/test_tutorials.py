"""Follow each tutorial as a reader would, in an empty folder with egosnap installed.

A code block marked `file=NAME` is added to the end of that file. In a `console` block, each `$`
line is run, and must print the lines under it, in which `...` stands for anything.
"""

import doctest
import re

import pytest

from egosnap import Capability, backend, hookspecs
from tests.install.environment import CHECKOUT, declared

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)


def read(name):
    return (CHECKOUT / "docs" / "guide" / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["writing-a-backend.md", "locator-schemes.md"])
def test_a_tutorial_does_what_it_says(installed, name):
    installed.borrow(*declared("conformance"))
    ran = []
    for language, file, text in BLOCK.findall(read(name)):
        if file:
            with (installed.home / file).open("a", encoding="utf-8") as written:
                written.write(text + "\n")
            continue
        assert language == "console", f"This block would go untested:\n{text}"
        for command, expected in COMMAND.findall(text):
            printed = installed.run("sh", "-c", command)
            matches = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
            assert matches, f"$ {command}\n{printed}\nThe tutorial says:\n{expected}"
            ran.append(command)
    assert ran


def test_the_reference_names_every_hook_protocol_and_capability():
    reference = read("writing-a-backend.md").partition("## Reference")[2]
    names = {name for name in vars(hookspecs) if name.startswith("egosnap_")}
    names |= set(Capability.__members__)
    for name in backend.__all__:
        if getattr(exported := getattr(backend, name), "_is_protocol", False):
            names |= {name, *(member for member in vars(exported) if not member.startswith("_"))}
    assert names - set(re.findall(r"`(\w+)", reference)) == set()
