"""What `editgate check` does, without click, so that its usual forms need not import it."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack, nullcontext
from importlib import import_module
from typing import TYPE_CHECKING

from editgate import limits
from editgate.cli import output, terminal
from editgate.cli.failures import BLOCKED, PASSED
from editgate.cli.status_line import StatusLine
from editgate.errors import CannotCheck
from editgate.model.change import Change
from editgate.model.report import Report
from editgate.records import NamedTuple
from editgate.sources import repository
from editgate.sources.origin import Kind, Origin
from editgate.system.git import Git

if TYPE_CHECKING:
    from editgate.languages.parsers import Parsers

# Every check needs these, and each takes about as long to import as git takes to answer.
_WHILE_GIT_RUNS = (
    "pickle",
    "editgate.languages.questions",
    "json",
    "editgate.languages.parsers",
)
_FEW_FILES = 50


class Request(NamedTuple):
    patch: str | None = None
    worktree: bool = False
    base: str | None = None
    range: str | None = None
    strict: bool = False
    format: str = "text"
    output: str | None = None
    ci: bool = False
    linters: bool | None = None
    forbid_new_ignores: bool = False
    types: bool | None = None
    trust_project: bool = False
    exhaustive: bool = False
    cache: bool = True
    merge: str | None = None
    in_full: bool = False

    def problem(self) -> str | None:
        sources = {
            "PATCH": self.patch,
            "--worktree": self.worktree,
            "--range": self.range,
            "--ci": self.ci,
            "--merge": self.merge,
            "--base": self.range and self.base,
        }
        given = [name for name, value in sources.items() if value]
        if len(given) > 1:
            return f"{given[0]} and {given[1]} cannot be used together"
        return "The revision is empty" if "" in (self.range, self.base, self.merge) else None


def run_check(request: Request) -> int:
    imports = map(import_module, _WHILE_GIT_RUNS)
    git = Git(meanwhile=imports) if request.patch is None else Git.around()
    with git or nullcontext(), ExitStack() as held:
        patch = b"" if request.patch is None else read_patch(request.patch)
        change = _change(request, git, patch, held)
        if git and not change.edits and request == _staged_only(request) and _is_pre_commit_in_ci():
            from editgate.sources.ci import likely_change

            request, change = request._replace(ci=True), likely_change(git)
        report = verdict_on(change, request, git, "check", patch)
    output.deliver(report, request.format, request.output, in_ci=request.ci)
    return BLOCKED if report.blocked else PASSED


def verdict_on(
    change: Change, request: Request, git: Git | None, entry: str, input: bytes = b""
) -> Report:
    from editgate.languages.parsers import Parsers

    with Parsers(change, use_cache=request.cache) as parsers:
        # They work while the rules are imported. A type checker takes longer, and so starts first.
        if not request.types and len(change.edits) <= _FEW_FILES:
            parsers.begin(change.edits)
        return _judge(parsers, request, git, entry, input)._replace(in_full=request.in_full)


def _judge(parsers: Parsers, request: Request, git: Git | None, entry: str, input: bytes) -> Report:
    from editgate import journal
    from editgate.gate import Linting, Options, Typing
    from editgate.system.pace import Pace

    root = git.root if git else os.getcwd()
    origin = Origin(root, git, _kind(request, entry), bool(request.types), request.trust_project)
    with terminal.progress_bar() as bar, StatusLine(sys.stderr) as line:

        def progress(done: int, total: int, stage: str) -> None:
            bar(done, total, stage)
            if done == total:  # The bar was drawn over it.
                line.redraw()

        typing = Typing(origin, request.types, request.ci or origin.kind == "push", line.say)
        options = Options(
            request.strict,
            request.forbid_new_ignores,
            linting=Linting(origin, request.linters),
            typing=typing,
            pace=Pace(progress),
            parsers=parsers,
            exhaustive=request.exhaustive,
            use_cache=request.cache,
        )
        return journal.judge_and_record(parsers.change, options, git, entry, input)


def _kind(request: Request, entry: str) -> Kind:
    if entry != "check":
        return "push" if entry == "pre-push" else "other"
    if (
        request.patch
        or request.range
        or request.ci
        or request.merge
        or request.base not in (None, "HEAD")
    ):
        return "other"
    if request.worktree or request.base or not _pre_commit_gave_a_range():
        return "local"
    # pre-commit and prek name the local branch only in their pre-push stage.
    return "push" if os.environ.get("PRE_COMMIT_LOCAL_BRANCH") else "other"


def _pre_commit_gave_a_range() -> bool:
    return bool(os.environ.get("PRE_COMMIT_FROM_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"))


def _staged_only(request: Request) -> Request:
    return request._replace(patch=None, worktree=False, base=None, range=None, ci=False, merge=None)


def _is_pre_commit_in_ci() -> bool:
    """`pre-commit run --all-files` stages nothing, and would otherwise pass for ever."""
    variable = os.environ.get
    in_ci = any(
        variable(name, "") not in ("", "false", "0")
        for name in ("CI", "GITHUB_ACTIONS", "GITLAB_CI")
    )
    return (
        in_ci
        and bool(variable("PRE_COMMIT"))
        and not _pre_commit_gave_a_range()
        and not variable("GIT_INDEX_FILE")
    )


def read_patch(name: str) -> bytes:
    """The input of `check PATCH` or `apply`. People also give these a file to be checked."""
    if name == "-":
        if sys.stdin is None:
            raise CannotCheck(
                "usage", "Stdin is closed; pipe a patch into it, or name a patch file."
            )
        return sys.stdin.buffer.read(limits.PATCH_BYTES + 1)
    try:
        if not os.path.isdir(name):
            with open(name, "rb") as file:
                data = file.read(limits.PATCH_BYTES + 1)
            if _may_be_a_patch(name, data):
                return data
    except OSError as error:
        message = f"The patch {name} cannot be read: {error.strerror}; give a patch file, or `-` for stdin."
        raise CannotCheck("usage", message) from None
    raise CannotCheck(
        "usage",
        f"The argument must be a patch, and {name} is not one; to check your files, run "
        "`editgate check --worktree`, or stage them and run `editgate check`.",
    )


def _may_be_a_patch(name: str, data: bytes) -> bool:
    """Source code is none, even if it quotes one. A reply may be saved as JSON or as a script."""
    from editgate import languages, patches

    if name.endswith((".patch", ".diff")) or data.startswith((b"diff ", b"--- a/")):
        return True
    if languages.name_for_path(name) not in (None, "json", "shell", "xml", "html"):
        return False
    try:
        return not data.strip() or bool(patches.edits_in(patches.text_of(data)))
    except CannotCheck:
        return True  # It holds an edit, and parsing it again says what is wrong with that.


def _change(request: Request, git: Git | None, patch: bytes, held: ExitStack) -> Change:
    if request.patch is not None:
        from editgate import patches
        from editgate.patches.applier import apply
        from editgate.sources.patched import patched_change, target_of

        target = target_of(git, request.base)
        return patched_change(apply(patches.parse(patch), target), target)
    assert git
    if request.ci:
        from editgate.sources.ci import ci_change

        return ci_change(git, request.base)
    if request.merge:
        from editgate.sources.merges import merge_change

        return held.enter_context(merge_change(git, request.base or "HEAD", request.merge))
    if request.range:
        return repository.range_change(git, request.range)
    if request.worktree:
        return repository.worktree_change(git, request.base)
    if not request.base and (given := _given_by_pre_commit(git)):
        return given
    change = repository.staged_change(git, request.base)
    if change.edits:
        return change
    hint = (
        "`editgate check --range main...HEAD` checks a branch"
        if os.environ.get("PRE_COMMIT")
        else "`editgate check --worktree` checks the files on disk"
    )
    return change._replace(notes=(f"nothing is staged, so nothing was checked; {hint}",))


def _given_by_pre_commit(git: Git) -> Change | None:
    start, end, local = (
        os.environ.get(f"PRE_COMMIT_{name}") for name in ("FROM_REF", "TO_REF", "LOCAL_BRANCH")
    )
    if local:
        from editgate.sources import pushes

        remote = pushes.tracked_remote(git, os.environ.get("PRE_COMMIT_REMOTE_NAME", "origin"))
        push = pushes.Push(
            os.environ.get("PRE_COMMIT_REMOTE_BRANCH", ""), start or "", end or local
        )
        change = pushes.outgoing_change(git, push, remote) or pushes.nothing_checked(
            f"{push.ref} brings no new code"
        )
        limit = f"pre-commit and prek name one ref of a push, here {push.ref}; no other was checked"
        return change._replace(notes=(*change.notes, limit))
    return repository.range_change(git, f"{start}...{end}") if start and end else None
