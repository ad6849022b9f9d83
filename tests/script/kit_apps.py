"""Building the apps in apps/ from pinned npm packages, which are kept outside the repository."""

import hashlib
import shutil
from pathlib import Path

from benchmarks import cache

APPS = Path(__file__).with_name("apps")
PACKAGES = (
    "@emotion/react@11.14.0",
    "@emotion/styled@11.14.1",
    "@mui/material@9.6.0",
    "@shoelace-style/shoelace@2.20.1",
    "esbuild@0.28.2",
    "react@19.3.1",
    "react-dom@19.3.1",
)


def built_apps():
    """Return a folder with a page NAME.html for each app. It is built again when an app changes."""
    sources = sorted(APPS.iterdir())
    inputs = [*PACKAGES, *(source.read_text("utf-8") for source in sources)]
    return cache.cached(f"kit-apps-{_digest(inputs)}", lambda scratch: _bundle(sources, scratch))


def _digest(texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


def _install(scratch):
    folder = scratch / "packages"
    folder.mkdir()
    (folder / "package.json").write_text("{}")
    cache.run("npm", "install", "--ignore-scripts", "--no-audit", *PACKAGES, cwd=folder)
    return folder


def _bundle(sources, scratch):
    modules = cache.cached(f"kit-packages-{_digest(PACKAGES)}", _install) / "node_modules"
    (scratch / "node_modules").symlink_to(modules)
    for source in sources:
        shutil.copy(source, scratch)
    options = "--bundle", "--jsx=automatic", "--outdir=site"
    cache.run(str(modules / ".bin/esbuild"), *options, *(s.name for s in sources), cwd=scratch)
    site = scratch / "site"
    for name in (source.stem for source in sources):
        styled = (site / f"{name}.css").exists()
        (site / f"{name}.html").write_text(
            f'<!doctype html><meta charset="utf-8"><title>{name}</title>'
            + f'<link rel="stylesheet" href="{name}.css">' * styled
            + f'<div id="app"></div><script src="{name}.js"></script>'
        )
    return site
