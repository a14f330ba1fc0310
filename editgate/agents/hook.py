"""`editgate hook`. Whatever goes wrong, the agent goes on: in every agent, a failure could deny."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any

from editgate import limits, patches
from editgate.agents import authorship, visits
from editgate.agents.dialects import DIALECTS, Dialect, Phase, phase_of
from editgate.agents.loose import readings
from editgate.agents.verdicts import (
    Verdict,
    is_damaged,
    is_send_back,
    verdict_on,
    verdict_on_commit,
)
from editgate.errors import CannotCheck, Unverifiable
from editgate.model.change import Change
from editgate.model.documents import dig, strings
from editgate.model.tree import relative_to
from editgate.patches import calls
from editgate.patches.applier import Applied, apply
from editgate.patches.operations import Operation, Replace, Update
from editgate.patches.paths import Paths
from editgate.sources.patched import patched_change, target_of
from editgate.system import checkouts, provenance
from editgate.system.git import Git

if TYPE_CHECKING:
    from editgate.agents.turns import Turn

Payload = Mapping[str, Any]
# Agents end an edit's hook after 20 s and a turn's after 120 s, and what it had found would be lost.
_EDIT_SECONDS = 15
_TURN_SECONDS = 90
_NO_SESSION = "None"


def run() -> int:
    try:
        data = sys.stdin.buffer.read(limits.PATCH_BYTES)
        if reply := answer(data):
            print(json.dumps(reply), flush=True)
    except Exception as error:
        _complain(error)
    return 0


def _complain(error: Exception) -> None:
    with suppress(OSError):
        print(f"editgate: nothing was checked: {_reason(error)}", file=sys.stderr)


def _reason(error: Exception) -> str:
    reason = error.message if isinstance(error, CannotCheck) else repr(error)
    return ascii(reason[:300])[1:-1]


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
    agent = "copilot" if dialect.name == "vscode" else dialect.name
    with provenance.known(agent=agent, session=_session_id(payload)):
        return _answer(dialect, phase, payload, data)


def _answer(dialect: Dialect, phase: Phase, payload: Payload, data: bytes) -> dict[str, Any] | None:
    if phase in ("before", "after"):
        verdict = _judge_edit(dialect, phase, payload, data)
        text = verdict.mend or verdict.notice
        reply: dict[str, Any] | None = getattr(dialect, phase)(text) if text else None
        return reply
    if phase == "stop":
        return _end_turn(dialect, payload)
    _begin_turn(dialect, payload)
    return None


def _begin_turn(dialect: Dialect, payload: Payload) -> None:
    """A new record in mid-turn would pass off what the turn has broken as the user's."""
    if is_send_back(str(payload.get("prompt"))):
        return
    prompt_id = payload.get("prompt_id") or payload.get("turn_id")
    kept = []
    for git, is_own in _repositories(payload):
        turn = _turn(payload, git)
        goes_on = dialect.prompts_mid_turn and turn.goes_on(prompt_id)
        if goes_on or is_own:
            kept.append((git, goes_on))
        if not goes_on:
            turn.begin(prompt_id) if is_own else turn.end()
    with suppress(OSError), visits.updating(_visitor(payload)) as visited:
        edited = visited.edited
        if not any(goes_on for _, goes_on in kept):
            visited.began = time.time()
        visited.prompt, visited.repositories, visited.edited = prompt_id or "", {}, []
        for git, goes_on in kept:
            visited.add(git, edited=goes_on and git.root in edited)
    visits.forget_old()


def _end_turn(dialect: Dialect, payload: Payload) -> dict[str, Any] | None:
    sent_back = _was_sent_back(payload)
    deadline = time.monotonic() + _TURN_SECONDS
    mends, notices, for_user = [], [], []
    for number, (git, is_own) in enumerate(_repositories(payload)):
        turn = _turn(payload, git)
        with suppress(OSError):
            turn.end()
        if payload.get("status") in ("aborted", "error"):
            continue
        where = f"In {git.root}:\n" if number or not is_own or len(_roots(payload)) > 1 else ""
        try:
            for verdict in _judge_turn(turn, git, deadline, sent_back=sent_back):
                mends += [where + verdict.mend] if verdict.mend else []
                notices += [where + verdict.notice] if verdict.notice else []
                for_user += [where + verdict.for_user] if verdict.for_user else []
        except Exception as error:  # The other roots are still checked.
            notices.append(f"{where}editgate could not check this turn: {_reason(error)}")
    text = "\n".join(mends + notices)
    if not text:
        return None
    if not mends and dialect.tell_user and (sent_back or not dialect.notices_go_to_agent):
        return dialect.tell_user(text)
    if sent_back:
        return None
    shown = dialect.tell_user("\n".join(for_user)) if for_user and dialect.tell_user else {}
    return dialect.stop(text) | shown


def _judge_turn(turn: Turn, git: Git, deadline: float, *, sent_back: bool) -> Iterator[Verdict]:
    change = turn.change()
    verdict = (
        verdict_on(change, "stop", git, b"", sent_back=sent_back, deadline=deadline)
        if change.edits
        else Verdict()
    )
    yield verdict
    head = git.find_commit("HEAD")
    for commit, committed in turn.commits():
        if commit != head or not verdict.broken:
            yield verdict_on_commit(committed, commit, git, sent_back=sent_back, deadline=deadline)


def _judge_edit(dialect: Dialect, phase: Phase, payload: Payload, data: bytes) -> Verdict:
    deadline = time.monotonic() + _EDIT_SECONDS
    if not (operations := _operations(payload)):
        return Verdict()
    folder = _existing(os.path.commonpath([*map(os.path.dirname, _paths(operations))]))
    # The repository is found from the edited file, since an agent may have entered a worktree.
    git = Git.around(folder)
    with git or nullcontext():
        target = target_of(git, folder=folder)
        if phase == "before":
            change = _foreseen(operations, target)
        else:
            change = _applied(payload, operations, target, git)
        with suppress(OSError, CannotCheck, Unverifiable):  # The edit is checked all the same.
            applied = change if phase == "after" else None
            _record_edit(dialect, payload, _edited(operations, target), target, applied)
        if change is None or not change.edits:
            return Verdict()
        refused = data if phase == "before" else b""
        return verdict_on(change, phase, git, refused, sent_back=False, deadline=deadline)


def _record_edit(
    dialect: Dialect, payload: Payload, edited: list[str], target: Paths, applied: Change | None
) -> None:
    """Notes whose edit it is, and in which worktrees. With no `applied`, it is yet to be made."""
    session = _session(payload)
    has_turns = dialect.subagents_share_id or visits.Visits(session).prompt is not None
    for folder, git, paths in checkouts.owners(target.root, target.git, edited):
        names = {relative_to(folder, path): path for path in paths}
        for name in checkouts.ignored(git.root, git, names):
            del names[name]
        if not names:
            continue
        turn = _turn(payload, git)
        on_disk = {name: target.tree.read(path) for name, path in names.items()}
        before = {n: applied.before.read(p) for n, p in names.items()} if applied else on_disk
        with suppress(OSError), visits.updating(_visitor(payload)) as visited:
            if git.root not in visited.repositories and not turn.goes_on(None):
                _arrive(payload, git, visited, before)
            visited.add(git, edited=bool(applied))
        if has_turns and session != _NO_SESSION:
            authorship.record(turn.edit_log, before, on_disk if applied else {})


def _arrive(
    payload: Payload, git: Git, visited: visits.Visits, undone: Mapping[str, bytes | None]
) -> None:
    """Begins the turn in a worktree where its prompt did not."""
    turn = _turn(payload, git)
    if not _works_in(payload, git):
        turn.begin(visited.prompt, undone)
    elif visited.prompt is not None:  # Otherwise an earlier record, or else HEAD, is the start.
        # If the turn made the worktree and moved into it, the user has left nothing there.
        link = os.path.join(git.root, ".git")
        is_new = os.path.isfile(link) and os.path.getmtime(link) > visited.began
        turn.begin(visited.prompt, undone, clean=is_new)


def _works_in(payload: Payload, git: Git) -> bool:
    folders = (os.path.join(os.path.realpath(folder), "") for folder in _folders(payload))
    return any(folder.startswith(os.path.join(git.root, "")) for folder in folders)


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
        for op in calls.operations_of(calls.Call(name, arguments), patches.edits_in)
    ]


def _roots(payload: Payload) -> list[str]:
    return strings(payload.get("workspace_roots"))


def _located(payload: Payload, path: str) -> str:
    roots = _roots(payload) or [os.getcwd()]
    places = (
        re.sub(r"^/([A-Za-z]:/)", r"\1", place) for place in (payload.get("cwd") or roots[0], path)
    )
    return os.path.abspath(os.path.join(*places))


def _paths(operations: Sequence[Operation]) -> list[str]:
    ends = ((op.old, op.new) if isinstance(op, Update) else (op.path,) for op in operations)
    return list(dict.fromkeys(path for pair in ends for path in pair if path))


def _edited(operations: Sequence[Operation], target: Paths) -> list[str]:
    return [target.through_links(target.inside(path)) for path in _paths(operations)]


def _folders(payload: Payload) -> list[str]:
    return list(dict.fromkeys(_located(payload, root) for root in (".", *_roots(payload))))


def _repositories(payload: Payload) -> Iterator[tuple[Git, bool]]:
    """The agent's own, which are those of its folders and their submodules. Then others it edited."""
    from editgate.agents.turns import submodules

    waiting = [git for folder in _folders(payload) if (git := Git.around(_existing(folder)))]
    seen = set()
    for git in waiting:
        if git.root not in seen:
            seen.add(git.root)
            with git:
                yield git, True
                waiting += submodules(git)
    for root in visits.Visits(_visitor(payload)).edited:
        is_left = root not in seen and os.path.exists(os.path.join(root, ".git"))
        if is_left and (git := Git.around(root)):
            with git:
                yield git, False


def _existing(folder: str) -> str:
    while not os.path.isdir(folder):
        folder = os.path.dirname(folder)
    return folder


def _turn(payload: Payload, git: Git) -> Turn:
    from editgate.agents.turns import Turn

    return Turn(git, _session(payload))


def _session_id(payload: Payload) -> str:
    given = payload.get("session_id") or payload.get("conversation_id") or payload.get("sessionId")
    return str(given or "")


def _session(payload: Payload) -> str:
    """A name that is safe for a file."""
    return (
        "".join(c for c in _session_id(payload) if c.isascii() and c.isalnum())[:80] or _NO_SESSION
    )


def _visitor(payload: Payload) -> str:
    """Whose visits these are. Sessions with no id are told apart by their folders."""
    session = _session(payload)
    return (
        authorship.digest(os.fsencode(_folders(payload)[0])) if session == _NO_SESSION else session
    )


def _foreseen(operations: list[Operation], target: Paths) -> Change | None:
    """An edit that may turn out sound is let through, and checked afterwards."""
    changes = [patched_change(applied, target) for applied in readings(operations, target)]
    return changes[0] if changes and all(map(is_damaged, changes[1:])) else None


def _applied(
    payload: Payload, operations: list[Operation], target: Paths, git: Git | None
) -> Change:
    paths = _edited(operations, target)
    texts = [
        (p, _text_before(payload, operations, target, git, p), target.tree.read(p)) for p in paths
    ]
    return patched_change(Applied(texts, {}, {}, {}), target)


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
            return {name: text for name, _, text in apply(undo, target).files}.get(path)
    return _turn(payload, git).tree_at_start().read(path) if git else None
