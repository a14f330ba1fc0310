from __future__ import annotations

from contextlib import closing

import click

from editgate.cli import terminal
from editgate.errors import CannotCheck
from editgate.index import cache as store
from editgate.languages import filling
from editgate.reports.messages import count, printable
from editgate.sources.revision import RevisionTree
from editgate.system.git import Git
from editgate.system.pace import Pace


@click.group()
def cache() -> None:
    """Fill or empty the cache of indexed files.

    It only makes checks quicker, and never changes a report.
    """


@cache.command()
@click.argument("revision", metavar="[REV]", default="HEAD")
def fill(revision: str) -> None:
    """Index a revision ahead of time. REV is HEAD by default."""
    with Git() as git:
        click.echo(fill_from(git, git.commit(revision)))


@cache.command()
def clear() -> None:
    """Empty the cache, for all of your repositories."""
    try:
        store.clear()
    except OSError as error:
        raise _unusable("emptied", error.strerror or str(error)) from None
    click.echo("The cache is empty.")


def fill_from(git: Git, commit: str) -> str:
    """Returns a sentence that says what was done."""
    with closing(store.Cache(patient=True)) as opened, terminal.progress_bar() as bar:
        indexed = filling.fill(RevisionTree(git, commit), opened, Pace(bar))
    if opened.failure:
        raise _unusable("filled", opened.failure)
    return printable(f"Indexed {count(indexed, 'file')} into {store.folder()}.")


def _unusable(done: str, reason: str) -> CannotCheck:
    message = f"The cache in {store.folder()} cannot be {done}: {reason}; checks work without it."
    return CannotCheck("system", message)
