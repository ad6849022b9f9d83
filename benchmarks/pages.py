"""Real pages that other people wrote: where they come from, and which ones are measured.

::

    with ADMINLTE.serve() as url:
        page.goto(url + "pages/examples/login.html")
"""

import contextlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import cache
from benchmarks.server import serve_folder


@dataclass(frozen=True)
class Site:
    """A folder of pages, downloaded on first use."""

    name: str
    build: Callable[[Path], Path]
    started: str = "true"
    """An expression that is true once a page's scripts have loaded."""

    def folder(self) -> Path:
        return cache.cached(self.name, self.build)

    def paths(self) -> list[str]:
        """Return the path of every page, relative to the site's URL."""
        folder = self.folder()
        paths = (file.relative_to(folder) for file in folder.rglob("*.html"))
        return sorted(path.as_posix() for path in paths if path.parts[0] != "plugins")

    def serve(self) -> contextlib.AbstractContextManager[str]:
        """Serve the whole site on loopback and yield its URL, which ends in a slash."""
        return serve_folder(self.folder())


@dataclass(frozen=True)
class SamplePage:
    """One page of a site, under the name that reports use."""

    name: str
    site: Site
    path: str


def _build_adminlte(scratch: Path) -> Path:
    package = cache.unpack_npm_package("admin-lte@3.2.0", scratch)
    # The package leaves out its widgets; Publish.js copies them from its dependencies.
    # One of them asks for Bootstrap 3 as a peer, which npm refuses beside Bootstrap 4.
    cache.run("npm", "pkg", "delete", "devDependencies", cwd=package)
    cache.run("npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--no-audit", cwd=package)
    cache.run("node", "build/npm/Publish.js", cwd=package)
    shutil.rmtree(package / "node_modules")
    # demo.js adds a theme picker and opens an alert a second after the page loads.
    (package / "dist/js/demo.js").write_text("")
    return package


def _build_python_docs(scratch: Path) -> Path:
    # The documentation's scripts are symbolic links into the two libjs packages.
    packages = "python3.11-doc", "libjs-jquery", "libjs-underscore"
    root = cache.unpack_debian_packages(*packages, into=scratch)
    site = scratch / "site"
    shutil.copytree(root / "usr/share/doc/python3.11/html", site, symlinks=False)
    return site


def _debian_site(package: str, folder: str) -> Site:
    return Site(package, lambda into: cache.unpack_debian_packages(package, into=into) / folder)


_HAS_JQUERY = "typeof jQuery === 'function'"

ADMINLTE = Site("admin-lte-3.2.0", _build_adminlte, _HAS_JQUERY)
PYTHON_DOCS = Site("python3.11-doc", _build_python_docs, _HAS_JQUERY)
HINDI_HELP = _debian_site("libreoffice-help-hi", "usr/share/libreoffice/help")
CHINESE_REFERENCE = _debian_site("debian-reference-zh-cn", "usr/share/debian-reference")

PAGES = (
    SamplePage("index", ADMINLTE, "index.html"),
    SamplePage("tables/data", ADMINLTE, "pages/tables/data.html"),
    SamplePage("forms/advanced", ADMINLTE, "pages/forms/advanced.html"),
    SamplePage("mailbox/mailbox", ADMINLTE, "pages/mailbox/mailbox.html"),
    SamplePage("examples/projects", ADMINLTE, "pages/examples/projects.html"),
    SamplePage("examples/login", ADMINLTE, "pages/examples/login.html"),
    SamplePage("library/json", PYTHON_DOCS, "library/json.html"),
    SamplePage("library/stdtypes", PYTHON_DOCS, "library/stdtypes.html"),
)

OTHER_SCRIPTS = (
    SamplePage("hindi", HINDI_HELP, "hi/text/simpress/02/10060000.html"),
    SamplePage("chinese", CHINESE_REFERENCE, "ch01.zh-cn.html"),
)


@contextlib.contextmanager
def serve(pages: Sequence[SamplePage] = PAGES) -> Iterator[dict[str, str]]:
    """Serve the sites that *pages* belong to, and yield each page's URL by its name."""
    with contextlib.ExitStack() as stack:
        sites = dict.fromkeys(page.site for page in pages)
        urls = {site: stack.enter_context(site.serve()) for site in sites}
        yield {page.name: urls[page.site] + page.path for page in pages}
