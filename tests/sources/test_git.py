import json

import pytest

from tests.support import BROKEN, DROPPED, SOUND, Repo, brief, table


def test_the_first_commit(empty):
    empty.stage({'a b/é"-.py': "(\n"})
    assert empty.findings() == ['unbalanced-delimiter a b/é"-.py:1']


def test_only_what_is_staged_counts_and_nothing_is_touched(repo):
    repo.stage({"app.py": BROKEN})
    repo.write({"app.py": SOUND, "lib/other.py": "(\n"})
    index = (repo.path / ".git/index").read_bytes()
    assert repo.findings(cwd="lib") == DROPPED
    assert repo.findings("--worktree") == ["unbalanced-delimiter lib/other.py:1"]
    assert (repo.path / ".git/index").read_bytes() == index
    assert repo.read("app.py") == SOUND


@pytest.mark.parametrize(
    "command",
    [
        "update-index --index-version 4 --split-index",
        "sparse-checkout set --sparse-index nothing",
        "config diff.external false",
    ],
)
def test_index_formats_and_personal_settings(repo, command):
    repo.stage({"app.py": BROKEN})
    repo.git(*command.split())
    assert repo.findings() == DROPPED


def test_sha256_and_a_linked_worktree(empty):
    empty.git("init", "-q", "--object-format=sha256", "../other")
    other = Repo(empty.path.parent / "other")
    other.commit({"app.py": SOUND})
    other.git("worktree", "add", "-q", "../linked")
    linked = Repo(empty.path.parent / "linked")
    linked.stage({"app.py": BROKEN})
    assert linked.findings() == DROPPED


@pytest.mark.parametrize("options", [[], ["--worktree"]])
def test_a_renamed_file_keeps_its_old_faults(repo, options):
    repo.commit({"a.py": "print(injected)\n"})
    (repo.write if options else repo.stage)({"a.py": None, "lib/b.py": "print(injected)\n"})
    assert repo.findings(*options) == []


def test_links_binaries_and_deletions_are_skipped_by_name(repo):
    (repo.path / "link.py").symlink_to("((")
    repo.stage({"a.png": b"\0\1", "lib/other.py": None, "a.md": "("})
    reasons = [file["reason"] for file in repo.report()["files"]]
    assert reasons == ["no parser", "binary", "deleted", "symbolic link"]


def test_a_checkout_that_converts_line_endings_is_no_change(repo):
    repo.commit({"run.sh": "#!/bin/sh\nls\n"})
    repo.git("config", "core.autocrlf", "true")
    repo.write({"run.sh": "#!/bin/sh\r\npwd\r\n"})
    assert repo.findings("--worktree") == []


def test_a_merge_is_blamed_only_for_what_neither_side_had(repo):
    lines = "".join(f"V{n} = {n}\n" for n in range(6))
    repo.commit({"m.py": "import re\n" + lines})
    repo.git("switch", "-qc", "side")
    repo.commit({"side.py": "injected\n", "m.py": f"import re\n{lines}re.A\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"m.py": lines})
    repo.git("merge", "-q", "--no-commit", "side")
    assert repo.findings() == ["undefined-name m.py:7"]


def test_ranges_and_bases(repo):
    repo.git("switch", "-qc", "topic")
    repo.commit({"app.py": BROKEN})
    repo.git("switch", "-q", "main")
    repo.commit({"app.py": BROKEN + "\n"})
    assert repo.findings("--range", "main..topic") == []
    assert repo.clone("bare", "--bare").findings("--range", "main...topic") == DROPPED
    assert repo.findings("--base", "HEAD~1") == DROPPED


@table(
    {
        "unknown revision": (["--range", "nowhere..HEAD"], "`nowhere` is not a commit"),
        "revision like an option": (["--base=--output=x"], "is not a commit"),
        "not a range": (["--range", "HEAD"], "write A..B"),
        "two sources": (["--worktree", "-"], "cannot be used together"),
        "no such patch": (["nowhere.patch"], "cannot be read"),
    }
)
def test_bad_input(arguments, expected, repo):
    assert expected in repo.refusal("check", *arguments)


def test_a_shallow_clone_says_what_to_fetch(repo):
    repo.commit({})
    assert "git fetch --unshallow" in repo.clone("c", "--depth=1").refusal(
        "check", "--range", "HEAD~1.."
    )


def test_outside_a_repository_the_json_error_is_one_object(repo):
    error = json.loads(repo.refusal("check", "--format", "json", cwd=".."))["error"]
    assert error["kind"] == "no-repository"


def test_a_large_change_is_shared_between_workers(repo):
    repo.stage(
        {f"p/m{n}.{'py' if n % 2 else 'js'}": "(\n" if n % 100 == 7 else "1\n" for n in range(250)}
    )
    report = repo.report()
    assert [finding["path"] for finding in report["findings"]] == [
        "p/m107.py",
        "p/m207.py",
        "p/m7.py",
    ]
    assert len(report["files"]) == 250


def test_replay_judges_a_merge_against_its_first_parent(repo):
    repo.git("switch", "-qc", "topic")
    repo.commit({"app.py": BROKEN})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    repo.commit({"b.py": ""})
    bare = repo.clone("bare", "--bare")
    done = bare.editgate("replay", "--format", "json")
    reports = [json.loads(line) for line in done.out.splitlines()]
    assert [report["commit"] for report in reports] == repo.git(
        "rev-list", "--first-parent", "HEAD"
    ).split()
    assert [brief(report["findings"]) for report in reports] == [[], DROPPED, []]
    assert (done.returncode, done.err[:50]) == (
        1,
        "3 commits replayed: 1 would have been blocked, 0 w",
    )
    assert bare.editgate("replay", "-n", "1").returncode == 0
    assert bare.editgate("replay", "HEAD~1..HEAD").out.startswith("1 commit replayed")


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("how", [(), ("-a",), ("app.py",)])
def test_a_hook_that_starts_in_a_subfolder_sees_the_commit(linked, how, repo):
    hook = repo.path / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\ncd lib && exec editgate check\n")
    hook.chmod(0o755)
    if linked:
        repo.git("worktree", "add", "-q", "../linked")
        repo.path = repo.path.with_name("linked")
    repo.stage({"app.py": BROKEN})
    assert "--> app.py:4" in repo.run("git", "commit", "-m", "Break", *how).err


@pytest.mark.parametrize("kind", ["LITERAL", "GLOB", "NOGLOB", "ICASE"])
def test_pathspec_variables_hide_no_caller(kind, repo):
    repo.commit({"lib/use.py": "from lib.other import VALUE\n"})
    repo.stage({"lib/other.py": "OTHER = 1\n"})
    env = {f"GIT_{kind}_PATHSPECS": "1"}
    assert repo.findings(env=env) == ["broken-import lib/use.py:1"]
