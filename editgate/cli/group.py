"""The click group. Each command's module is imported only when it is needed."""

from __future__ import annotations

from importlib import import_module

import click

from editgate.cli.failures import INTERRUPTED, ClosedPipe
from editgate.errors import CannotCheck
from editgate.version import __version__

_COMMANDS = {
    "check": "check",
    "replay": "replay",
    "edit": "edit",
    "apply": "edit",
    "install": "install",
    "uninstall": "install",
    "status": "status",
    "cache": "cache",
    "explain": "explain",
    "linters": "linters",
    "log": "log",
    "claims": "claims",
    "hook": "agents",
    "mcp": "agents",
    "git-hook": "git_hook",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit 1, which here means "blocked".
            raise ClosedPipe from None

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"editgate.cli.{_COMMANDS[cmd_name]}"), cmd_name.replace("-", "_")
        )
        return command


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="editgate %(version)s")
def editgate() -> None:
    """Blocks the edits that newly break code, and nothing else.

    Exit status: 0 passed, 1 blocked, 2 could not check.
    """


def run(arguments: list[str]) -> int:
    try:
        status = editgate.main(arguments or ["--help"], "editgate", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "editgate"
        problem = " ".join(error.format_message().split()).rstrip(".")
        raise CannotCheck(
            "usage",
            f"{problem}{'' if problem.endswith(('?', '?)')) else '.'} See `{command} --help`.",
        ) from None
    except click.Abort:
        return INTERRUPTED
    return status if isinstance(status, int) else 0
