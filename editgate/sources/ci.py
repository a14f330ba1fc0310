"""Finds the two revisions that a CI job should compare."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from editgate.errors import CannotCheck
from editgate.model.change import Change
from editgate.model.documents import dig
from editgate.model.tree import Tree
from editgate.sources import fetching
from editgate.sources.pushes import (
    Push,
    Remote,
    compared,
    first_push,
    is_absent,
    nothing_checked,
    pushed_change,
)
from editgate.system.git import Git, decode_path


class _NoChangeNamed(CannotCheck):
    """The service or the event does not say what to compare."""


def ci_change(git: Git, base: str | None) -> Change:
    if base:
        return _since_base(git, base)
    if os.environ.get("GITHUB_ACTIONS"):
        return _github(git)
    if os.environ.get("GITLAB_CI"):
        return _gitlab(git)
    raise _unknown("--ci knows GitHub Actions and GitLab CI, and this is neither")


def likely_change(git: Git) -> Change:
    """For a job that did not ask for `--ci`, and so must not fail where no change is named."""
    with suppress(_NoChangeNamed):
        return ci_change(git, None)
    head = git.find_commit("HEAD")
    fork = None
    with suppress(CannotCheck):  # The job may have no right to fetch.
        target = fetching.obtain_default_branch(git, _default_branch_name())
        fork = fetching.merge_base(git, target, head) if target and head else None
    if not (head and fork):
        return nothing_checked("no merge base with the default branch was found")
    if fork == head:
        return nothing_checked("the default branch already has this commit")
    return compared(git, fork, head)


def _default_branch_name() -> str | None:
    with suppress(_NoChangeNamed):
        return _event_text("repository", "default_branch")
    return os.environ.get("CI_DEFAULT_BRANCH")


def _since_base(git: Git, base: str) -> Change:
    target, tip = fetching.require(git, base), git.commit("HEAD")
    name = os.environ.get("GITHUB_EVENT_NAME")
    if name == "pull_request_target":
        # This event checks out the receiving side, unless the workflow asks for the merge commit.
        proposed = _event_text("pull_request", "head", "sha")
        if proposed not in git.parents(tip)[1:]:
            tip = fetching.require(git, proposed)
    fork = fetching.merge_base(git, target, tip)
    if fork != tip:
        return compared(git, fork or git.empty_tree, tip)
    branch = base.removeprefix("origin/").removeprefix("refs/heads/")
    if name == "push" and dig(_event(), "ref") == f"refs/heads/{branch}":
        return _github(git)  # The base itself was pushed to, so its old commit is the base.
    return nothing_checked(f"`{base}` already has {tip[:12]}")


def _event() -> Any:
    path = os.environ.get("GITHUB_EVENT_PATH", "")
    try:
        with open(path, "rb") as file:
            return json.load(file)
    except (OSError, ValueError):
        raise _unknown(
            f"GITHUB_EVENT_PATH ({path or 'unset'}) is not a readable JSON file"
        ) from None


def _event_text(*keys: str) -> str:
    if isinstance(value := dig(_event(), *keys), str) and value:
        return value
    raise _unknown(f"The {os.environ.get('GITHUB_EVENT_NAME')} event has no `{'.'.join(keys)}`")


def _github(git: Git) -> Change:
    name, event = os.environ.get("GITHUB_EVENT_NAME", ""), _event()
    if name.startswith("pull_request"):
        tip, head = _event_text("pull_request", "head", "sha"), git.commit("HEAD")
        parents = git.parents(head)
        if head != tip and len(parents) == 2 and (name == "pull_request" or parents[1] == tip):
            # The event's own base can lag behind the commit that GitHub merged with.
            return compared(git, fetching.require(git, parents[0]), head)
        branch = dig(event, "pull_request", "base", "ref") or os.environ.get("GITHUB_BASE_REF")
        target = fetching.obtain_branch(git, str(branch)) if branch else None
        target = target or fetching.require(git, _event_text("pull_request", "base", "sha"))
        return _since_fork(git, target, fetching.require(git, tip))
    if name == "merge_group":
        ends = (
            fetching.require(git, _event_text("merge_group", key))
            for key in ("base_sha", "head_sha")
        )
        return compared(git, next(ends), next(ends))
    if name == "push":
        if dig(event, "deleted") or is_absent(_event_text("after")):
            return Change(
                Tree(), Tree(), [], notes=("this push deletes a ref, so there is no code to check",)
            )
        ref = str(dig(event, "ref") or os.environ.get("GITHUB_REF", ""))
        default = str(dig(event, "repository", "default_branch") or "main")
        if ref.startswith("refs/tags/"):
            return _tag(git, ref, _event_text("after"), default)
        forced, commits = bool(dig(event, "forced")), dig(event, "commits")
        return _push(
            git,
            _event_text("before"),
            _event_text("after"),
            default,
            branch=ref.removeprefix("refs/heads/"),
            forced=forced,
            is_known=isinstance(commits, list)
            and all(dig(c, "distinct") is False for c in commits),
        )
    raise _unknown(f"A `{name}` event names no change")


def _gitlab(git: Git) -> Change:
    variable = os.environ.get
    head = variable("CI_COMMIT_SHA") or "HEAD"
    if variable("CI_MERGE_REQUEST_EVENT_TYPE") in ("merged_result", "merge_train"):
        merged = fetching.require(git, head)
        if len(parents := git.parents(merged)) == 2 or not variable(
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"
        ):
            return compared(git, fetching.require(git, parents[0]), merged)
        return compared(
            git, fetching.require(git, os.environ["CI_MERGE_REQUEST_TARGET_BRANCH_SHA"]), merged
        )
    if base := variable("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        return compared(git, fetching.require(git, base), fetching.require(git, head))
    source = variable("CI_PIPELINE_SOURCE", "push")
    if source != "push":
        raise _unknown(f"A `{source}` pipeline names no change")
    default = variable("CI_DEFAULT_BRANCH", "main")
    if tag := variable("CI_COMMIT_TAG"):
        return _tag(git, f"refs/tags/{tag}", head, default)
    return _push(
        git,
        variable("CI_COMMIT_BEFORE_SHA", ""),
        head,
        default,
        branch=variable("CI_COMMIT_BRANCH", ""),
    )


def _push(
    git: Git,
    before: str,
    after: str,
    default: str,
    *,
    branch: str,
    forced: bool = False,
    is_known: bool = False,
) -> Change:
    """`is_known` is the service's word that another branch had these commits before the push."""
    tip = fetching.require(git, after)
    if branch == default:
        return (
            first_push(git, tip)
            if is_absent(before)
            else compared(git, fetching.require(git, before), tip)
        )
    old = None if forced or is_absent(before) else fetching.obtain(git, before)
    known = partial(_other_branches, git, tip, branch, default, is_known)
    if old:
        return compared(git, old, tip, known)
    target = fetching.obtain_branch(git, default)
    if target is None:
        raise CannotCheck("ci", f"The branch `{default}` could not be fetched; {fetching.WAY_OUT}.")
    return _since_fork(git, target, tip, known)


def _other_branches(git: Git, tip: str, branch: str, default: str, is_known: bool) -> list[str]:
    """The job runs after the push, so a branch that holds the tip may have got it from this one."""
    prefix = "refs/remotes/origin/"

    def others() -> list[str]:
        asked = ("for-each-ref", "--format=%(objectname) %(refname)", prefix)
        later = () if is_known else git.run(*asked, "--contains", tip).splitlines()
        rows = (decode_path(row).split(" ") for row in {*git.run(*asked).splitlines()} - {*later})
        found = [commit for commit, ref in rows if ref != prefix + branch]
        return [*found, *filter(None, [git.find_commit(prefix + default)])]

    fetching.obtain_history_down_to(git, tip, others)
    return others()


def _tag(git: Git, ref: str, target: str, default: str) -> Change:
    """A tag answers only for the commits that no branch has."""
    tip = fetching.require(git, target)
    fetching.obtain_branches_around(git, tip)
    remote = Remote(f"refs/remotes/origin/{default}", ("--remotes=origin",))
    change = pushed_change(git, Push(ref, "", tip), remote)
    return change or nothing_checked("a branch already has the tagged commit")


def _since_fork(
    git: Git, target: str, tip: str, known: Callable[[], Sequence[str]] | None = None
) -> Change:
    return compared(git, fetching.merge_base(git, target, tip) or git.empty_tree, tip, known)


def _unknown(problem: str) -> CannotCheck:
    return _NoChangeNamed("ci", f"{problem}; pass --base REV, or use --range A...B.")
