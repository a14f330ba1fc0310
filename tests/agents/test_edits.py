"""Edits that match loosely, and those of Copilot in VS Code."""

from tests.agents.test_hook import hook, payload
from tests.support import BROKEN, SOUND, table

TEXT = "def f(a):\n    if a:\n        a += 1\n        return a\n\n\nA = 1\nif A:\n    A = 1\n"


@table(
    {
        "sound once it is indented": ("a += 1\nreturn a", "a += 2\nreturn a", False),
        "sound as it is written": ("a += 1\nreturn a", "        a += 2\n    return a", False),
        "two places": ("A  = 1", "A = (", False),
        "other words": ("a += 2\nreturn a", "a += (", False),
        "other indentation": ("a += 1\nreturn a", "a += (1\nreturn a", True),
        "other spaces": ("def f( a ):", "def f(a:", True),
        "tabs and a blank line": ("\treturn a\n\nA = 1\n", "\treturn (a\n\nA = 1\n", True),
    }
)
def test_old_text_that_matches_loosely(old, new, refused, repo):
    repo.commit({"app.py": TEXT})
    reply = hook(repo, payload("gemini", "before", old, new))
    assert (reply or {}).get("decision") == ("deny" if refused else None)


def replacing(value):
    edits = [("lib/other.py", "VALUE = 1", value), ("app.py", "import os\n", "")]
    names = ("filePath", "oldString", "newString")
    return {
        "tool_name": "multi_replace_string_in_file",
        "tool_input": {"replacements": [dict(zip(names, e, strict=True)) for e in edits]},
    }


@table({"snake case": ("hook_event_name", "session_id"), "camel": ("hookEventName", "sessionId")})
def test_a_turn_in_vs_code(event_key, session_key, repo):
    def ask(event, more):
        return hook(repo, {"timestamp": "t", session_key: "s", event_key: event, **more})

    assert ask("UserPromptSubmit", {}) is None
    assert ask("PreToolUse", replacing("VALUE = 2")) is None
    reply = ask("PreToolUse", replacing("VALUE = ("))
    assert (
        reply["hookSpecificOutput"]["permissionDecision"] == reply["permissionDecision"] == "deny"
    )
    repo.write({"lib/other.py": "VALUE = 2\n", "app.py": BROKEN})
    told = ask("PostToolUse", replacing("VALUE = 2"))["hookSpecificOutput"]["additionalContext"]
    assert "app.py:4:12" in told
    stop = ask("Stop", {})["hookSpecificOutput"]
    assert (stop["decision"], "app.py:4:12" in stop["reason"]) == ("block", True)
    repo.write({"app.py": SOUND})
    assert ask("Stop", {"stop_hook_active": True}) is None


@table({"a warning": ("pass", None), "an error": ("pass  # TODO: implement", "deny")})
def test_only_a_stub_with_a_todo_is_refused(stub, decision, repo):
    repo.commit({"app.py": "def f(a):\n    return a + 1\n"})
    reply = hook(repo, payload("gemini", "before", "return a + 1", stub))
    assert (reply or {}).get("decision") == decision
