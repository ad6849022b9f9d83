"""`egosnap snapshot`."""

from __future__ import annotations

import json

import click

import egosnap


@click.command()
@click.argument("address", metavar="URL|FILE")
@click.option("--browser", default="auto", help="chrome, edge, firefox, safari or webkit.")
@click.option("--backend", help="bidi, classic, static or a plugin's. Default: the best there is.")
@click.option("--remote", metavar="URL", help="A Selenium Grid to run the browser on.")
@click.option("--urls", is_flag=True, help="Print the addresses of links.")
@click.option(
    "--locators/--no-locators",
    default=None,
    help="Print a loc= for every ref, or for none. Default: where the page gives a lasting one.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def snapshot(
    address: str,
    browser: str,
    backend: str | None,
    remote: str | None,
    urls: bool,
    locators: bool | None,
    as_json: bool,
) -> None:
    """Print the snapshot of a page."""
    url = egosnap.url_of(address)
    with egosnap.launch(browser, backend=backend, remote=remote) as session:
        taken = session.open(url).snapshot(urls=urls, locators=locators)
    click.echo(json.dumps(taken.to_dict()) if as_json else str(taken))
