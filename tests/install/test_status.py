import json

import pytest

from editgate.install.agents import AGENTS
from editgate.install.scripts import call_in
from tests.support import ROOT, SOUND, table


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(name, raising=False)


def status(repo, **options):
    done = repo.editgate("status", "--format", "json", **options)
    data = json.loads(done.out)
    assert done.returncode == (not data["ok"])
    return data | {gate["name"]: gate for gate in data["gates"]}


@table(
    {
        "a comment": ("# editgate check", None),
        "advice": ("echo run editgate check", None),
        "verdict thrown away": ("editgate check || true", None),
        "after an exit": ("exit 0\neditgate check", None),
        "after a guarded exit": ("if a; then\nexit 0\nfi\nb || exit\neditgate check", "editgate"),
        "through a runner": ("lint && A=1 uvx editgate check", "uvx"),
    }
)
def test_recognising_a_call(script, expected):
    call = call_in(script)
    assert (call and call.program) == expected


def test_it_says_what_is_on_and_what_is_not_covered(repo):
    found = status(repo)
    assert (found["ok"], found["pre-commit"]["fix"]) == (False, "editgate install")
    repo.editgate("install", "pre-commit")
    done = repo.editgate("status", cwd="lib")
    assert (done.returncode, "a rebase" in done.out) == (0, True)
    assert "fix: editgate install pre-push" in done.out
    repo.editgate("install", "pre-push")
    assert "a rebase" not in repo.editgate("status").out


def test_only_a_hooks_own_run_counts_as_its_last(repo):
    def ran():
        return [gate["name"] for gate in status(repo)["gates"] if gate["last_run"]]

    repo.editgate("install")
    repo.stage({"app.py": SOUND + "X = 1\n"})
    repo.editgate("check")
    assert ran() == []
    repo.git("switch", "-qc", "side")
    repo.git("commit", "-qm", "Change")
    assert ran() == ["pre-commit"]
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "-m", "Merge", "side")
    assert ran() == ["pre-commit", "pre-merge-commit"]


@table(
    {
        "not executable": ("chmod -x .git/hooks/pre-commit", "pre-commit"),
        "only the push hook": ("chmod -x .git/hooks/pre-push", "pre-push"),
        "another folder": ("git config core.hooksPath elsewhere", "pre-push"),
        "hooks turned off": ("git config core.hooksPath /dev/null", "pre-commit"),
    }
)
def test_the_fix_mends_a_disabled_hook(damage, hook, repo):
    repo.editgate("install")
    repo.editgate("install", "pre-push")
    repo.run("sh", "-c", damage)
    found = status(repo)
    assert (found["ok"], found[hook]["state"]) == (False, "disabled")
    repo.run("sh", "-c", found[hook]["fix"])
    assert status(repo)[hook]["state"] == "on"


def test_a_hook_whose_python_is_gone(repo):
    repo.editgate("install")
    bare_path = repo.path_of_only("git")
    assert status(repo, env=bare_path)["ok"]
    hook = ".git/hooks/pre-commit"
    repo.write({hook: repo.read(hook).replace("[ -x ", "[ -x /gone")})
    assert status(repo, env=bare_path)["pre-commit"]["state"] == "disabled"


def test_a_bare_repository_needs_its_receive_hook(repo):
    server = repo.clone("server", "--bare")
    assert [(g["name"], g["state"]) for g in status(server)["gates"]] == [("pre-receive", "off")]
    server.editgate("install", "pre-receive")
    assert status(server)["ok"]


GITHUB = (ROOT / "examples/ci/github.yml").read_text()
GITLAB = (ROOT / "examples/ci/gitlab.yml").read_text()
FLOW = ".github/workflows/a.yml"


@table(
    {
        "GitHub": (FLOW, GITHUB, "on"),
        "GitLab": (".gitlab-ci.yml", GITLAB, "on"),
        "only by hand": (
            FLOW,
            GITHUB.replace("pull_request, merge_group, push", "workflow_dispatch"),
            "disabled",
        ),
        "skipped": (FLOW, GITHUB + "        if: false\n", "disabled"),
        "failure ignored": (FLOW, GITHUB + "        continue-on-error: true\n", "disabled"),
        "failure allowed": (".gitlab-ci.yml", GITLAB + "  allow_failure: true\n", "disabled"),
        "broken": (FLOW, GITHUB + "[", "unknown"),
    }
)
def test_workflows(name, text, expected, repo):
    repo.write({name: text})
    assert status(repo)[name]["state"] != "on"
    repo.commit({})
    assert status(repo)[name]["state"] == expected


def test_each_agent_is_seen_once_installed(repo):
    assert status(repo)["claude"]["fix"] == "editgate install claude"
    for agent in AGENTS:
        repo.editgate("install", agent)
    repo.write({AGENTS["gemini"]: "// Ours.\n" + repo.read(AGENTS["gemini"])})
    found, without = status(repo), status(repo, env=repo.path_of_only("git"))
    assert {found[agent]["state"] for agent in AGENTS} == {"on"}
    assert {without[agent]["state"] for agent in AGENTS} == {"disabled"}


@table(
    {
        "in the user's settings": ({}, "on", True),
        "all hooks off": (
            {".claude/settings.local.json": '{"disableAllHooks": true}'},
            "disabled",
            False,
        ),
        "broken settings": ({".claude/settings.json": "{"}, "unknown", True),
    }
)
def test_an_agents_settings_are_taken_together(files, expected, ok, repo):
    repo.editgate("install")
    repo.write({"../home/.claude/settings.json": (ROOT / "hooks/claude.json").read_text(), **files})
    found = status(repo)
    assert (found["claude"]["state"], found["ok"]) == (expected, ok)
