from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress

import click

from editgate import journal
from editgate.agents import turns
from editgate.cli.options import text_or_json_option
from editgate.cli.terminal import fitted
from editgate.journal import views
from editgate.journal.reader import Reader
from editgate.reports.messages import printable
from editgate.system.git import Git
from editgate.system.places import cache_folder


@click.command()
@click.option("--blocked", is_flag=True, help="List only the blocks.")
@click.option("--branch", metavar="NAME", help="List only the verdicts on this branch.")
@click.option(
    "--worktree", metavar="PATH", help="List only those in this worktree, by path or name."
)
@click.option("--agent", metavar="NAME", help="List only those of this agent, or this session.")
@click.option(
    "--input", "number", type=int, metavar="N", help="Print the refused input of record N."
)
@click.option("--stats", is_flag=True, help="Count blocks by rule and by entry point.")
@click.option("--path", "show_path", is_flag=True, help="Print where the journal is.")
@click.option("--clear", is_flag=True, help="Delete the journal, and the records of agents' turns.")
@text_or_json_option
def log(
    blocked: bool,
    number: int | None,
    stats: bool,
    show_path: bool,
    clear: bool,
    format: str,
    **filters: str | None,
) -> None:
    """List past verdicts, oldest first."""
    filtered = any(value is not None for value in filters.values())
    if (number is not None) + (stats or filtered) + show_path + clear > 1 or (clear and blocked):
        raise click.UsageError("--input, --path and --clear each stand alone")
    git = Git()
    path = journal.path_of(git)
    if show_path:
        click.echo(path)
    elif clear:
        for name in (path, journal.older(path)):
            with suppress(FileNotFoundError):
                os.unlink(name)
        turns.forget_all(git)
        click.echo("The journal is empty.")
    else:
        with Reader(path) as reader:
            records = views.matching(reader.verdicts(only_blocked=blocked), **filters)
            as_json = format == "json"
            lines = (
                views.stats(records, as_json=as_json)
                if stats
                else views.json_lines(records)
                if as_json
                else (
                    fitted(line, views.INDENT + 2)
                    for line in views.table(
                        records, stacked=sys.stdout.isatty(), filtered=filtered or blocked
                    )
                )
            )
            encoded = (
                f"{line}\n".encode(sys.stdout.encoding, "backslashreplace") for line in lines
            )
            _print_whole(encoded if number is None else reader.refused_input(number))
            for problem in reader.problems:
                click.echo(printable(f"editgate: {problem}"), err=True)


def _print_whole(pieces: Iterable[bytes]) -> None:
    """A failure halfway must leave stdout empty. The temporary folder may be memory, so it is avoided."""
    os.makedirs(cache_folder(), exist_ok=True)
    with tempfile.TemporaryFile(dir=cache_folder()) as spool:
        spool.writelines(pieces)
        spool.seek(0)
        shutil.copyfileobj(spool, sys.stdout.buffer)
