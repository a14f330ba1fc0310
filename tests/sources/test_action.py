"""Runs the steps of action.yml itself, in a depth-1 clone, with the variables that GitHub sets."""

import json
import re
import subprocess

import pytest
import yaml

from tests.support import BROKEN, DROPPED, ROOT, SOUND, need, table
from tests.typed import ON, PROJECT, WRONG, tracked_tsc

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
ZERO = "0" * 40
pytestmark = pytest.mark.xdist_group("action")


@pytest.fixture(scope="module")
def runner_temp(tmp_path_factory):
    return tmp_path_factory.mktemp("runner")


def checkout(origin, commit):
    """What actions/checkout does by default."""
    origin.git("init", "-q", "../job")
    job = type(origin)(origin.path.parent / "job")
    job.git("remote", "add", "origin", origin.path.as_uri())
    job.git("fetch", "-q", "--depth=1", "origin", commit)
    job.git("checkout", "-q", "--detach", commit)
    return job


def github(job, name, event):
    job.write({"../event.json": json.dumps(event), "../outputs": "", "../summary.md": ""})
    files = {"EVENT_PATH": "event.json", "OUTPUT": "outputs", "STEP_SUMMARY": "summary.md"}
    paths = {f"GITHUB_{key}": str(job.path.parent / file) for key, file in files.items()}
    return {"CI": "true", "GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": name, **paths}


def run_action(job, variables, runner_temp, **inputs):
    values = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | inputs
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"]
        env = {
            k: values[re.fullmatch(r"\$\{\{ inputs\.(.*) \}\}", v)[1]]
            for k, v in step.get("env", {}).items()
        }
        env |= variables | {"RUNNER_TEMP": str(runner_temp), "GITHUB_ACTION_PATH": str(ROOT)}
        done = job.run(
            "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], env=env
        )
        if done.returncode:
            break
    return done, dict(line.split("=") for line in job.read("../outputs").split())


def history(repo, text):
    """A topic branch that took in a fault from main, which has moved on since."""
    start = repo.git("rev-parse", "HEAD")
    repo.git("switch", "-qc", "topic")
    pushed = repo.commit({"topic.py": "A = 1\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"theirs.py": "injected\n"})
    repo.git("switch", "-q", "topic")
    repo.git("merge", "-q", "-m", "Merge", "main")
    repo.commit({"app.py": text})
    tip = repo.commit({"topic.py": "A = 2\n"})
    repo.git("switch", "-q", "main")
    main = repo.commit({"later.py": "injected_too\n"})
    repo.git("switch", "-qc", "merged")
    repo.git("merge", "-q", "-m", "Merge", "topic")
    merged = repo.git("rev-parse", "HEAD")
    pull = {"pull_request": {"base": {"sha": start, "ref": "main"}, "head": {"sha": tip}}}
    push = {"after": tip, "ref": "refs/heads/topic", "repository": {"default_branch": "main"}}
    return {
        "merge commit": ("pull_request", pull, merged),
        "head": ("pull_request", pull, tip),
        "push": ("push", push | {"before": pushed}, tip),
        "new branch": ("push", push | {"before": ZERO, "created": True}, tip),
        "forced": ("push", push | {"before": "1" * 40, "forced": True}, tip),
        "default branch": (
            "push",
            push | {"before": main, "after": merged, "ref": "refs/heads/main"},
            merged,
        ),
        "merge group": (
            "merge_group",
            {"merge_group": {"base_sha": main, "head_sha": merged}},
            merged,
        ),
    }


@pytest.mark.parametrize("broken", [True, False], ids=["block", "pass"])
@pytest.mark.parametrize(
    "situation",
    ["merge commit", "head", "push", "new branch", "forced", "default branch", "merge group"],
)
def test_the_action(repo, runner_temp, situation, broken):
    name, event, commit = history(repo, BROKEN if broken else SOUND + "\n")[situation]
    job = checkout(repo, commit)
    done, outputs = run_action(job, github(job, name, event), runner_temp)
    verdict = "blocked" if broken else "passed"
    assert outputs == {
        "verdict": verdict,
        "errors": str(int(broken)),
        "warnings": "0",
        "unverified": "0",
    }, done.err
    assert outputs.keys() == ACTION["outputs"].keys()
    assert (done.returncode, "::error file=app.py,line=4" in done.out) == (broken, broken)
    assert f"..{commit[:12]}" in done.out
    assert ("dropped-import" in job.read("../summary.md")) == broken


def test_a_deleted_branch_and_a_first_push(repo, runner_temp):
    commit = repo.commit({"app.py": BROKEN})
    job = checkout(repo, commit)
    push = {"ref": "refs/heads/main", "repository": {"default_branch": "main"}}
    done, _ = run_action(
        job,
        github(job, "push", push | {"before": commit, "after": ZERO, "deleted": True}),
        runner_temp,
    )
    assert (done.returncode, "deletes a ref" in done.out) == (0, True)
    done, outputs = run_action(
        job, github(job, "push", push | {"before": ZERO, "after": commit}), runner_temp
    )
    assert (done.returncode, outputs["unverified"]) == (0, "2")


def test_the_actions_inputs(repo, runner_temp):
    repo.git("switch", "-qc", "topic")
    job = checkout(repo, repo.commit({"app.py": BROKEN, ".editgate.toml": 'globals = ["os"]\n'}))

    def run(**inputs):
        return run_action(
            job, github(job, "schedule", {}), runner_temp, **{"base": "main", **inputs}
        )

    done, outputs = run(sarif="a $(touch ran).sarif")
    assert (outputs["verdict"], "silences it, by the `globals` setting" in done.out) == (
        "passed",
        True,
    )
    assert "dropped-import" in job.read("a $(touch ran).sarif")
    assert run(linters="true")[1]["verdict"] == "passed"
    assert run(strict="true")[1]["verdict"] == "blocked"
    assert run(**{"forbid-new-ignores": "true"})[1]["errors"] == "1"
    assert run(base="--upload-pack=touch ran")[0].returncode == run(strict="yes")[0].returncode == 2
    assert not (job.path / "ran").exists()


@table(
    {
        "on by default": ({}, {}, "1", False),
        "the input against the setting": (ON, {"types": "false"}, "0", False),
        "the setting": (ON, {}, "1", False),
        "the input": ({}, {"types": "true"}, "1", False),
        "a trusted project": ({}, {"types": "true", "trust-project": "true"}, "1", True),
    }
)
def test_the_actions_types(settings, inputs, errors, runs_own_copy, empty, runner_temp):
    empty.commit(PROJECT | settings)
    empty.git("switch", "-qc", "topic")
    job = checkout(empty, empty.commit(WRONG))
    mark = tracked_tsc(job)
    _, outputs = run_action(job, github(job, "schedule", {}), runner_temp, base="main", **inputs)
    assert (outputs["errors"], outputs["unverified"], mark.exists()) == (errors, "0", runs_own_copy)


def test_the_action_brings_ty(empty, runner_temp):
    empty.commit({"a.py": "def name() -> str:\n    return 'a'\n\n\nname().upper()\n"})
    empty.git("switch", "-qc", "topic")
    job = checkout(
        empty, empty.commit({"a.py": "def name() -> int:\n    return 1\n\n\nname().upper()\n"})
    )
    variables = github(job, "schedule", {}) | empty.path_of_only("git", "bash", "cat", "python3")
    done, outputs = run_action(job, variables, runner_temp, base="main", types="true")
    assert (outputs["errors"], "ty/missing-attribute" in done.out) == ("1", True)


def test_the_action_in_a_workspace_that_another_user_owns(repo, runner_temp):
    name, event, commit = history(repo, BROKEN)["merge commit"]
    job = checkout(repo, commit)
    # The fetch works only if the job's own settings still apply.
    for folder in (repo.path, repo.path / ".git"):
        repo.git("config", "--global", "--add", "safe.directory", folder)
    variables = github(job, name, event) | {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    done, outputs = run_action(job, variables, runner_temp)
    assert (done.returncode, outputs.get("errors")) == (1, "1"), done.err
    assert "safe.directory" in job.run("git", "status", env=variables).err


def test_a_workflow_that_uploads_sarif_has_the_permissions():
    workflow = yaml.safe_load((ROOT / "examples/ci/github-unreviewed.yml").read_text())
    needed = {"actions": "read", "contents": "read", "security-events": "write"}
    assert workflow["permissions"] == needed


def test_gitlab_pipelines(repo):
    events = history(repo, BROKEN)
    tip, merged = events["head"][2], events["merge commit"][2]
    job = checkout(repo, tip)
    for variables in (
        {"CI_MERGE_REQUEST_DIFF_BASE_SHA": repo.git("merge-base", "main", "topic")},
        {"CI_MERGE_REQUEST_EVENT_TYPE": "merged_result", "CI_COMMIT_SHA": merged},
        {"CI_COMMIT_BEFORE_SHA": events["push"][1]["before"]},
        {"CI_COMMIT_BEFORE_SHA": ZERO},
    ):
        assert (
            job.findings("--ci", env={"GITLAB_CI": "true", "CI_COMMIT_SHA": tip, **variables})
            == DROPPED
        )


def test_under_pre_commit_a_ci_job_or_a_range_decides(repo):
    name, event, commit = history(repo, BROKEN)["merge commit"]
    job = checkout(repo, commit)
    assert job.findings(env={"PRE_COMMIT": "1", **github(job, name, event)}) == DROPPED
    assert (
        repo.findings(env={"PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}) == DROPPED
    )


@table(
    {
        "unknown service": (None, {}, "pass --base REV"),
        "no change named": ("schedule", {}, "pass --base REV"),
        "malformed event": ("pull_request", [], "has no `pull_request.head.sha`"),
        "base cannot be fetched": (
            "merge_group",
            {"merge_group": {"base_sha": "1" * 40, "head_sha": "HEAD"}},
            "fetch-depth: 0",
        ),
    }
)
def test_ci_never_passes_having_checked_nothing(name, event, expected, repo):
    assert expected in repo.refusal(
        "check", "--ci", env=github(repo, name, event) if name else {"CI": "1"}
    )


def test_the_workflows_pass_actionlint():
    workflows = [*ROOT.glob(".github/workflows/*.yml"), *ROOT.glob("examples/ci/github*.yml")]
    done = subprocess.run(
        [need("actionlint"), *workflows], cwd=ROOT, capture_output=True, text=True
    )
    assert (len(workflows) >= 3, done.returncode, done.stdout) == (True, 0, "")
