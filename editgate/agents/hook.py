"""`editgate hook`. Whatever goes wrong, the agent goes on: in every agent, a failure could deny."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any

from editgate import limits
from editgate.agents.dialects import DIALECTS, Phase, phase_of
from editgate.agents.verdicts import verdict_on
from editgate.errors import CannotCheck
from editgate.model.change import Change
from editgate.model.documents import dig
from editgate.patches import calls
from editgate.patches.applier import apply
from editgate.patches.operations import Operation, Replace, Update
from editgate.patches.paths import Paths
from editgate.sources.patched import patched_change, target_of
from editgate.sources.texts import text_change
from editgate.system.git import Git

if TYPE_CHECKING:
    from editgate.agents.turns import Turn

Payload = Mapping[str, Any]


def run() -> int:
    try:
        data = sys.stdin.buffer.read(limits.PATCH_BYTES)
        if reply := answer(data):
            print(json.dumps(reply), flush=True)
    except Exception as error:
        reason = error.message if isinstance(error, CannotCheck) else repr(error)
        with suppress(OSError):
            print(f"editgate: nothing was checked: {ascii(reason[:300])[1:-1]}", file=sys.stderr)
    return 0


def answer(data: bytes) -> dict[str, Any] | None:
    try:
        payload = json.loads(data.decode(errors="surrogateescape").lstrip("\ufeff"))
    except ValueError:
        raise CannotCheck("usage", "the hook's input is not JSON") from None
    dialect = (
        next((d for d in DIALECTS if d.speaks(payload)), None)
        if isinstance(payload, dict)
        else None
    )
    phase = phase_of(payload) if dialect else None
    if dialect is None or phase is None:
        raise CannotCheck("usage", "the hook's input is not an event that editgate knows")
    operations = _operations(payload) if phase in ("before", "after") else None
    if operations == [] or (phase == "stop" and payload.get("status") in ("aborted", "error")):
        return None
    git = Git.around(folder := _folder(payload, operations))
    with git or nullcontext():
        change = _change(phase, payload, operations or [], git, folder)
        if change is None or not change.edits:
            return None
        sent_back = phase == "stop" and _was_sent_back(payload)
        refusable = data if phase == "before" else b""
        mend, notice = verdict_on(change, phase, git, refusable, sent_back=sent_back)
    if notice and phase == "stop" and dialect.tell_user:
        return dialect.tell_user(notice)
    if sent_back or not (mend or notice):
        return None
    reply: dict[str, Any] = getattr(dialect, phase)(mend or notice)
    return reply


def _was_sent_back(payload: Payload) -> bool:
    return bool(payload.get("stop_hook_active") or payload.get("loop_count"))


def _operations(payload: Payload) -> list[Operation]:
    name = str(payload.get("tool_name") or payload.get("toolName"))
    arguments = payload.get("tool_input") or payload.get("toolArgs")
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        arguments = json.loads(arguments)
    if name == "NotebookEdit" and payload.get("tool_response") is not None:
        notebook = _located(payload, dig(arguments, "notebook_path"))
        return [Update(notebook, notebook)]
    if not calls.is_edit_tool(name) or dig(arguments, "command") in ("view", "undo_edit"):
        return []
    return [
        op._replace(
            old=op.old and _located(payload, op.old), new=op.new and _located(payload, op.new)
        )
        if isinstance(op, Update)
        else op._replace(path=_located(payload, op.path))
        for op in calls.operations_of(name, arguments)
    ]


def _located(payload: Payload, path: str) -> str:
    roots = payload.get("workspace_roots") or [os.getcwd()]
    places = (
        re.sub(r"^/([A-Za-z]:/)", r"\1", place) for place in (payload.get("cwd") or roots[0], path)
    )
    return os.path.abspath(os.path.join(*places))


def _paths(operations: Sequence[Operation]) -> list[str]:
    ends = ((op.old, op.new) if isinstance(op, Update) else (op.path,) for op in operations)
    return list(dict.fromkeys(path for pair in ends for path in pair if path))


def _folder(payload: Payload, operations: Sequence[Operation] | None) -> str:
    """The repository is found from the edited file, since an agent may have entered a worktree."""
    folder = (
        os.path.commonpath([*map(os.path.dirname, _paths(operations))])
        if operations
        else _located(payload, ".")
    )
    while not os.path.isdir(folder):
        folder = os.path.dirname(folder)
    return folder


def _turn(payload: Payload, git: Git) -> Turn:
    from editgate.agents.turns import Turn

    return Turn(
        git,
        str(
            payload.get("session_id") or payload.get("conversation_id") or payload.get("sessionId")
        ),
    )


def _change(
    phase: Phase, payload: Payload, operations: list[Operation], git: Git | None, folder: str
) -> Change | None:
    if phase in ("start", "stop"):
        if git and phase == "start":
            _turn(payload, git).begin()
        return _turn(payload, git).change() if git and phase == "stop" else None
    target = target_of(git, folder=folder)
    if phase == "after":
        paths = [target.through_links(target.inside(path)) for path in _paths(operations)]
        texts = [
            (p, _text_before(payload, operations, target, git, p), target.tree.read(p))
            for p in paths
        ]
        return text_change(texts, target.tree)
    try:
        return patched_change(apply(operations, target), target.tree)
    except CannotCheck:  # The agent's own matching may be looser. It is checked afterwards.
        return None


def _text_before(
    payload: Payload, operations: Sequence[Operation], target: Paths, git: Git | None, path: str
) -> bytes | None:
    original = dig(payload, "tool_response", "originalFile")
    if isinstance(original, str):
        return original.encode(errors="replace")
    undo = [
        op._replace(old=op.new, new=op.old)
        for op in operations[::-1]
        if isinstance(op, Replace) and not op.every
    ]
    if len(undo) == len(operations):
        with suppress(CannotCheck):
            return apply(undo, target).files[0][2]
    return _turn(payload, git).tree_at_start().read(path) if git else None
