from __future__ import annotations

import os

import click

from editgate.cli import terminal
from editgate.cli.options import (
    NO_TYPES_ON_A_SERVER,
    forbid_new_ignores_option,
    strict_option,
    types_option,
)
from editgate.install import agents, git_hooks
from editgate.policy import preferences
from editgate.reports.wording import printable_lines
from editgate.system.git import Git

_NAMES = [*git_hooks.TARGETS, *agents.AGENTS]
_TARGET = click.argument(
    "target", metavar="[TARGET]", type=click.Choice(_NAMES), default="pre-commit"
)
_USER = click.option("--user", is_flag=True, help="An agent's hooks for all of your projects.")
_EPILOG = f"\b\nGit hooks: {', '.join(git_hooks.TARGETS)}\nAgents:    {', '.join(agents.AGENTS)}"


@click.command(epilog=_EPILOG)
@_TARGET
@_USER
@strict_option
@types_option
@forbid_new_ignores_option
def install(
    target: str, user: bool, strict: bool, types: bool | None, forbid_new_ignores: bool
) -> None:
    """Install a git hook or an agent's hooks.

    TARGET is pre-commit by default.
    """
    flags = ["--strict"] * strict + ["--forbid-new-ignores"] * forbid_new_ignores
    flags += [] if types is None else ["--types" if types else "--no-types"]
    if target in agents.AGENTS and flags:
        hint = "; an agent's hooks follow the `types` setting" * (types is not None)
        raise click.UsageError(f"{flags[0]} is for git hooks only{hint}")
    if target == "pre-receive" and types:
        raise click.UsageError(NO_TYPES_ON_A_SERVER)
    _check_user(target, user)
    lines = (
        agents.install(None if user else _root(), target)
        if target in agents.AGENTS
        else git_hooks.install(Git(), target, flags)
    )
    for line in lines:
        click.echo(printable_lines(line))
    if target != "pre-receive" and terminal.can_ask() and preferences.linters_choice() is None:
        question = (
            "Also run your linters (ruff, biome, shellcheck and others), for new findings only?"
        )
        preferences.remember_linters(click.confirm(question))
        click.echo("Remembered. `editgate linters on` and `editgate linters off` change it.")


@click.command(epilog=_EPILOG)
@_TARGET
@_USER
def uninstall(target: str, user: bool) -> None:
    """Remove a hook that `install` added."""
    _check_user(target, user)
    lines = (
        agents.uninstall(None if user else _root(), target)
        if target in agents.AGENTS
        else git_hooks.uninstall(Git(), target)
    )
    click.echo(printable_lines("\n".join(lines)) or f"editgate is not installed for {target} here.")


def _check_user(target: str, user: bool) -> None:
    if user and target not in agents.AGENTS:
        raise click.UsageError("--user is for agents only")


def _root() -> str:
    git = Git.around()
    return git.root if git else os.getcwd()
