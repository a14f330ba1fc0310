from __future__ import annotations

from typing import Any

import click

from editgate.cli.checking import Request, run_check
from editgate.cli.options import (
    all_option,
    cache_option,
    exhaustive_option,
    forbid_new_ignores_option,
    linters_option,
    strict_option,
    types_option,
)
from editgate.reports import FORMATS


@click.command()
@click.argument("patch", required=False, type=click.Path(allow_dash=True))
@click.option("--worktree", is_flag=True, help="Check the files on disk, untracked ones too.")
@click.option("--base", metavar="REV", help="Compare with REV, or apply the patch to it.")
@click.option(
    "--range", metavar="A..B", help="Compare two revisions. A...B starts at their merge base."
)
@click.option(
    "--merge", metavar="REV", help="Check what merging REV would break. Nothing is written."
)
@click.option("--ci", is_flag=True, help="Compare the revisions that this CI job is about.")
@strict_option
@linters_option
@types_option
@click.option(
    "--trust-project",
    is_flag=True,
    help="Let type checkers and linters run the project's plugins, build scripts and programs.",
)
@forbid_new_ignores_option
@exhaustive_option
@cache_option
@all_option
@click.option("--format", type=click.Choice(FORMATS), default="text", help="The report's format.")
@click.option(
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="Write that format to FILE, and show the text report.",
)
def check(**options: Any) -> int:
    """Check the staged change, or a patch.

    PATCH is a file, or - for stdin. It is applied in memory; no file is changed.
    """
    request = Request(**options)
    if problem := request.problem():
        raise click.UsageError(problem)
    return run_check(request)
