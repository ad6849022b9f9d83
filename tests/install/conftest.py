"""egosnap as a user gets it. Everything is built from a copy, so the checkout stays clean."""

import shutil
import subprocess
import sys

import pytest

from tests.install.environment import CHECKOUT, Environment


def git(folder, *arguments):
    return subprocess.check_output(["git", "-C", folder, *arguments], encoding="utf-8")


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """A git repository whose one commit holds the checkout's working files."""
    copy = tmp_path_factory.mktemp("repository")
    git(copy, "init", "--quiet")
    # The new repository lists them, so the checkout needs no history of its own.
    listing = ["ls-files", "-z", "--others", "--exclude-standard"]
    names = git(CHECKOUT, f"--git-dir={copy / '.git'}", "--work-tree=.", *listing)
    for name in filter(None, names.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, copy / name)
    git(copy, "add", "--all")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    git(copy, *author, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message=Copy")
    return copy


@pytest.fixture(scope="session")
def wheel(repository, tmp_path_factory):
    """Built by way of the source distribution, as a release is."""
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", f"--outdir={folder}", repository]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path)


@pytest.fixture
def installed(environment, wheel):
    """A new environment with the wheel in it."""
    environment.run("pip", "install", "--no-compile", wheel)
    return environment
