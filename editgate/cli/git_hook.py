from __future__ import annotations

import sys

import click

from editgate.cli import terminal
from editgate.cli.checking import Request, verdict_on
from editgate.cli.failures import BLOCKED, PASSED
from editgate.cli.options import (
    NO_TYPES_ON_A_SERVER,
    forbid_new_ignores_option,
    strict_option,
    types_option,
)
from editgate.reports.messages import printable
from editgate.sources import pushes
from editgate.system import provenance
from editgate.system.git import Git, decode_path


@click.command("git-hook", hidden=True)
@click.argument("hook", type=click.Choice(["pre-push", "pre-receive"]))
@click.argument("remote", default="origin")
@strict_option
@types_option
@forbid_new_ignores_option
def git_hook(
    hook: str, remote: str, strict: bool, types: bool | None, forbid_new_ignores: bool
) -> int:
    """Judge the refs that git lists on stdin. The hooks that `install` writes call this."""
    on_server = hook == "pre-receive"
    if on_server and types:
        raise click.UsageError(NO_TYPES_ON_A_SERVER)
    request = Request(
        strict=strict, forbid_new_ignores=forbid_new_ignores, types=False if on_server else types
    )
    status, change_of = PASSED, pushes.pushed_change if on_server else pushes.outgoing_change
    with Git() as git:
        receiver = pushes.this_server(git) if on_server else pushes.tracked_remote(git, remote)
        allowed = git.run("config", "--get-all", "editgate.allow", also_fine=1).decode().split()
        for push in pushes.read_pushes(decode_path(sys.stdin.buffer.read()), on_server=on_server):
            if any(len(commit) >= 7 and push.new.startswith(commit) for commit in allowed):
                print(printable(f"editgate: {push.ref} was not checked: `editgate.allow` lists it"))
            elif change := change_of(git, push, receiver):
                with provenance.known(branch=push.ref):
                    report = verdict_on(change._replace(notes=()), request, git, hook)
                print(printable(f"editgate: {push.ref}"))
                terminal.show(report)
                status = BLOCKED if report.blocked else status
    return status
