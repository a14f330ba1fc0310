from __future__ import annotations

import click

from editgate.cli import terminal
from editgate.cli.options import forbid_new_ignores_option, strict_option
from editgate.install import git_hooks
from editgate.policy import preferences
from editgate.reports.wording import printable_lines
from editgate.system.git import Git

_TARGET = click.argument(
    "target", metavar="[TARGET]", type=click.Choice(list(git_hooks.TARGETS)), default="pre-commit"
)


@click.command()
@_TARGET
@strict_option
@forbid_new_ignores_option
def install(target: str, strict: bool, forbid_new_ignores: bool) -> None:
    """Install a hook. The default is git's pre-commit hook."""
    with Git() as git:
        for line in git_hooks.install(
            git, target, ["--strict"] * strict + ["--forbid-new-ignores"] * forbid_new_ignores
        ):
            click.echo(printable_lines(line))
    if target != "pre-receive" and terminal.can_ask() and preferences.linters_choice() is None:
        question = (
            "Also run your linters (ruff, biome, shellcheck and others), for new findings only?"
        )
        preferences.remember_linters(click.confirm(question))
        click.echo("Remembered. `editgate linters on` and `editgate linters off` change it.")


@click.command()
@_TARGET
def uninstall(target: str) -> None:
    """Remove a hook that `install` added."""
    with Git() as git:
        lines = list(git_hooks.uninstall(git, target))
    click.echo(printable_lines("\n".join(lines)) or f"editgate is not installed for {target} here.")
