import pytest

from tests.support import BROKEN, ROOT, SOUND, Repo, need


@pytest.fixture(params=["pre-push", "pre-receive"])
def guarded(request, repo):
    """A repository with an empty remote, and the hook on one side."""
    repo.git("init", "-q", "--bare", "../origin.git")
    repo.git("remote", "add", "origin", "../origin.git")
    repo.hooked = repo if request.param == "pre-push" else Repo(repo.path.parent / "origin.git")
    repo.hook = request.param
    assert repo.hooked.editgate("install", request.param).returncode == 0
    return repo


def push(repo, *refs):
    done = repo.run("git", "push", "origin", *refs)
    return done.returncode == 0, done.out + done.err


def test_a_broken_push_is_refused_and_accepted_once_mended(guarded):
    guarded.commit({"old.py": "injected\n"})
    accepted, output = push(guarded, "main")
    assert (accepted, "3 unverified" in output) == (True, True)
    guarded.commit({"app.py": BROKEN})
    accepted, output = push(guarded, "main")
    assert (accepted, "error[dropped-import]" in output) == (False, True)
    guarded.commit({"app.py": SOUND})
    assert push(guarded, "main")[0]


def test_new_forced_and_deleted_branches_and_tags(guarded):
    push(guarded, "main")
    guarded.git("switch", "-qc", "topic")
    guarded.commit({"b.py": "B = 1\n"})
    guarded.git("tag", "blob", "HEAD:b.py")
    assert push(guarded, "topic", "blob", "main:copy")[0]
    guarded.git("reset", "-q", "--hard", "main")
    guarded.commit({"app.py": BROKEN})
    guarded.git("tag", "-am", "Tag", "v1")
    for refs in (["+topic"], ["topic:new"], ["v1"], ["main:fine", "topic:new"]):
        assert not push(guarded, *refs)[0]
    assert push(guarded, ":topic")[0]


@pytest.mark.parametrize("update", ["merge", "rebase"])
def test_a_fault_from_the_default_branch_is_not_the_pushers(guarded, update):
    push(guarded, "main")
    guarded.git("switch", "-qc", "topic")
    guarded.commit({"b.py": "B = 1\n"})
    push(guarded, "topic")
    guarded.git("switch", "-q", "main")
    guarded.hooked.git("config", "editgate.allow", guarded.commit({"app.py": BROKEN}))
    assert push(guarded, "main")[0]
    guarded.git("switch", "-q", "topic")
    guarded.git(update, "-q", "main")
    assert push(guarded, "+topic")[0]


def test_a_change_cannot_suppress_its_own_findings_where_that_is_forbidden(guarded):
    push(guarded, "main")
    guarded.hooked.editgate("install", guarded.hook, "--forbid-new-ignores")
    guarded.commit({"b.py": "nope  # noqa\n"})
    accepted, output = push(guarded, "main")
    assert (accepted, "by a `noqa` comment does not count" in output) == (False, True)


def test_an_existing_hook_still_gets_its_input(repo):
    repo.write({".git/hooks/pre-push": "#!/bin/sh\ncat > ../seen\n"})
    (repo.path / ".git/hooks/pre-push").chmod(0o755)
    repo.git("remote", "add", "origin", repo.clone("origin.git", "--bare").path)
    repo.editgate("install", "pre-push")
    commit = repo.commit({"b.py": ""})
    assert push(repo, "main")[0]
    assert repo.read("../seen").split()[:2] == ["refs/heads/main", commit]


def test_the_push_stage_of_pre_commit(repo):
    repo.write({".pre-commit-config.yaml": ""})
    lines = [
        line for line in repo.editgate("install", "pre-push").out.splitlines() if line[:2] == "  "
    ]
    repo.commit({".pre-commit-config.yaml": "\n".join(["repos:", *lines])})
    repo.git("init", "-q", "--bare", "../origin.git")
    repo.git("remote", "add", "origin", "../origin.git")
    repo.run("pre-commit", "install", "-t", "pre-push")
    accepted, output = push(repo, "main")
    assert (accepted, "first push" in output) == (True, True)
    repo.commit({"app.py": BROKEN})
    accepted, output = push(repo, "main")
    assert (accepted, "dropped-import" in output) == (False, True)


def test_a_fault_on_the_default_branch_excuses_no_other(guarded):
    push(guarded, "main")
    guarded.git("switch", "-qc", "topic")
    guarded.commit({"b.py": "B = 1\n"})
    push(guarded, "topic")
    guarded.git("switch", "-q", "main")
    guarded.hooked.git("config", "editgate.allow", guarded.commit({"app.py": SOUND + "f(1\n"}))
    assert push(guarded, "main")[0]
    guarded.git("switch", "-q", "topic")
    guarded.git("merge", "-q", "main")
    guarded.commit({"app.py": "x = = 1\n" + SOUND})
    accepted, output = push(guarded, "topic")
    assert (accepted, "error[syntax-error]" in output) == (False, True)


@pytest.mark.parametrize("part", [":app.py", "^{tree}"])
def test_a_replacement_does_not_hide_the_real_object(guarded, part):
    push(guarded, "main")
    guarded.commit({"app.py": BROKEN})
    guarded.git("replace", f"HEAD{part}", f"HEAD~1{part}")
    assert push(guarded, "refs/replace/*:refs/replace/*")[0]
    accepted, output = push(guarded, "main")
    assert (accepted, "error[dropped-import]" in output) == (False, True)


@pytest.mark.parametrize("ref", ["refs/heads/topic", "refs/tags/v1"])
def test_a_commit_parked_among_the_notes_is_still_judged(guarded, ref):
    push(guarded, "main")
    guarded.commit({"app.py": BROKEN})
    assert push(guarded, "HEAD:refs/notes/parked")[0]
    accepted, output = push(guarded, f"HEAD:{ref}")
    assert (accepted, "error[dropped-import]" in output) == (False, True)


def tag_a_branch_with_an_old_fault(repo, accept):
    """Whether each push of the tag is accepted: new, moved, on a sound commit, on a broken one."""
    push(repo, "main")
    repo.git("tag", "moved")
    push(repo, "moved")
    repo.git("switch", "-qc", "release")
    accept(repo.commit({"old.py": "injected\n"}))
    answers = []
    for tag, text in (("new", None), ("moved", None), ("moved", SOUND + "\n"), ("moved", BROKEN)):
        if text:
            repo.commit({"app.py": text})
        repo.git("tag", "-fam", "Tag", tag)
        answers.append(push(repo, f"+{tag}")[0])
    return answers


def test_a_tag_is_not_blamed_for_its_branch(guarded):
    def accept(commit):
        guarded.hooked.git("config", "editgate.allow", commit)
        assert push(guarded, "release")[0]
        guarded.hooked.git("config", "--unset", "editgate.allow")

    assert tag_a_branch_with_an_old_fault(guarded, accept) == [True, True, True, False]


@pytest.fixture(params=["pre-commit", "prek"])
def framework(request, repo):
    """A repository with an empty remote, whose pushes a framework checks."""
    hook = "{id: e, name: e, entry: editgate check, language: system, verbose: true, "
    hook += "pass_filenames: false, always_run: true, stages: [pre-push]}"
    repo.commit({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]\n"})
    repo.git("init", "-q", "--bare", "../origin.git")
    repo.git("remote", "add", "origin", "../origin.git")
    assert repo.run(need(request.param), "install", "-t", "pre-push").returncode == 0
    return repo


def test_under_a_framework_a_tag_is_not_blamed_for_its_branch(framework):
    answers = tag_a_branch_with_an_old_fault(
        framework, lambda _: framework.git("push", "-q", "--no-verify", "origin", "release")
    )
    assert answers == [True, True, True, False]


def test_a_push_of_no_new_code_is_not_judged_by_what_is_staged(repo):
    repo.git("remote", "add", "origin", repo.clone("origin.git", "--bare").path)
    repo.git("fetch", "-q", "origin")
    repo.stage({"app.py": BROKEN})
    variables = {"PRE_COMMIT_LOCAL_BRANCH": "main", "PRE_COMMIT_REMOTE_BRANCH": "refs/tags/v1"}
    assert repo.findings(env=variables) == []


def test_a_framework_names_one_ref_and_the_documented_hook_judges_all(framework):
    push(framework, "main")
    framework.git("branch", "second")
    framework.commit({"b.py": "B = 1\n"})
    framework.git("switch", "-q", "second")
    framework.commit({"app.py": BROKEN})
    accepted, output = push(framework, "--dry-run", "main", "second")
    assert (accepted, "refs/heads/main; no other was checked" in output) == (True, True)
    script = (ROOT / "docs/ci.md").read_text().partition("pre-push.legacy")[2].split("```")[1]
    framework.write({".git/hooks/pre-push.legacy": script.removeprefix("sh\n")})
    (framework.path / ".git/hooks/pre-push.legacy").chmod(0o755)
    accepted, output = push(framework, "main", "second")
    assert (accepted, "error[dropped-import]" in output) == (False, True)
