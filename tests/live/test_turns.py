"""Ordinary events that must not switch the gate off, or turn it on sound work."""

import json

import pytest

from tests.live.agents import Claude, Gemini, OpenCode
from tests.support import BROKEN, DROPPED, SOUND


def only(*kinds):
    return pytest.mark.parametrize("bare_agent", kinds, ids=lambda kind: kind.name, indirect=True)


@only(Claude)
def test_a_background_command_that_ends_does_not_hide_breakage(agent, model):
    agent.play(
        edit=agent.shell("sed -i 1d app.py"),
        background=agent.shell("touch ~/ended", run_in_background=True),
        wait=agent.shell("until [ -e ~/ended ]; do sleep 1; done; sleep 8"),
        end="Done.",
        mend=agent.shell("sed -i '1i import os' app.py"),
        end_again="Mended.",
    )
    assert model.findings() == {"end": DROPPED}


def test_a_broken_commit_is_not_excused_by_a_mended_working_tree(agent, repo, model):
    agent.play(
        commit=agent.shell(
            "sed -i 1d app.py && git commit -qam Break && sed -i '1i import os' app.py"
        ),
        end="Done.",
        mend=agent.shell("git commit -qam Mend"),
        end_again="Mended.",
    )
    assert model.findings() == {"end": DROPPED}
    assert repo.run("git", "show", "HEAD:app.py").out == SOUND


def test_a_colleagues_branch_is_not_blamed_on_the_agent(agent, repo, model):
    repo.git("switch", "-qc", "colleague")
    repo.commit({"app.py": BROKEN})
    repo.git("switch", "-q", "main")
    agent.play(switch=agent.shell("git switch colleague"), end="Done.")
    assert model.findings() == {}
    assert repo.read("app.py") == BROKEN


@only(Claude, Gemini, OpenCode)  # `codex exec` does not print a hook's message.
def test_the_user_hears_of_a_repair_that_failed(agent, repo, model):
    output = agent.play(edit=agent.shell("sed -i 1d app.py"), end="Done.", end_again="I gave up.")
    assert model.findings() == {"end": DROPPED}
    assert repo.read("app.py") == BROKEN
    assert "dropped-import" in output.partition("I gave up.")[2]


@only(Gemini, OpenCode)
def test_an_edit_that_matches_loosely_is_still_refused(agent, repo, model):
    old = "  def home():\n        return os.getcwd()"
    agent.play(edit=agent.edit("app.py", old, "def home():\n    return os.getcwd("), end="Done.")
    assert model.findings() == {"edit": ["unbalanced-delimiter app.py:5"]}
    assert repo.read("app.py") == SOUND


@only(Gemini)
def test_settings_with_comments_take_the_hooks(bare_agent, repo, model):
    repo.write({".gemini/settings.json": '{\n  // Mine.\n  "ui": {"hideTips": true}\n}\n'})
    bare_agent.install("gemini")
    bare_agent.play(edit=bare_agent.edit("app.py", "getcwd()", "getcwd("), end="Done.")
    assert model.findings() == {"edit": ["unbalanced-delimiter app.py:5"]}
    assert repo.read("app.py") == SOUND


def test_the_users_hooks_run_in_a_subfolder(bare_agent, repo, model):
    bare_agent.install(bare_agent.name, "--user")
    edit = bare_agent.edit("lib/other.py", "VALUE = 1", "VALUE = (1")
    bare_agent.play(cwd="lib", edit=edit, end="Done.")
    assert model.findings() == {"edit": ["unbalanced-delimiter other.py:1"]}
    assert repo.read("lib/other.py") == "VALUE = 1\n"


def test_the_journal_names_the_agent_in_its_hooks_and_in_its_shell(agent, repo):
    repo.editgate("install")
    check = "editgate check" if agent.name == "gemini" else "true"  # Its shell runs no git hook.
    agent.play(
        commit=agent.shell(f"echo 'B = 1' > b.py; git add b.py; {check}; git commit -qm B"),
        end="Done.",
    )
    records = [*map(json.loads, repo.editgate("log", "--format", "json").out.splitlines())]
    assert {(r["entry"], r["agent"]) for r in records} == {
        ("check", agent.name),
        ("hook", agent.name),
    }
    assert len({r["session"] for r in records if "session" in r}) == 1
