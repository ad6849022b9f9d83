"""Building pages from pinned npm packages, which are kept outside the repository."""

import hashlib
import shutil

from benchmarks import cache

OPTIONS = (
    "--bundle",
    "--jsx=automatic",
    "--define:global=globalThis",
    "--loader:.ttf=dataurl",
    "--loader:.png=dataurl",
    "--outdir=site",
)


def built_site(apps, packages, minified=False):
    """Return a folder with a page NAME.html for each file in `apps`, built again on any change.

    Subfolders of `apps` hold modules for those files to import. `packages` must include esbuild.
    `minified` makes a production build.
    """
    sources = sorted(path for path in apps.rglob("*") if path.is_file())
    texts = (f"{path.relative_to(apps)}\n{path.read_text('utf-8')}" for path in sources)
    options = [*OPTIONS, *["--minify"] * minified]
    name = f"kit-apps-{_digest([*packages, *options, *texts])}"
    return cache.cached(name, lambda scratch: _bundle(apps, _installed(packages), options, scratch))


def _digest(texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


def _installed(packages):
    def install(scratch):
        folder = scratch / "packages"
        folder.mkdir()
        (folder / "package.json").write_text("{}")
        cache.run("npm", "install", "--ignore-scripts", "--no-audit", *packages, cwd=folder)
        return folder

    return cache.cached(f"kit-packages-{_digest(packages)}", install) / "node_modules"


def _bundle(apps, modules, options, scratch):
    shutil.copytree(apps, scratch, dirs_exist_ok=True)
    (scratch / "node_modules").symlink_to(modules)
    entries = sorted(path for path in apps.iterdir() if path.is_file())
    cache.run(str(modules / ".bin/esbuild"), *options, *(e.name for e in entries), cwd=scratch)
    site = scratch / "site"
    for name in (entry.stem for entry in entries):
        styled = (site / f"{name}.css").exists()
        (site / f"{name}.html").write_text(
            f'<!doctype html><meta charset="utf-8"><title>{name}</title>'
            + f'<link rel="stylesheet" href="{name}.css">' * styled
            + f'<div id="app"></div><script src="{name}.js"></script>'
        )
    return site
