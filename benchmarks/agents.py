"""How fast the entry points for agents are."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

from benchmarks.checking import PRE_COMMIT, peer
from benchmarks.fixtures import Fixtures
from benchmarks.measure import BIN, Command, editgate, environment, medians
from benchmarks.rows import Row, timed

_FILE = "p0/m0.py"


def hook_command(made: Fixtures) -> Command:
    folder = made.python_change(3)
    edit = {"file_path": _FILE, "old_string": "halve_new(", "new_string": "halved("}
    event = {
        "cwd": str(folder),
        "hook_event_name": "PreToolUse",
        "tool_name": "Edit",
        "tool_input": edit,
    }
    return editgate(folder, "hook", stdin=json.dumps(event).encode())


def hook(made: Fixtures) -> Iterator[Row]:
    ours, check = medians([hook_command(made), editgate(made.python_change(3), "check")], 41)
    yield timed("`hook` on a 300-line file", ours, "`check` on 3 files", check, 1)


def mcp(made: Fixtures) -> Iterator[Row]:
    folders = {flag: made.python_change(3, f"mcp{flag}") for flag in ("--no-linters", "--linters")}
    off, on, pre_commit = asyncio.run(_edit_times(folders, peer(made.python_change(3))))
    yield timed("MCP `edit` of that file", off, PRE_COMMIT, pre_commit, 0.1)
    yield timed("MCP `edit`, linters on", on, "linters off", off, 1.1)


async def _edit_times(folders: dict[str, Path], other: Command) -> list[float]:
    times: list[list[float]] = [[], [], []]
    async with AsyncExitStack() as stack:
        servers = [
            StdioServerParameters(
                command=str(BIN / "editgate"), args=["mcp", flag], cwd=f, env=environment(f)
            )
            for flag, f in folders.items()
        ]
        clients = [await stack.enter_async_context(Client(server)) for server in servers]
        for number in range(40):
            for index in (0, 1) if number % 2 else (1, 0):
                edit = {
                    "path": _FILE,
                    "old": f"return value / {number + 2}\n",
                    "new": f"return value / {number + 3}\n",
                }
                began = time.perf_counter()
                result = await clients[index].call_tool("edit", edit)
                times[index].append(time.perf_counter() - began)
                assert not result.is_error, result
                # The linter runs to its end between edits, as it would while a model thinks.
                await clients[index].call_tool("diagnostics", {})
                await asyncio.sleep(0.2 * (1 - index))
            began = time.perf_counter()
            other()
            times[2].append(time.perf_counter() - began)
    return [median(record[1:]) for record in times]
