"""`status` says "on" only for a gate that blocked a broken change."""

import os

import pytest

from editgate.rules import TRAITS
from tests.install.test_managers import is_stopped
from tests.install.test_status import FLOW, GITHUB, home, status  # noqa: F401
from tests.support import need_file, table

SETTINGS = ".editgate.toml"
ALL_WARN = "[severity]\n" + "".join(f'"{rule}" = "warning"\n' for rule in TRAITS)


@table(
    {
        "an unknown rule": ({SETTINGS: '[severity]\nlater = "off"\n'}, "`later` is not a rule"),
        "not TOML": ({SETTINGS: "[\n"}, SETTINGS),
        "in pyproject.toml": ({"pyproject.toml": "[tool.editgate]\nlater = 1\n"}, "`later`"),
        "all is excluded": ({SETTINGS: 'exclude = ["*"]\n'}, "let a broken change through"),
        "no rule blocks": ({SETTINGS: ALL_WARN}, "let a broken change through"),
        "all is generated": ({".gitattributes": "* linguist-generated\n"}, "let a broken change"),
    }
)
def test_settings_that_stop_every_check(files, reason, repo):
    for target in ("pre-commit", "pre-push", "claude"):
        repo.editgate("install", target)
    repo.commit(files | {FLOW: GITHUB})
    found = status(repo)
    assert (found["ok"], is_stopped(repo)) == (False, False)
    for name in ("pre-commit", "pre-merge-commit", "pre-push", "claude", FLOW):
        assert (found[name]["state"], reason in found[name]["detail"]) == ("disabled", True)


@table(
    {
        "one rule is off": ('[severity]\nstray-markup = "off"\n', []),
        "only one folder is kept": ('exclude = ["/*", "!/lib"]\n', []),
        "only one language is kept": ('exclude = ["*", "!*/", "!*.sh"]\n', []),
        "warnings block": (ALL_WARN, ["--strict"]),
    }
)
def test_settings_that_leave_a_gate(settings, flags, repo):
    repo.commit({SETTINGS: settings, 'a "b"/é.sh': "true\n"})
    repo.editgate("install", *flags)
    assert status(repo)["ok"]


def test_a_servers_settings(repo):
    repo.commit({SETTINGS: "later = 1\n"})
    server = repo.clone("server", "--bare")
    server.editgate("install", "pre-receive")
    assert "`later`" in status(server)["pre-receive"]["detail"]


@table(
    {
        "it crashes": ("echo 'No module named editgate' >&2; exit 1", "No module named"),
        "it passes everything": ("exit 0", "let a broken change through"),
    }
)
def test_the_editgate_that_the_hook_calls_is_the_one_tried(script, reason, repo):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexec editgate check\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    assert status(repo)["ok"]
    gate = status(repo, env=repo.fake_program("editgate", script))["pre-commit"]
    assert (gate["state"], reason in gate["detail"]) == ("disabled", True)


def test_nothing_is_changed_and_nothing_else_is_run(repo):
    def everything():
        return {path: path.read_bytes() for path in repo.path.rglob("*") if path.is_file()}

    mark = "#!/bin/sh\ntouch ran\n"
    names = ("pre-commit", "pre-push", "reference-transaction", "post-index-change")
    repo.git("config", "core.hooksPath", ".githooks")
    repo.write({f".githooks/{name}": mark for name in (*names, "python")})
    for path in (repo.path / ".githooks").iterdir():
        path.chmod(0o755)
    repo.editgate("install")
    repo.editgate("install", "pre-push")
    hook = repo.read(".githooks/pre-commit").replace("check ||", "check --output out ||")
    hook = hook.replace('"$(git config --local editgate.python)"', ".githooks/python")
    repo.write(
        {".githooks/pre-commit": hook.replace("editgate_run() {", "editgate_run() { touch ran")}
    )
    before = everything()
    found = status(repo)
    assert (found["pre-commit"]["state"], found["pre-push"]["state"]) == ("on", "on")
    assert everything() == before


def test_before_the_first_commit(empty):
    empty.editgate("install")
    assert status(empty)["ok"]


@pytest.fixture
def new_git(repo, monkeypatch):
    monkeypatch.setenv("PATH", f"{need_file('git/bin/git').parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.usefixtures("new_git")
@table({"the hook": ("hook.gate.enabled",), "the event": ("hook.pre-commit.enabled",)})
def test_a_hook_in_gits_config(switch, repo):
    repo.git("config", "--global", "hook.gate.command", "editgate check")
    repo.git("config", "--global", "hook.gate.event", "pre-commit")
    assert (status(repo)["ok"], is_stopped(repo)) == (True, True)
    repo.git("config", switch, "false")
    gate = status(repo)["pre-commit"]
    assert (gate["state"], is_stopped(repo)) == ("disabled", False)
    repo.run("sh", "-c", gate["fix"])
    assert status(repo)["ok"]


@pytest.mark.usefixtures("new_git")
def test_a_manager_that_gits_config_starts(repo):
    repo.commit({".pre-commit-config.yaml": "repos: []\n"})
    repo.editgate("install")
    repo.commit({})
    repo.git("config", "hook.all.command", "pre-commit run")
    repo.git("config", "hook.all.event", "pre-commit")
    assert (status(repo)["pre-commit"]["state"], is_stopped(repo)) == ("on", True)
