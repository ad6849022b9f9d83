"""`egosnap doctor`."""

from __future__ import annotations

import click

import egosnap


@click.command()
def doctor() -> None:
    """List the backends, browsers and drivers found, and how to get those missing."""
    specs = egosnap.backends()
    click.echo("Backends")
    for spec in specs:
        browsers = f" ({', '.join(sorted(spec.browsers))})" if spec.browsers else ""
        click.echo(f"  {spec.name:<16} {spec.summary}{browsers}")
    click.echo("Browsers and drivers")
    checks = dict.fromkeys(spec.diagnose for spec in specs if spec.diagnose)
    for finding in dict.fromkeys(finding for check in checks for finding in check()):
        click.echo(f"  {finding.subject:<16} {finding.found or f'missing: {finding.advice}'}")
