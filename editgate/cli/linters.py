from __future__ import annotations

import os
import re
import shlex
import subprocess
from contextlib import suppress

import click

from editgate.cli import terminal
from editgate.errors import CannotCheck
from editgate.external.linters import named
from editgate.external.linters.managers import install_command
from editgate.external.linters.spec import Linter
from editgate.external.linters.trust import Site
from editgate.languages import name_for_path
from editgate.policy import preferences
from editgate.policy.settings import LINTERS
from editgate.sources.origin import Origin
from editgate.system.git import Git
from editgate.system.processes import Failure, Processes
from editgate.system.programs import find_program, scratch_folder, startable


@click.group(invoke_without_command=True)
@click.pass_context
def linters(context: click.Context) -> None:
    """Use your own linters too, for new findings only."""
    if context.invoked_subcommand is None:
        context.invoke(status)


@linters.command()
def on() -> None:
    """Use linters in every repository that does not say otherwise."""
    preferences.remember_linters(True)
    click.echo("Linters are on. `editgate linters status` shows which are installed.")


@linters.command()
def off() -> None:
    """Use only the built-in checks, unless a repository says otherwise."""
    preferences.remember_linters(False)
    click.echo("Linters are off.")


@linters.command()
def status() -> None:
    """List the linters, their versions and how to install them."""
    git = Git.around()
    site = Site(Origin(git.root if git else os.getcwd(), git, "local"))
    rows = []
    for name, languages in LINTERS.items():
        command = install_command(named(name), only_if_present=False)
        how = shlex.join(command) if command else "used if present"
        rows.append((name, ", ".join(languages), _version(site, named(name)), how))
    terminal.table(("Linter", "Languages", "Version", "Install"), rows)
    choice = {True: "on", False: "off", None: "off, since you have not chosen"}[
        preferences.linters_choice()
    ]
    click.echo(
        f"\nLinters are {choice}. A repository's `linters` setting, and --linters, come first."
    )


@linters.command()
def install() -> int:
    """Offer to install the missing linters for this repository's languages."""
    with Git() as git:
        used = {name_for_path(path) for path in git.paths("ls-files", "-z")}
    site = Site(Origin(git.root, git, "local"))
    missing = [
        named(n)
        for n, languages in LINTERS.items()
        if used & set(languages) and not _is_usable(site, named(n))
    ]
    if not missing:
        click.echo("Every linter for this repository's languages is installed.")
    failed = [linter.name for linter in missing if not _offer(linter)]
    if failed:
        raise CannotCheck(
            "install", f"{' and '.join(failed)} could not be installed; see the output above."
        )
    return 0


def _offer(linter: Linter) -> bool:
    """False if an installation failed."""
    command = install_command(linter, only_if_present=True)
    if command is None:
        where = (
            "no package manager here has it"
            if linter.packages
            else "editgate uses it if you install it"
        )
        click.echo(f"{linter.name} is missing; {where}.")
        return True
    click.echo(f"{linter.name} is missing. To install it: {shlex.join(command)}")
    if not terminal.can_ask() or not click.confirm("Run that command?"):
        return True
    program = find_program(command[0]) or command[0]
    # Run elsewhere, so that the repository's own configuration cannot choose the package's source.
    with scratch_folder() as folder:
        words = startable([program, *command[1:]])
        return subprocess.run(words, cwd=folder, check=False).returncode == 0


def _is_usable(site: Site, linter: Linter) -> bool:
    with suppress(Failure):
        return linter.find(site) is not None
    return False


def _version(site: Site, linter: Linter) -> str:
    try:
        program = linter.find(site)
    except Failure:
        return "needs trust"
    if program is None or not linter.version:
        return "installed" if program else "missing"
    with suppress(Failure), scratch_folder() as folder:
        output = Processes().run(
            site.command([program, *linter.version]),
            cwd=folder,
            env=site.environment,
            stdin=b"",
            seconds=10,
            limit=10_000,
        )
        if output.status == 0 and (number := re.search(r"\d+\.\d+(?:\.\d+)?", output.out)):
            return number[0]
    return "does not run"
