from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import click

from editgate import patches
from editgate.cli import terminal
from editgate.cli.checking import read_patch
from editgate.cli.failures import BLOCKED, PASSED, already_written
from editgate.cli.options import all_option, linters_option, text_or_json_option
from editgate.editing import Outcome, Request, describe, guarded_write
from editgate.patches.operations import Operation, Replace, ReplaceLines
from editgate.reports.messages import json_text, printable, printable_lines
from editgate.system.git import Git


def _write_options(command: Callable[..., int]) -> Callable[..., int]:
    for option in (
        text_or_json_option,
        all_option,
        linters_option,
        click.option(
            "--reformat",
            is_flag=True,
            help="Run the project's formatter, and show what it changed.",
        ),
        click.option("--force", is_flag=True, help="Write even if the result does not pass."),
        click.option(
            "--dry-run", is_flag=True, help="Print the diff and the verdict, and write nothing."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("path", type=click.Path())
@click.option(
    "--old",
    metavar="TEXT",
    help="Replace this text, which must occur exactly once. '' creates the file.",
)
@click.option("--lines", metavar="A:B", help="Replace these lines.")
@click.option(
    "--after", type=click.IntRange(0), metavar="N", help="Insert after this line. 0 is the top."
)
@click.option("--new", metavar="TEXT", required=True, help="The new text. It may be empty.")
@_write_options
def edit(
    path: str, old: str | None, lines: str | None, after: int | None, new: str, **options: Any
) -> int:
    """Edit one file, only if the result passes."""
    place = os.path.abspath(path)
    operation: Operation
    if [old, lines, after].count(None) != 2:
        raise click.UsageError("Give exactly one of --old, --lines and --after")
    if old is not None:
        operation = Replace(place, old, new)
    elif after is not None:
        operation = ReplaceLines(place, after + 1, after, new or "\n")
    elif (span := re.fullmatch(r"([0-9]{1,9})(?::([0-9]{1,9}))?", lines or "")) and 0 < int(
        span[1]
    ) <= int(span[2] or span[1]):
        operation = ReplaceLines(place, int(span[1]), int(span[2] or span[1]), new)
    else:
        raise click.UsageError("--lines takes A:B, where A is at least 1 and B at least A")
    asked = {"path": path, "old": old, "lines": lines, "after": after, "new": new}
    record = json.dumps({key: value for key, value in asked.items() if value is not None}).encode()
    return _write(Request("edit", [operation], record), **options)


@click.command()
@click.argument("patch", type=click.Path(allow_dash=True))
@_write_options
def apply(patch: str, **options: Any) -> int:
    """Apply a patch or a model's reply, only if the result passes.

    PATCH is a file, or - for stdin. Either every file is written or none is.
    """
    data = read_patch(patch)
    return _write(Request("apply", patches.parse(data), data), **options)


def _write(request: Request, format: str, in_full: bool, **options: Any) -> int:
    request = request._replace(**options)
    git = Git.around()
    with git or nullcontext():
        outcome = guarded_write(request, git)
    with already_written() if outcome.written else nullcontext():
        outcome = outcome._replace(report=outcome.report._replace(in_full=in_full))
        _show(outcome, format, with_diff=request.dry_run)
    return BLOCKED if outcome.refused else PASSED


def _show(outcome: Outcome, format: str, *, with_diff: bool) -> None:
    if format == "json":
        print(json_text(describe.data(outcome, with_diff=with_diff)))
    else:
        if with_diff:
            diff = describe.diff(outcome).replace("\r\n", "\n")
            sys.stdout.write(printable_lines(diff))
        terminal.show(outcome.report)
        print(printable(describe.sentence(outcome)))
        sys.stdout.write(printable_lines(outcome.echo) + "\n" * bool(outcome.echo))
