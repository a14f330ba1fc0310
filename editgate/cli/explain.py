from __future__ import annotations

import sys

import click

from editgate.cli import terminal
from editgate.reports import manuals
from editgate.rules import RULES


@click.command()
@click.argument(
    "rule",
    required=False,
    shell_complete=lambda _, __, start: [r for r in RULES if r.startswith(start)],
)
def explain(rule: str | None) -> None:
    """Show a rule's manual, or list the rules."""
    if rule is None:
        for name in RULES:
            click.echo(f"{name:22}{manuals.meaning(name)}")
    elif terminal.wants_colour(sys.stdout):
        from rich.markdown import Markdown

        screen = terminal.console()
        screen.print(
            Markdown(manuals.page(rule), code_theme="ansi_dark"), width=min(screen.width, 100)
        )
    else:
        click.echo(manuals.page(rule), nl=False)
