"""What each agent's model is told, and what is left on disk."""

from tests.support import DROPPED, SOUND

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


def test_a_shell_edit_sends_the_agent_back(agent, repo, model):
    agent.play(
        edit=agent.shell("sed -i 1d app.py"),
        end="Done.",
        mend=agent.shell("sed -i '1i import os' app.py"),
        end_again="Mended.",
    )
    assert model.findings() == {"end": DROPPED}
    assert repo.read("app.py") == SOUND
