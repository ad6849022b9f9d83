"""The README's examples do what it shows."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

import egosnap
from tests.cli.command import Command

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S)


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=ROOT, check=True, capture_output=True, encoding="utf-8"
    ).stdout


def test_the_first_command_prints_what_is_shown():
    (_, command), (_, shown) = BLOCKS[:2]
    printed = python("-m", "egosnap_cli", *command.partition("&& egosnap ")[2].split())
    assert printed.replace(ROOT.resolve().as_uri(), "file:///…") == shown


def test_the_python_example_ends_in_the_orders_dialog():
    [code] = [text for language, text in BLOCKS if language == "python"]
    assert '[dialog] "Edit order #1107"' in python("-X", "utf8", "-c", code)


def test_the_shell_example_finds_the_order(tmp_path):
    [script] = [text for _, text in BLOCKS if text.startswith("egosnap open")]
    with Command(tmp_path) as cli:
        printed = [cli.step(*shlex.split(line)[1:], cwd=ROOT) for line in script.splitlines()]
    assert re.search(r'#1107.*\[button\] "Edit"', printed[3])


def test_the_mcp_configuration_starts_a_server_that_takes_the_policy(tmp_path):
    blocks = dict(BLOCKS)
    policy = tmp_path / "policy.toml"
    policy.write_text(blocks["toml"], "utf-8")
    server = json.loads(blocks["json"])["mcpServers"]["egosnap"]
    program = str(Path(sys.executable).with_name(server["command"]))
    arguments = [*server["args"], "--policy", str(policy)]

    async def tools():
        async with Client(StdioServerParameters(command=program, args=arguments)) as client:
            return {tool.name for tool in (await client.list_tools()).tools}

    offered = asyncio.run(tools())
    assert {"open", "snapshot", "act"} <= offered
    assert "evaluate" not in offered


def test_every_page_is_listed_and_every_error_is_documented():
    listed = set(re.findall(r"\| \[.*?\]\(docs/(.*?)\)", (ROOT / "README.md").read_text("utf-8")))
    docs = ROOT / "docs"
    assert listed == {page.relative_to(docs).as_posix() for page in docs.rglob("*.md")}
    api = (docs / "reference" / "api.md").read_text("utf-8")
    for name in egosnap.__all__:
        if name.endswith("Error") and name != "EgosnapError":
            assert f"| `{name}` | `{getattr(egosnap, name).code}` |" in api
