"""The apps in apps/, and the npm packages that they are built from."""

from pathlib import Path

from tests.bundling import built_site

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
    return built_site(APPS, PACKAGES)
