"""Virtual environments that are made in an instant and hold nothing of the checkout.

Each borrows the running environment's copies of the libraries that egosnap declares, and no others.
So nothing is downloaded, and an undeclared dependency is missing here as it would be for a user.
"""

import configparser
import os
import subprocess
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

CHECKOUT = Path(__file__).resolve().parents[2]


def declared(extra=None):
    """Return what setup.cfg requires, for egosnap itself or for one extra."""
    config = configparser.ConfigParser()
    config.read(CHECKOUT / "setup.cfg", "utf-8")
    text = (
        config["options.extras_require"][extra] if extra else config["options"]["install_requires"]
    )
    return text.strip().splitlines()


def _distributions(requirements, extras=frozenset()):
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in {"", *extras}):
            found = distribution(requirement.name)
            yield found
            yield from _distributions(found.requires or (), requirement.extras)


class Environment:
    def __init__(self, folder):
        self.prefix = folder / "venv"
        self.home = folder / "home"
        """An empty folder, in which commands run."""
        self.home.mkdir()
        venv.create(self.prefix, symlinks=True)
        self._borrowed = folder / "borrowed"
        self._borrowed.mkdir()
        packages = Path(sysconfig.get_path("purelib", vars={"base": self.prefix}))
        (packages / "borrowed.pth").write_text(f"{self._borrowed}\n")
        pip = self.prefix / "bin/pip"
        pip.write_text('#!/bin/sh\nexec python -m pip "$@"\n')
        pip.chmod(0o755)
        self.borrow("pip", "setuptools", *declared())

    def borrow(self, *requirements):
        for found in _distributions(requirements):
            for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                if not (self._borrowed / name).exists():
                    (self._borrowed / name).symlink_to(found.locate_file(name))

    def run(self, *command, cwd=None):
        """Return what a command prints, or fail with all that it said."""
        variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        paths = [path for path in os.get_exec_path() if not Path(path).is_relative_to(CHECKOUT)]
        variables |= {
            "PATH": os.pathsep.join([str(self.prefix / "bin"), *paths]),
            "PYTHONUTF8": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards: 0 turns isolation off.
        }
        done = subprocess.run(
            command, cwd=cwd or self.home, env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"{command} failed:\n{done.stdout}\n{done.stderr}"
        return done.stdout

    def holds(self, *modules):
        """Whether each module is imported from this environment's own files."""
        code = "import sys\nfor name in sys.argv[1:]: print(__import__(name).__file__)"
        files = self.run("python", "-c", code, *modules).splitlines()
        return all(Path(file).resolve().is_relative_to(self.prefix) for file in files)
