from __future__ import annotations

from contextlib import nullcontext
from importlib.util import find_spec

import click

from editgate.cli.options import linters_option
from editgate.errors import CannotCheck
from editgate.system.git import Git


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook() -> int:
    """Answer a coding agent's hook event, read from stdin.

    It always exits 0. `editgate install claude`, or another agent's name, sets it up.
    """
    from editgate.agents.hook import run

    return run()


@click.command()
@click.option(
    "--reformat", is_flag=True, help="Format after each write, unless a call says otherwise."
)
@linters_option
def mcp(reformat: bool, linters: bool | None) -> None:
    """Serve the gate to an MCP client, over stdio."""
    if find_spec("mcp") is None:
        message = "The MCP server needs the `mcp` extra; install editgate again as `editgate[mcp]`."
        raise CannotCheck("usage", message)
    from editgate.agents.mcp_server import serve

    git = Git.around()
    with git or nullcontext():
        serve(git, reformat=reformat, linters=linters)
