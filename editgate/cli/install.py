from __future__ import annotations

import os
from collections.abc import Collection, Iterator

import click

from editgate.agents import turns
from editgate.cli import terminal
from editgate.cli.cache import fill_from
from editgate.cli.options import (
    NO_TYPES_ON_A_SERVER,
    forbid_new_ignores_option,
    strict_option,
    types_option,
)
from editgate.errors import CannotCheck
from editgate.install import agents, config, git_hooks
from editgate.install.managers.base import NotAdded
from editgate.policy import preferences
from editgate.reports.messages import printable_lines
from editgate.system.git import Git

_NAMES = [*git_hooks.TARGETS, *agents.AGENTS]
_TARGET = click.argument("target", metavar="[TARGET]", type=click.Choice(_NAMES), required=False)
_USER = click.option(
    "--user",
    is_flag=True,
    help="For all of your projects: an agent's own settings, or a shared core.hooksPath.",
)
_EPILOG = f"\b\nGit hooks: {', '.join(git_hooks.TARGETS)}\nAgents:    {', '.join(agents.AGENTS)}"


@click.command(epilog=_EPILOG)
@_TARGET
@_USER
@strict_option
@types_option
@click.option(
    "--trust-project",
    is_flag=True,
    help="Let this clone's hooks run the project's code, such as plugins and build scripts.",
)
@forbid_new_ignores_option
def install(
    target: str | None,
    user: bool,
    strict: bool,
    types: bool | None,
    trust_project: bool,
    forbid_new_ignores: bool,
) -> int:
    """Install a git hook or an agent's hooks.

    By default, the hooks for commits, merges and pushes. Exits 1 if it leaves lines for you to add.
    """
    flags = ["--strict"] * strict + ["--forbid-new-ignores"] * forbid_new_ignores
    flags += [] if types is None else ["--types" if types else "--no-types"]
    if target in agents.AGENTS and flags:
        hint = "; an agent's hooks follow the `types` setting" * (types is not None)
        raise click.UsageError(f"{flags[0]} is for git hooks only{hint}")
    if target == "pre-receive" and types:
        raise click.UsageError(NO_TYPES_ON_A_SERVER)
    if target == "pre-receive" and trust_project:
        raise click.UsageError("--trust-project is not for pre-receive, which judges anyone's push")
    git = Git.around() if target in agents.AGENTS and not trust_project else Git()
    if target and target in agents.AGENTS:
        wanted, lines = {}, agents.install(_root(git, user), target)
    else:
        assert git
        wanted = {target: flags} if target else _default_hooks(git, flags)
        lines = git_hooks.install(git, wanted, user=user)
    is_added = True
    try:
        for line in lines:
            click.echo(printable_lines(line))
    except NotAdded as advice:
        is_added = False
        click.echo(printable_lines(str(advice)))
    if git and trust_project:
        config.put(git, config.TRUST, "true")
        click.echo(f"This clone's hooks may now run the project's code ({config.TRUST}).")
    if not is_added:
        click.echo("The gate is off until you do. Then `editgate status` shows what is left.")
        return 1
    if not target:
        click.echo("\n".join(_what_runs(wanted)))
    if git and (head := git.find_commit("HEAD")):
        _fill_cache(git, head)
    if target != "pre-receive" and terminal.can_ask() and preferences.linters_choice() is None:
        question = (
            "Also run your linters (ruff, biome, shellcheck and others), for new findings only?"
        )
        preferences.remember_linters(click.confirm(question))
        click.echo("Remembered. `editgate linters on` and `editgate linters off` change it.")
    return 0


@click.command(epilog=_EPILOG)
@_TARGET
@_USER
def uninstall(target: str | None, user: bool) -> None:
    """Remove the hooks that `install` added, and the records of agents' turns.

    With the last hook goes editgate's section of the clone's git config.
    """
    git = Git.around() if target in agents.AGENTS else Git()
    names = [target] if target else git_hooks.DEFAULT_TARGETS
    if target and target in agents.AGENTS:
        lines = list(agents.uninstall(_root(git, user), target))
    else:
        assert git
        lines = [line for name in names for line in git_hooks.uninstall(git, name, user=user)]
    absent = f"editgate is not installed for {' or '.join(names)} here."
    click.echo(printable_lines("\n".join(dict.fromkeys(lines))) or absent)
    if git:
        _forget(git, names)


def _default_hooks(git: Git, flags: list[str]) -> dict[str, list[str]]:
    """A push hook that was given flags of its own keeps them, unless others are given now."""
    commit, push = (git_hooks.flags_of(git, name) or [] for name in git_hooks.DEFAULT_TARGETS)
    return {"pre-commit": flags, "pre-push": flags or (push if push != commit else [])}


def _what_runs(wanted: dict[str, list[str]]) -> Iterator[str]:
    types = ", and your type checkers"
    yield f"Each commit and merge: editgate's own rules{types * ('--types' in wanted['pre-commit'])}."
    rest = "" if "--no-types" in wanted["pre-push"] else f"{types} (see `editgate status`)"
    yield f"Each push, also after a rebase: editgate's own rules{rest}."


def _fill_cache(git: Git, commit: str) -> None:
    """The hook is in place by now, and works whether or not this does."""
    try:
        with git:
            click.echo(fill_from(git, commit))
    except CannotCheck as error:
        click.echo(printable_lines(error.message))


def _forget(git: Git, removed: Collection[str]) -> None:
    """Removes the turn records, and whatever config no remaining hook needs."""
    turns.forget_all(git)
    if any(git_hooks.is_installed(git, name) for name in git_hooks.TARGETS if name not in removed):
        return
    if any(agents.is_installed(git.root, agent) for agent in agents.AGENTS):
        config.forget_paths(git)
    elif config.forget_all(git):
        click.echo("Removed editgate's section from this clone's git config.")


def _root(git: Git | None, user: bool) -> str | None:
    """The project whose agent settings are meant, or None for the user's own."""
    return None if user else git.root if git else os.getcwd()
