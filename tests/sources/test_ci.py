"""Which commits a job compares where the checkout, or the event, does not hold the change."""

import pytest

from tests.sources.test_action import ZERO, checkout, github, history
from tests.support import BROKEN, DROPPED, SOUND, brief, table

ALL_FILES = {"CI": "true", "PRE_COMMIT": "1"}
DEFAULT = {"repository": {"default_branch": "main"}}
BOTH = pytest.mark.parametrize(
    ("text", "expected"), [(SOUND + "\n", []), (BROKEN, DROPPED)], ids=["sound", "broken"]
)


def outcome(job, *arguments, env):
    """The findings, and whether the report says that nothing was checked."""
    report = job.report(*arguments, env=env)
    return brief(report["findings"]), any("nothing was checked" in n for n in report["notes"])


@BOTH
@pytest.mark.parametrize("checked_out", ["main", "topic", "merged"])
def test_a_base_on_pull_request_target(repo, checked_out, text, expected):
    event = history(repo, text)["head"][1]
    job = checkout(repo, repo.git("rev-parse", checked_out))
    variables = github(job, "pull_request_target", event)
    assert outcome(job, "--ci", "--base=main", env=variables) == (expected, False)
    judged = repo.git("rev-parse", "merged" if checked_out == "merged" else "topic")
    assert job.report("--ci", "--base=main", env=variables)["notes"][0].endswith(judged[:12])


@table(
    {
        "no change named": ("schedule", "refs/heads/main", ([], True)),
        "a copy of the base is pushed": ("push", "refs/heads/copy", ([], True)),
        "the base is pushed to": ("push", "refs/heads/main", (DROPPED, False)),
    }
)
def test_a_base_that_has_the_commit(name, ref, expected, repo):
    before, after = repo.git("rev-parse", "HEAD"), repo.commit({"app.py": BROKEN})
    job = checkout(repo, after)
    variables = github(job, name, DEFAULT | {"ref": ref, "before": before, "after": after})
    assert outcome(job, "--ci", "--base=main", env=variables) == expected


@BOTH
@pytest.mark.parametrize("service", ["unknown", "no remote", "workflow_dispatch", "gitlab"])
def test_all_files_compares_with_the_default_branch(repo, service, text, expected):
    tip = history(repo, text)["head"][2]
    # Where the service names the default branch, the remote's HEAD must not be what decides.
    repo.git("switch", "-q", "main" if service == "unknown" else "topic")
    job = repo if service == "no remote" else checkout(repo, tip)
    variables = {
        "workflow_dispatch": github(job, "workflow_dispatch", DEFAULT),
        "gitlab": {"GITLAB_CI": "1", "CI_PIPELINE_SOURCE": "web", "CI_DEFAULT_BRANCH": "main"},
    }.get(service, {})
    assert outcome(job, env=ALL_FILES | variables) == (expected, False)


@pytest.mark.parametrize("situation", ["on the default branch", "own root", "cannot fetch"])
def test_all_files_with_nothing_to_compare_says_so(repo, situation):
    start = repo.git("rev-parse", "HEAD")
    if situation == "own root":
        repo.git("switch", "-q", "--orphan", "pages")
    elif situation == "cannot fetch":
        repo.git("switch", "-qc", "topic")
    job = checkout(repo, repo.commit({"app.py": BROKEN}))
    repo.git("switch", "-q", "main")
    if situation == "cannot fetch":
        job.git("fetch", "-q", "--depth=1", "origin", f"{start}:refs/remotes/origin/main")
        job.git("remote", "set-url", "origin", "../gone")
    assert outcome(job, env=ALL_FILES) == ([], True)


@pytest.mark.parametrize("service", ["github", "gitlab"])
@table(
    {
        "the tip of a branch": (None, 0, ([], True)),
        "an older commit of a branch": (None, 2, ([], True)),
        "a sound commit of its own": (SOUND + "\n", 2, ([], False)),
        "a broken commit of its own": (BROKEN, 2, (DROPPED, False)),
    }
)
def test_a_tag_answers_only_for_its_own_commits(own, later, expected, repo, service):
    repo.git("switch", "-qc", "release")
    tip = repo.commit({"old.py": "injected\n"})
    for _ in range(later):
        repo.commit({})
    repo.git("switch", "-q", "--detach", tip)
    tip = repo.commit({"app.py": own}) if own else tip
    repo.git("tag", "-am", "Tag", "v1")
    repo.git("switch", "-q", "main")
    job = checkout(repo, tip)
    event = DEFAULT | {"ref": "refs/tags/v1", "before": ZERO, "after": repo.git("rev-parse", "v1")}
    gitlab = {"GITLAB_CI": "true", "CI_COMMIT_TAG": "v1", "CI_COMMIT_SHA": tip}
    variables = github(job, "push", event) if service == "github" else gitlab
    assert outcome(job, "--ci", env=variables) == expected
