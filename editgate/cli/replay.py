from __future__ import annotations

import sys
from collections import Counter

import click

from editgate.cli import terminal
from editgate.cli.failures import BLOCKED, PASSED
from editgate.cli.options import (
    all_option,
    cache_option,
    exhaustive_option,
    strict_option,
    text_or_json_option,
)
from editgate.gate import Options
from editgate.replay import first_parent_commits
from editgate.replay import replay as replay_commits
from editgate.reports.json import as_data
from editgate.reports.messages import count, json_text, printable
from editgate.system.git import Git


@click.command()
@click.argument("revisions", metavar="[RANGE]", default="HEAD")
@click.option("-n", "limit", type=click.IntRange(1), metavar="N", help="Only the newest N commits.")
@strict_option
@exhaustive_option
@cache_option
@all_option
@text_or_json_option
def replay(
    revisions: str,
    limit: int | None,
    strict: bool,
    exhaustive: bool,
    cache: bool,
    in_full: bool,
    format: str,
) -> int:
    """Show what the gate would have said about past commits.

    RANGE is a revision or A..B. A merge is compared with its first parent, as a pull request is.
    """
    totals: Counter[str] = Counter()
    with Git() as git, terminal.progress_bar() as progress:
        commits = first_parent_commits(git, revisions, limit)
        for done, (commit, subject, report) in enumerate(
            replay_commits(git, commits, Options(strict, exhaustive=exhaustive, use_cache=cache)), 1
        ):
            report = report._replace(in_full=in_full)
            totals.update(file.status for file in report.files)
            totals.update(
                blocked=report.blocked, warned=bool(report.warnings) and not report.blocked
            )
            if format == "json":
                print(json_text({"commit": commit, **as_data(report)}))
            elif report.findings or report.unverified:
                lead = f"commit {commit[:12]} "
                print(terminal.fitted(lead + printable(subject), len(lead)))
                terminal.show(report)
                print()
            progress(done, len(commits), "Replaying")
    gap = "\n" if sys.stdout.isatty() else " "
    summary = (
        f"{count(len(commits), 'commit')} replayed: {totals['blocked']:,} would have been blocked, "
        f"{totals['warned']:,} warned.{gap}{count(totals['checked'], 'file change')} checked, "
        f"{totals['unverified']:,} unverified, {totals['skipped']:,} skipped."
    )
    click.echo(summary, err=format == "json")
    return BLOCKED if totals["blocked"] else PASSED
