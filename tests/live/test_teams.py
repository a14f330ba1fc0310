"""Two agents at work in one repository at the same time."""

import pytest

from tests.live.agents import Claude, Codex, OpenCode
from tests.live.model import serving
from tests.live.wire import Call
from tests.support import SOUND, Repo


@pytest.fixture
def second_model():
    yield from serving()


@pytest.mark.parametrize("starts_in", ["shop", "task"])
def test_only_the_agent_that_broke_a_worktree_is_sent_back(starts_in, repo, model, second_model):
    """Codex breaks `task` in the middle of a turn in which Claude edits both worktrees."""
    claude = Claude(repo, model)
    claude.install("claude")
    task = Repo(repo.path.parent / "second/task")
    repo.git("worktree", "add", "-q", task.path)
    home = task if starts_in == "task" else Repo(repo.path.parent / "second/shop")
    if home is not task:
        repo.git("worktree", "add", "-q", home.path)
    codex = Codex(home, second_model)
    codex.run("editgate", "install", "codex", "--user")

    def meanwhile():
        edit = codex.edit(str(task.path / "app.py"), "import os", "import sys")
        codex.play(edit=edit, end="Done.", end_again="I gave up.")
        return "Done."

    claude.play(
        *("--add-dir", task.path),
        here=claude.edit("lib/other.py", "1", "2"),
        there=claude.edit(str(task.path / "lib/other.py"), "1", "3"),
        end=meanwhile,
    )
    assert (repo.read("app.py"), task.read("lib/other.py")) == (SOUND, "VALUE = 3\n")
    assert model.findings() == {}
    dropped = ["dropped-import app.py:5"]
    assert second_model.findings() == {"edit": dropped, "end": dropped}


def test_a_subagents_edit_in_another_worktree_is_its_parents(repo, model):
    agent = OpenCode(repo, model)
    repo.write({".gitignore": ".worktrees\n"})
    agent.install("opencode")
    repo.git("worktree", "add", "-q", ".worktrees/one")
    agent.play(
        delegate=Call("task", {"description": "Edit", "prompt": "Go", "subagent_type": "general"}),
        edit=agent.edit(".worktrees/one/app.py", "import os", "import sys"),
        report="Edited.",
        end="Done.",
        end_again="I gave up.",
    )
    assert model.findings()["end"] == ["dropped-import app.py:5"]
