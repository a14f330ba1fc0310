"""How long real edits take through the entry points for agents."""

from __future__ import annotations

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from mcp import Client, StdioServerParameters

from benchmarks.commits import fill, newest
from benchmarks.fixtures import Fixtures, git
from benchmarks.measure import BIN, Command, editgate, environment, pre_commit, seconds
from benchmarks.rows import CHECK_AST, Row, timed

_REPOSITORY = "KR8MER/eas-station"


def hook(folder: Path, event: str, path: str, old: str, new: str) -> Command:
    edit = {"file_path": path, "old_string": old, "new_string": new}
    fields = {"cwd": str(folder), "hook_event_name": event, "tool_name": "Edit", "tool_input": edit}
    return editgate(folder, "hook", status=None, stdin=json.dumps(fields).encode())


def agents(made: Fixtures) -> Iterator[Row]:
    times = asyncio.run(_times(made))
    peer = median(times.pop(CHECK_AST))
    for name, own in times.items():
        work = f"{len(own)} real edits, {name}, median"
        yield timed(work, median(own), f"{CHECK_AST} on 3 files", peer)


async def _times(made: Fixtures) -> dict[str, list[float]]:
    """Each edit is what one commit did to the first Python file that it modified."""
    folder, peer = made.clone(_REPOSITORY, bare=False), pre_commit(made.python_change(3))
    git(folder, "sparse-checkout", "set", "--no-cone", "*.py", "*.toml", "*.txt")
    server = StdioServerParameters(
        command=str(BIN / "editgate"), args=["mcp"], cwd=folder, env=environment(folder)
    )
    times: dict[str, list[float]] = defaultdict(list)
    async with Client(server) as client:
        for commit in newest(made, _REPOSITORY, folder, ["*.py"]):
            modified = ("diff", "-z", "--name-only", "--diff-filter=M", f"{commit}^", commit)
            if not (path := git(folder, *modified, "--", "*.py").partition("\0")[0]):
                continue
            git(folder, "checkout", "-qf", f"{commit}^")
            fill(folder, commit)
            old, new = (git(folder, "show", f"{side}:{path}") for side in ("HEAD", commit))
            times["`hook` before"].append(seconds(hook(folder, "PreToolUse", path, old, new)))
            began = time.perf_counter()
            result = await client.call_tool("edit", {"path": path, "old": old, "new": new})
            if not result.is_error:  # Without the rest of its commit, an edit may be refused.
                times["MCP `edit`"].append(time.perf_counter() - began)
            (folder / path).write_bytes(new.encode())
            times["`hook` after"].append(seconds(hook(folder, "PostToolUse", path, old, new)))
            times[CHECK_AST].append(seconds(peer))
    return times
