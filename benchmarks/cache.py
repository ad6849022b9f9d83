"""Keep other people's packages in the user's cache folder, outside the repository."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.errors import BenchmarkError


def cache_dir() -> Path:
    """Return the folder that holds the downloads. It is safe to delete."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "egosnap"


def cached(name: str, build: Callable[[Path], Path]) -> Path:
    """Return the cached folder *name*, building it on first use.

    *build* is given an empty scratch folder and returns the folder inside it that is worth keeping.
    That folder is renamed into place, so an interrupted download never passes for a whole one.
    """
    folder = cache_dir() / name
    if folder.is_dir():
        return folder
    print(f"Downloading {name} to {folder}", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{name}-", dir=folder.parent) as scratch:
        built = build(Path(scratch))
        try:
            built.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process finished first.
                raise
    return folder


def run(program: str, *arguments: str, cwd: Path) -> str:
    """Run *program* quietly and return its standard output."""
    executable = shutil.which(program)
    if executable is None:
        raise BenchmarkError(f"{program} is not on PATH. Install it and try again.")
    result = subprocess.run(
        [executable, *arguments], cwd=cwd, capture_output=True, text=True, check=False
    )
    if result.returncode:
        command = " ".join([program, *arguments])
        raise BenchmarkError(f"`{command}` failed:\n{result.stderr.strip()}")
    return result.stdout


def unpack_npm_package(spec: str, into: Path) -> Path:
    """Unpack the npm package *spec*, without its dependencies, and return its folder."""
    archive = run("npm", "pack", "--ignore-scripts", spec, cwd=into).split()[-1]
    run("tar", "-xzf", archive, cwd=into)
    return into / "package"


def unpack_debian_packages(*names: str, into: Path) -> Path:
    """Unpack Debian packages over each other, without installing them, and return their root."""
    run("apt-get", "download", *names, cwd=into)
    for archive in into.glob("*.deb"):
        run("dpkg", "-x", archive.name, "root", cwd=into)
    return into / "root"
