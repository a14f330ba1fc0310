"""What each agent's model is told, and what is left on disk."""

import shlex

from tests.support import BROKEN, DROPPED, ROOT, SOUND

RETURN = "    return os.getcwd()"
UNCLOSED = ["unbalanced-delimiter app.py:5"]


def test_a_sound_edit_passes_in_silence(agent, repo, model):
    agent.play(edit=agent.edit("app.py", RETURN, "    return os.sep"), end="Done.")
    assert model.findings() == {}
    assert "editgate" not in model.told("edit").replace(str(repo.path), "")
    assert repo.read("app.py") == SOUND.replace("getcwd()", "sep")


def test_lost_syntax_is_refused(agent, repo, model):
    agent.play(edit=agent.edit("app.py", RETURN, "    return os.getcwd("), end="Done.")
    assert model.findings() == {"edit": UNCLOSED}
    assert "nothing was written" in model.told("edit")
    assert repo.read("app.py") == SOUND


def test_both_halves_of_a_two_step_edit_land(agent, repo, model):
    first = ("app.py", "import os", "import sys")
    second = ("app.py", RETURN, "    return sys.prefix")
    agent.play(edits=agent.edits(first, second), end="Done.")
    assert repo.read("app.py") == "import sys\n\n\ndef home():\n    return sys.prefix\n"
    assert model.findings() == {"edits": ["dropped-import app.py:5"]}


def test_a_shell_edit_sends_the_agent_back(agent, repo, model):
    agent.play(
        edit=agent.shell("sed -i 1d app.py"),
        end="Done.",
        mend=agent.shell("sed -i '1i import os' app.py"),
        end_again="Mended.",
    )
    assert model.findings() == {"end": DROPPED}
    assert repo.read("app.py") == SOUND


def test_a_commit_that_skips_the_git_hook_sends_the_agent_back(agent, repo, model):
    agent.install()
    agent.play(
        commit=agent.shell("sed -i 1d app.py && git commit -qam Break --no-verify"),
        end="Done.",
        mend=agent.shell("sed -i '1i import os' app.py && git commit -qam Mend"),
        end_again="Mended.",
    )
    assert model.findings() == {"end": DROPPED}
    versions = [repo.run("git", "show", f"{commit}:app.py").out for commit in ("HEAD~", "HEAD")]
    assert versions == [BROKEN, SOUND]


def test_the_documented_mcp_line_gives_guarded_edits(bare_agent, repo, model):
    agent = bare_agent
    assert agent.mcp_line in (ROOT / "docs/agents.md").read_text()
    agent.run(*agent.program, *shlex.split(agent.mcp_line)[1:])
    if agent.name == "codex":
        name = ".codex/config.toml"
        table = "[mcp_servers.editgate]\n"
        more = (
            'default_tools_approval_mode = "approve"\nrequired = true\nstartup_timeout_sec = 120\n'
        )
        agent.home.write({name: agent.home.read(name).replace(table, table + more)})
    agent.play(
        broken=agent.mcp("edit", path="app.py", old="getcwd()", new="getcwd("),
        sound=agent.mcp("edit", path="app.py", old="getcwd()", new="sep"),
        end="Done.",
    )
    assert "unbalanced-delimiter" in model.told("broken")
    assert "unbalanced-delimiter" not in model.told("sound")
    assert repo.read("app.py") == SOUND.replace("getcwd()", "sep")
