from __future__ import annotations

import click

from editgate.claims.store import FILE, Anchor
from editgate.cli.output import print_for_programs
from editgate.errors import CannotCheck
from editgate.reports.messages import json_text
from editgate.sources.patched import target_of
from editgate.system.git import Git

_IDS = click.argument("ids", metavar="ID...", nargs=-1, required=True)


@click.group()
def claims() -> None:
    """Keep notes about code that know when they are stale."""


@claims.command()
@click.argument("text")
@click.option(
    "--anchor",
    "anchors",
    metavar="PATH[::SYMBOL]",
    multiple=True,
    required=True,
    help="The code that it rests on. May be repeated.",
)
@click.option("--id", metavar="ID", help="A name for the claim. By default one is made up.")
def add(text: str, anchors: tuple[str, ...], id: str | None) -> None:
    """Record a statement about some code."""
    from editgate.claims import editing

    git = _repository()
    places = [a._replace(path=target_of(git).relative(a.path)) for a in map(Anchor.parse, anchors)]
    click.echo(f"Added the claim {editing.add(git, text, places, id)} to {FILE}.")


@claims.command()
@_IDS
def confirm(ids: tuple[str, ...]) -> None:
    """Say that claims hold for the code as it is now."""
    from editgate.claims import editing

    editing.confirm(_repository(), ids)
    click.echo(f"Confirmed. Commit {FILE} with the code.")


@claims.command()
@_IDS
def remove(ids: tuple[str, ...]) -> None:
    """Delete claims."""
    from editgate.claims import editing

    editing.remove(_repository(), ids)
    click.echo(f"Removed from {FILE}.")


@claims.command("list")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@click.option(
    "--format",
    type=click.Choice(["markdown", "json"]),
    default="markdown",
    help="The output's format.",
)
def list_claims(paths: tuple[str, ...], format: str) -> None:
    """Show the claims, and whether each is fresh."""
    from editgate.claims import listing
    from editgate.reports.claims import as_data, markdown

    git = _repository()
    states = listing.states(git, [target_of(git).relative(path) for path in paths])
    print_for_programs()
    click.echo(json_text(as_data(states)) if format == "json" else markdown(states).rstrip())


def _repository() -> Git:
    git = Git()
    if not git.has_worktree:
        raise CannotCheck("usage", "Claims need a working tree; run this in a checkout.")
    return git
