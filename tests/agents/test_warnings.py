"""A weakened test is told at the end of a turn: to the agent once, and to the user."""

from tests.agents.test_hook import hook, payload
from tests.support import BROKEN, table

TEST = "import pytest\n\n\ndef test_a():\n    assert pytest\n"
SKIPPED = TEST.replace("def", "@pytest.mark.skip\ndef")
STOP = payload("claude", "stop")


def told(reply):
    return [key for key, text in (reply or {}).items() if "[weakened-test]" in text]


@table(
    {
        "claude": ("claude", ["reason", "systemMessage"], ["systemMessage"]),
        "codex": ("codex", ["reason", "systemMessage"], ["systemMessage"]),
        "gemini": ("gemini", ["reason", "systemMessage"], ["systemMessage"]),
        "cursor": ("cursor", ["followup_message"], []),
        "copilot": ("copilot", ["reason"], []),
    }
)
def test_the_agent_is_sent_back_once(agent, first, second, repo):
    repo.write({"test_a.py": TEST})
    hook(repo, payload(agent, "start"))
    repo.write({"test_a.py": SKIPPED})
    assert told(hook(repo, payload(agent, "stop"))) == first
    assert told(hook(repo, payload(agent, "stop") | {"stop_hook_active": True})) == second


def test_it_is_told_beside_an_error(repo):
    repo.commit({"test_a.py": TEST})
    repo.write({"test_a.py": SKIPPED, "app.py": BROKEN})
    reply = hook(repo, STOP)
    assert (told(reply), "app.py" in reply["reason"]) == (["reason", "systemMessage"], True)


def test_the_send_back_begins_no_turn_and_the_next_prompt_does(repo):
    repo.commit({"test_a.py": TEST})
    repo.write({"test_a.py": SKIPPED})
    hook(repo, payload("claude", "start") | {"prompt": hook(repo, STOP)["reason"]})
    assert told(hook(repo, STOP | {"stop_hook_active": True})) == ["systemMessage"]
    hook(repo, payload("claude", "start"))
    assert hook(repo, STOP) is None


def test_the_edit_itself_gets_no_word(repo):
    repo.commit({"test_a.py": TEST})
    write = {"tool_name": "Write", "tool_input": {"file_path": "test_a.py", "content": SKIPPED}}
    assert hook(repo, payload("claude", "before") | write) is None
    repo.write({"test_a.py": SKIPPED})
    assert hook(repo, payload("claude", "after") | write) is None
